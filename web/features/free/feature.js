/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    free: { title: "Free dice", section: "more", load: () => import("./screen.js") },
  },
};

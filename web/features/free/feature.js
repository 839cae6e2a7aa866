/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    free: {
      title: "Free dice",
      section: "roll",
      tab: "Other: Free",
      load: () => import("./screen.js"),
    },
  },
};

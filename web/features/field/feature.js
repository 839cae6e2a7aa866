/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    field: {
      title: "Depletion field",
      section: "more",
      load: () => import("./screen.js"),
    },
  },
};

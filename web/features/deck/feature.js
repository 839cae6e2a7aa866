/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    deck: {
      title: "Deck checker",
      section: "more",
      load: () => import("./screen.js"),
    },
  },
};

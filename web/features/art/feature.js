/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    art: {
      title: "2D6 table",
      section: "roll",
      tab: "2D6: Table",
      load: () => import("./action.js"),
    },
    mini: {
      title: "Minimalist 2D6",
      section: "roll",
      tab: "2D6: Mini",
      load: () => import("./mini.js"),
    },
  },
};

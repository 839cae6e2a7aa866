/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    art: {
      title: "2D6 table",
      section: "art",
      tab: "Result table",
      load: () => import("./action.js"),
    },
    mini: {
      title: "Minimalist 2D6",
      section: "art",
      tab: "Minimalist",
      load: () => import("./mini.js"),
    },
  },
};

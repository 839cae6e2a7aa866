import * as action from "./action.js";

/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    art: {
      title: "2D6 table",
      section: "roll",
      tab: "2D6: Table",
      load: async () => action,
    },
    mini: {
      title: "Minimalist 2D6",
      section: "roll",
      tab: "2D6: Mini",
      load: () => import("./mini.js"),
    },
  },
};

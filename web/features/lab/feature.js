import { labActions } from "./hooks.js";

/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    lab: { title: "Odds lab", section: "more", load: () => import("./screen.js") },
  },
  actions: labActions,
};

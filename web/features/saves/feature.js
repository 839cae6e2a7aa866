import { record, saveActions, savedStrip } from "./hooks.js";

/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    table: {
      title: "Characters",
      section: "table",
      load: () => import("./characters.js"),
    },
    character: {
      title: "Character",
      section: "table",
      load: () => import("./character.js"),
    },
    log: { title: "Log", section: "log", load: () => import("./log.js") },
  },
  actions: saveActions,
  above: savedStrip,
  onResult: record,
};

import { record } from "../../storage/log.js";
import { savedStrip } from "./hooks.js";

const section = "characters";
const characters = { title: "Characters", section, load: () => import("./characters.js") };

/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    characters,
    // The first release's address of that screen.
    table: characters,
    character: { title: "Character", section, load: () => import("./character.js") },
    campaign: { title: "Campaign", section, load: () => import("./shared.js") },
    log: { title: "Log", section: "log", load: () => import("./log.js") },
  },
  ways: (result) => import("./ways.js").then(({ ways }) => ways(result)),
  above: savedStrip,
  onResult: record,
};

// The everyday screens come with the first page, which spares them a round trip.
import * as basic from "./basic.js";

/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    pool: {
      title: "D6 pool",
      section: "roll",
      tab: "D6 pool: Basic",
      load: async () => basic,
    },
    opposed: {
      title: "Opposed roll",
      section: "roll",
      tab: "D6 pool: Opposed",
      load: () => import("./opposed.js"),
    },
    coop: {
      title: "Co-operative roll",
      section: "roll",
      tab: "D6 pool: Co-op",
      load: () => import("./coop.js"),
    },
    task: {
      title: "Task",
      section: "roll",
      tab: "D6 pool: Task",
      load: () => import("./task.js"),
    },
  },
};

/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    pool: { title: "D6 pool", section: "pool", tab: "Basic", load: () => import("./basic.js") },
    opposed: {
      title: "Opposed roll",
      section: "pool",
      tab: "Opposed",
      load: () => import("./opposed.js"),
    },
    coop: {
      title: "Co-operative roll",
      section: "pool",
      tab: "Co-op",
      load: () => import("./coop.js"),
    },
    task: {
      title: "Task",
      section: "pool",
      tab: "Task",
      load: () => import("./task.js"),
    },
  },
};

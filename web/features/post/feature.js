/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    batch: {
      title: "Several rolls",
      section: "more",
      load: () => import("./batch.js"),
    },
    ask: { title: "Asked roll", section: "more", load: () => import("./ask.js") },
    seal: { title: "Sealed roll", section: "more", load: () => import("./seal.js") },
    check: { title: "Check links", section: "more", load: () => import("./check.js") },
    fair: {
      title: "Are these dice fair?",
      section: "more",
      load: () => import("./fair.js"),
    },
  },
  ways: (result) => import("./ways.js").then(({ ways }) => ways(result)),
};

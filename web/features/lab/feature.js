/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    lab: {
      title: "Odds lab",
      section: "design",
      tab: "Odds lab",
      load: () => import("./screen.js"),
    },
  },
  ways: (result) => import("./ways.js").then((module) => module.ways(result)),
};

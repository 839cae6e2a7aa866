/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: { play: { title: "Play", section: "play", load: () => import("./screen.js") } },
  ways: (result) =>
    [
      {
        label: result.roll ? "Add to the scene" : "Roll it in the scene",
        icon: "play",
        run: () => import("./scenes.js").then(({ takeToScene }) => takeToScene(result)),
      },
    ].filter(() => !location.hash.startsWith("#/play")),
};

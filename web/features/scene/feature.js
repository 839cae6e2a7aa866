/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: { play: { title: "Play", section: "play", load: () => import("./screen.js") } },
};

/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    game: {
      title: "More games",
      section: "roll",
      tab: "Other: Games",
      load: () => import("./play.js"),
    },
    workshop: {
      title: "Workshop",
      section: "design",
      tab: "Workshop",
      load: () => import("./workshop.js"),
    },
  },
};

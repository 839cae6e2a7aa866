/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    more: { title: "More", section: "more", load: () => import("./more.js") },
    rules: { title: "Rules", section: "more", load: () => import("./rules.js") },
    about: { title: "About", section: "more", load: () => import("./about.js") },
    lost: { title: "Unknown link", section: "", load: () => import("./lost.js") },
  },
};

/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {},
};

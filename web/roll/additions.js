// What features add to every dice screen. `main.js` hands them down, so the frame names none.

/** @import { RollSession } from "./session.js" */
/**
 * @typedef {object} Feature
 * @property {Record<string, import("../core/router.js").Entry>} screens
 * @property {(session: RollSession) => unknown} [above] drawn above the set-up
 * @property {(session: RollSession) => unknown} [actions] things to do with the roll
 * @property {(result: any, how: any, before: any) => void} [onResult] hears of each roll shown
 */

/** @type {Feature[]} */
export const additions = [];

/** @param {Feature[]} features */
export function addToDiceScreens(features) {
  additions.push(...features);
}

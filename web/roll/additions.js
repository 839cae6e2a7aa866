// What features add to every dice screen. `main.js` hands them down, so the frame names none.

import { shareButton } from "../ui/share.js";

/** @import { Result } from "../ui/result.js" */
/** @import { Way } from "../ui/share.js" */
/** @import { How, RollSession } from "./session.js" */
/**
 * @typedef {object} Feature
 * @property {Record<string, import("../core/router.js").Entry>} screens
 * @property {(session: RollSession) => unknown} [above] drawn above the set-up
 * @property {(result: Result) => Promise<Way[]> | Way[]} [ways] of sharing a roll or a set-up
 * @property {(result: Result, how: How, before: Result | null) => void} [onResult] hears of each
 *   roll shown, and of the result that it replaces
 */

/** @type {Feature[]} */
export const additions = [];

/** @param {Feature[]} features */
export function addToDiceScreens(features) {
  additions.push(...features);
}

/**
 * Any game's roll or set-up, with every feature's ways of sharing it.
 * @param {Result} result
 * @returns {import("../ui/share.js").Shared}
 */
export function sharedRoll(result) {
  const ways = async () =>
    (await Promise.all(additions.map((feature) => feature.ways?.(result) ?? []))).flat();
  return { link: result.link, text: result.summary, ways };
}

/** @param {Result} result */
export const shareRoll = (result) => shareButton(sharedRoll(result));

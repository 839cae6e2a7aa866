// The last roll that this tab showed. It stays in the tray while the next one is set up.

import { observed } from "../core/view.js";

/** @import { Result } from "../ui/result.js" */

export const lastRoll = observed({
  result: /** @type {Result | null} */ (null),
  /** Counts the throws, so that each tumbles in once. */
  throws: 0,
});

/**
 * @param {Result} result
 * @param {boolean} isNew false if it only adjusts the one before
 */
export function keepLastRoll(result, isNew) {
  lastRoll.result = result.thrown ? result : null;
  if (isNew) lastRoll.throws += 1;
}

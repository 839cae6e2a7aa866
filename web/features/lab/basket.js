// The set-ups being compared, kept on this device so that any dice screen can add to them.

import { recall, remember } from "../../storage/local.js";

const NAME = "compare";
const FORMAT = 1;

/** @type {string[] | null} what storage would not take */
let unsaved = null;

/** @returns {string[]} */
export function basket() {
  const kept = recall(NAME);
  const stored = kept?.format === FORMAT && Array.isArray(kept.setups) ? kept.setups : [];
  return unsaved ?? stored.map(String);
}

/** @param {string[]} setups */
export function keepBasket(setups) {
  unsaved = remember(NAME, { format: FORMAT, setups }) ? null : setups;
}

// The set-ups being compared, kept on this device so that any dice screen can add to them.

import { recall, remember } from "../../core/local.js";

const NAME = "compare";
const FORMAT = 1;

/** @returns {string[]} */
export function basket() {
  const kept = recall(NAME);
  return kept?.format === FORMAT && Array.isArray(kept.setups) ? kept.setups.map(String) : [];
}

/** @param {string[]} setups */
export const keepBasket = (setups) => remember(NAME, { format: FORMAT, setups });

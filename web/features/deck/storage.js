// What the deck screen keeps on the device. A full or blocked storage never stops a check.

import { recall, remember } from "../../storage/local.js";

const VERSION = 1;

/** @typedef {"draft" | "previous" | "chosen" | "table" | "settings" | "scryfall"} Slot */

/**
 * What storage refused, for as long as this tab is open.
 * @type {Map<Slot, Record<string, any>>}
 */
const unsaved = new Map();

/**
 * @param {Slot} slot
 * @returns {Record<string, any>} Empty if nothing is kept, or it is damaged or of another version.
 */
export function load(slot) {
  const held = unsaved.get(slot);
  if (held) return held;
  const { version, data } = recall(`deck-${slot}`) ?? {};
  return version === VERSION && data?.constructor === Object ? data : {};
}

/**
 * @param {Slot} slot
 * @param {Record<string, any>} data
 * @returns {boolean} Whether it will outlast a refresh.
 */
export function save(slot, data) {
  const kept = remember(`deck-${slot}`, { version: VERSION, data });
  if (kept) unsaved.delete(slot);
  else unsaved.set(slot, data);
  return kept;
}

// What the deck screen keeps on the device. A full or blocked storage never stops a check.

const VERSION = 1;

/** @typedef {"draft" | "previous" | "chosen" | "table" | "settings" | "scryfall"} Slot */

/** @param {Slot} slot */
const keyOf = (slot) => `sixfold:deck:${new URL(".", location.href).pathname}:${slot}`;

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
  try {
    const { version, data } = JSON.parse(localStorage.getItem(keyOf(slot)) ?? "{}");
    return version === VERSION && data?.constructor === Object ? data : {};
  } catch {
    return {};
  }
}

/**
 * @param {Slot} slot
 * @param {Record<string, any>} data
 * @returns {boolean} Whether it will outlast a refresh.
 */
export function save(slot, data) {
  try {
    localStorage.setItem(keyOf(slot), JSON.stringify({ version: VERSION, data }));
    unsaved.delete(slot);
    return true;
  } catch {
    unsaved.set(slot, data);
    return false;
  }
}

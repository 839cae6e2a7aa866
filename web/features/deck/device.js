// What the deck screen keeps on the device. A full or blocked storage never stops a check.

import { recall, recallInTab, remember, rememberInTab } from "../../core/local.js";
import { observed } from "../../core/view.js";

const VERSION = 1;
/** `table` is a rarity table by name, as the first release kept it, and `index` one by key. */
const SLOTS = /** @type {const} */ ([
  "draft",
  "previous",
  "chosen",
  "table",
  "index",
  "settings",
  "scryfall",
]);
/** @typedef {typeof SLOTS[number]} Slot */

/** @param {Slot} slot */
const isTabsOwn = (slot) => slot === "draft" || slot === "previous";

/** @type {(slot: Slot) => Record<string, any>} Empty if it is damaged or of another version. */
function load(slot) {
  const { version, data } = (isTabsOwn(slot) ? recallInTab : recall)(`deck-${slot}`) ?? {};
  return version === VERSION && data?.constructor === Object ? data : {};
}

export const device = observed(
  /** @type {Record<Slot, Record<string, any>> & { isAtRisk: boolean }} */ ({
    ...Object.fromEntries(SLOTS.map((slot) => [slot, load(slot)])),
    isAtRisk: false,
  }),
);

/** @param {Slot} slot @param {Record<string, any>} data */
export function save(slot, data) {
  device[slot] = data;
  const keep = isTabsOwn(slot) ? rememberInTab : remember;
  if (!keep(`deck-${slot}`, { version: VERSION, data })) device.isAtRisk = true;
}

addEventListener("storage", ({ key }) => {
  const slot = SLOTS.find((each) => key?.endsWith(`deck-${each}`));
  if (slot && !isTabsOwn(slot)) device[slot] = load(slot);
});

/** @param {object} table may be too large to count at each check */
export function hasRows(table) {
  for (const _ in table) return true;
  return false;
}

export const cacheNow = () => ({ cache: device.scryfall, now: Date.now() / 1000 });

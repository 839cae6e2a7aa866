// This device's parts in sealed rolls. Python makes and reads the records; this only keeps them.

import { load, update } from "../../storage/store.js";

/** @typedef {{ id: string, format: number, reply: string | null, secret: string | null, revealed: boolean }} Part */

/** Newest first. @returns {Promise<any[]>} */
export async function keptSeals() {
  const records = /** @type {any[]} */ (await load("seals"));
  return records.sort((one, other) => (Number(other.time) || 0) - (Number(one.time) || 0));
}

/**
 * A reply that another tab kept first is never replaced, nor is a newer release's record.
 * @param {Part} part
 */
export function keepSeal(part) {
  const time = Date.now();
  return update("seals", part.id, (/** @type {any} */ old) => {
    if (!old) return { ...part, time };
    const taken = old.format !== part.format || (old.reply && old.reply !== part.reply);
    return taken || old.revealed ? old : { ...old, ...part };
  });
}

/** @param {string} id */
export function markRevealed(id) {
  return update("seals", id, (/** @type {any} */ old) => old && { ...old, revealed: true });
}

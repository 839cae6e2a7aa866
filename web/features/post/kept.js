// This device's requests, and its parts in sealed rolls. Python makes and reads the records.

import { recall, remember } from "../../core/local.js";
import { load, update } from "../../storage/store.js";

/** @typedef {Record<string, any> & { id: string }} Kept It may be damaged, or a newer release's. */

const MOST_REQUESTS = 200;

/** @returns {string[]} A device may hold one link in place of a list. */
const requests = () => [recall("asked-here") ?? []].flat();

/** @param {string} link */
export const wasAskedHere = (link) => requests().includes(link);

/** @param {string} link */
export function keepRequest(link) {
  remember("asked-here", [...requests(), link].slice(-MOST_REQUESTS));
  return link;
}

/** Newest first. */
export async function keptSeals() {
  /** @type {Kept[]} */
  const records = await load("seals");
  return records.sort((one, other) => (Number(other.time) || 0) - (Number(one.time) || 0));
}

/**
 * A reply that another tab kept first is never replaced, nor is a newer release's record.
 * @param {import("#contract").post.KeptPart} part
 */
export function keepSeal(part) {
  const time = Date.now();
  return update("seals", part.id, (/** @type {Kept | undefined} */ old) => {
    if (!old) return { ...part, time };
    const taken = old.format !== part.format || (old.reply && old.reply !== part.reply);
    return taken || old.revealed ? old : { ...old, ...part };
  });
}

/** @param {string} id */
export const markRevealed = (id) => update("seals", id, (old) => old && { ...old, revealed: true });

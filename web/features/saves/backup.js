/**
 * The backup file. Writing it needs no Python, so it works even when the engine does not start.
 *
 * @import { Change } from "../../storage/database.js"
 * @import { Kind } from "../../storage/records.js"
 * @typedef {{kind: Kind, title: string, mine: any, theirs: any, copy: any}} Conflict
 * @typedef {{add: Record<Kind, any[]>, lines: string[], known: number, conflicts: Conflict[],
 *   damaged: any[]}} Preview
 * @typedef {"both" | "mine" | "theirs"} Choice
 */
import { call } from "../../engine/engine.js";
import { campaigns, HOME } from "../../storage/campaigns.js";
import { KINDS, same } from "../../storage/records.js";
import { adding, load, write } from "../../storage/store.js";

/** @returns {Promise<Record<Kind, any[]>>} */
async function everything() {
  /** @type {any} */
  const records = {};
  // In order, since reading the other kinds is what fills "set_aside".
  for (const kind of KINDS) records[kind] = await load(kind);
  return records;
}

export async function backupText() {
  const heading = { app: "sixfold", format: 1, exported: new Date().toISOString() };
  return JSON.stringify({ ...heading, ...(await everything()) });
}

/**
 * What importing a file would do. It changes nothing.
 * @param {string} text
 * @param {AbortSignal} [signal]
 * @returns {Promise<Preview>}
 */
export async function previewImport(text, signal) {
  const held = await everything();
  // Once the first campaign is in use, a file must ask before it gives it a name or house rules.
  const saved = [...held.characters, ...held.favourites, ...held.tasks];
  if (saved.some((record) => record.campaign === HOME.id)) held.campaigns = campaigns();
  return call("saves.preview", { text, held }, { signal });
}

/** @type {(conflict: Conflict) => Choice} */
export const usualChoice = (conflict) => (conflict.copy ? "both" : "mine");

/**
 * Import in one transaction. A record is replaced only if it is still as the preview showed it.
 * @param {Preview} preview
 * @param {Choice[]} choices One for each conflict.
 * @returns {Promise<{saved: boolean, overtaken: number}>} `overtaken` counts the records that
 *   another tab has changed since, which are left as they are.
 */
export async function applyImport({ add, damaged, conflicts }, choices) {
  const overtaken = new Set();
  /** @type {(kind: Kind, theirs: any, mine?: any) => Change} */
  const taking = (kind, theirs, mine) => ({
    kind,
    id: theirs.id,
    change(old) {
      if (!old || same(old, mine) || same(old, theirs)) return theirs;
      overtaken.add(theirs);
      return old;
    },
  });
  const saved = await write([
    ...KINDS.flatMap((kind) => add[kind].map((record) => taking(kind, record))),
    ...damaged.map((record) => adding("set_aside", record)),
    ...conflicts.flatMap(({ kind, mine, theirs, copy }, at) => {
      if (choices[at] === "both") return [adding(kind, copy)];
      return choices[at] === "theirs" ? [taking(kind, theirs, mine)] : [];
    }),
  ]);
  return { saved, overtaken: overtaken.size };
}

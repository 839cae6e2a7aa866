/**
 * The backup file. Writing it needs no Python, so it works even when the engine does not start.
 *
 * @import { saves } from "#contract"
 * @import { Ask } from "../../core/request.js"
 * @import { Change } from "../../storage/database.js"
 * @import { Kind } from "../../storage/records.js"
 * @typedef {Awaited<ReturnType<typeof previewImport>>} Preview
 * @typedef {"both" | "mine" | "theirs"} Choice
 */
import controls from "../../generated/saves.json";
import { campaigns, HOME } from "../../storage/campaigns.js";
import { KINDS, same } from "../../storage/records.js";
import { adding, list, load, write } from "../../storage/store.js";

/** Small enough that a roll never waits long behind one. */
const PIECE_BYTES = 2 ** 19;
const FIRST_FEW = 10;
// "set_aside" comes last, since reading the other kinds is what fills it.
const BACKED_UP = KINDS.filter((kind) => controls.kinds[kind].backedUp);

/** One record a line, and never one long string, of which a browser limits the length. */
export async function backupFile() {
  const heading = JSON.stringify({ ...controls.heading, exported: new Date() });
  /** @type {BlobPart[]} */
  const parts = [heading.slice(0, -1)];
  for (const kind of BACKED_UP) {
    const lines = (await load(kind)).map((one, at) => `${at ? "," : ""}\n${JSON.stringify(one)}`);
    parts.push(`,\n"${kind}":[`, new Blob(lines), "]");
  }
  return new Blob([...parts, "}\n"]);
}

/**
 * @param {File} file
 * @param {Ask} ask
 * @param {(share: number) => void} onProgress
 */
async function* piecesOf(file, ask, onProgress) {
  const decoder = new TextDecoder();
  /** @type {saves.Place | null} */
  let place = null;
  for (let at = 0, is_last = false; !is_last; ) {
    const bytes = file.slice(at, at + Math.max(PIECE_BYTES, place?.rest.length ?? 0));
    at += bytes.size;
    is_last = at >= file.size;
    const text = decoder.decode(await bytes.arrayBuffer(), { stream: !is_last });
    /** @type {saves.Piece} */
    const piece = await ask("saves.read_backup", { text, is_last, place });
    place = piece.place;
    onProgress(at / file.size);
    yield piece;
  }
}

/** @type {(kind: Kind) => Promise<Map<string, any>>} This device's records by id. */
async function heldOf(kind) {
  const inUse = [...list("characters"), ...list("favourites"), ...list("tasks"), ...list("scenes")];
  // Once the first campaign is in use, a file must ask before it gives it a name or house rules.
  const withHome = kind === "campaigns" && inUse.some(({ campaign }) => campaign === HOME.id);
  return new Map((withHome ? campaigns() : await load(kind)).map((one) => [one.id, one]));
}

/**
 * What importing a file would do. It changes nothing.
 * @param {File} file
 * @param {Ask} ask
 * @param {(share: number) => void} onProgress
 */
export async function previewImport(file, ask, onProgress) {
  /** @type {Record<string, { held: Map<string, any>, seen: Map<string, any>, add: any[] }>} */
  const kinds = {};
  for (const kind of BACKED_UP)
    kinds[kind] = { held: await heldOf(kind), seen: new Map(), add: [] };
  /** @type {{ differing: saves.Versions[], twins: saves.Versions[], damaged: saves.SetAside[] }} */
  const { differing, twins, damaged } = { differing: [], twins: [], damaged: [] };
  let known = 0;
  for await (const piece of piecesOf(file, ask, onProgress)) {
    for (const kept of piece.damaged) damaged.push(kept);
    for (const [kind, records] of Object.entries(piece.records)) {
      const { held, seen, add } = kinds[kind];
      for (const theirs of JSON.parse(records)) {
        const twin = seen.get(theirs.id);
        const mine = twin ?? held.get(theirs.id);
        if (!twin) seen.set(theirs.id, theirs);
        if (!mine) add.push(theirs);
        else if (!same(mine, theirs)) (twin ? twins : differing).push({ kind, mine, theirs });
        else if (!twin) known += 1;
      }
    }
  }
  const added = BACKED_UP.map((kind) => ({ kind, records: kinds[kind].add }));
  const names = [...kinds.campaigns.seen.values(), ...campaigns()].map(({ id, name }) => [
    id,
    name,
  ]);
  const arrivals = added
    .filter(({ records }) => records.length)
    .map(({ kind, records }) => ({
      kind,
      count: records.length,
      first: records.slice(0, FIRST_FEW),
    }));
  const told = await ask("saves.preview", {
    new: arrivals,
    differing,
    twins,
    campaigns: Object.fromEntries(names),
  });
  // A copy, or a damaged record, has an id made from its contents, so an earlier import shows.
  const conflicts = told.conflicts.filter(({ kind, copy }) => !kinds[kind].held.has(copy?.id));
  const aside = [...new Map([...damaged, ...told.damaged].map((one) => [one.id, one])).values()];
  const fresh = aside.filter(({ id }) => !kinds.set_aside.held.has(id));
  known += told.conflicts.length - conflicts.length + aside.length - fresh.length;
  return { added, lines: told.lines, known, conflicts, damaged: fresh };
}

/** @type {(conflict: saves.Conflict) => Choice} */
export const usualChoice = (conflict) => (conflict.copy ? "both" : "mine");

/**
 * Import in one transaction. A record is replaced only if it is still as the preview showed it.
 * @param {Preview} preview
 * @param {Choice[]} choices One for each conflict.
 * @returns {Promise<{saved: boolean, overtaken: number}>} `overtaken` counts the records that
 *   another tab has changed since, which are left as they are.
 */
export async function applyImport({ added, damaged, conflicts }, choices) {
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
    ...added.flatMap(({ kind, records }) => records.map((record) => taking(kind, record))),
    ...damaged.map((record) => adding("set_aside", record)),
    ...conflicts.flatMap(({ kind, mine, theirs, copy }, at) => {
      if (choices[at] === "mine") return [];
      const chosen = /** @type {Kind} */ (kind);
      return choices[at] === "both" ? taking(chosen, copy) : taking(chosen, theirs, mine);
    }),
  ]);
  return { saved, overtaken: overtaken.size };
}

/**
 * What this browser has saved. Everything but the log is mirrored in memory, so screens read it at
 * once. A change that storage refuses is held in this tab, shows in every read and backup, and is
 * tried again after the next change. Nothing here rejects.
 *
 * @import { Change } from "./database.js"
 * @import { Kind, Records, SetAside } from "./records.js"
 * @typedef {"" | "full" | "blocked" | "newer"} Fault
 */
import { commit, entriesFor, lastEntries, onLateAnswer, readAll } from "./database.js";
import { SCOPE } from "./local.js";
import { KINDS } from "./records.js";

export { newId } from "./records.js";

const MIRRORED = KINDS.filter((kind) => kind !== "log");

/** @type {Map<Kind, Map<string, any>>} */
const mirror = new Map();
/** @type {Map<string, Change[]>} The changes that storage refused, by record. */
const held = new Map();
/** @type {Map<Kind, SetAside[]>} Damaged records that could not be moved, and stay where they are. */
const stuck = new Map();
/** @type {Set<(kinds: Kind[]) => void>} */
const listeners = new Set();
const otherTabs = new BroadcastChannel(SCOPE);
/** @type {Fault} */
let fault = "";
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Run after all earlier work, so that a read sees the writes before it.
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(reportError);
  return done;
}

/** @param {any} error */
function noteFault(error) {
  if (error?.name === "QuotaExceededError") fault = "full";
  else fault = error?.name === "VersionError" ? "newer" : "blocked";
}

/** @param {Change[][]} runs */
async function attempt(runs) {
  try {
    if (runs.length) await commit(runs);
    return true;
  } catch (error) {
    noteFault(error);
    return false;
  }
}

/**
 * Read a kind, and set aside what is damaged.
 * @param {Kind} kind
 * @returns {Promise<Map<string, any> | undefined>} Nothing when storage cannot be read.
 */
async function read(kind) {
  const found = await readAll(kind).catch(noteFault);
  if (!found) return undefined;
  const { sound, damaged } = found;
  const moved = await attempt(damaged.map(({ key }) => [{ kind, id: key, change: (old) => old }]));
  stuck.set(kind, moved ? [] : damaged.map(({ kept }) => kept));
  if (moved && damaged.length) {
    const aside = await readAll("set_aside").catch(noteFault);
    if (aside) mirror.set("set_aside", aside.sound);
    if (aside && kind === "set_aside") return aside.sound;
  }
  return sound;
}

/** @param {Kind[]} kinds */
async function refresh(kinds) {
  const wanted = MIRRORED.filter((kind) => kinds.includes(kind));
  // A write can set a damaged record aside, so that kind is read along with any other.
  if (wanted.length && !wanted.includes("set_aside")) wanted.push("set_aside");
  await Promise.all(
    wanted.map(async (kind) => {
      const records = await read(kind);
      if (records) mirror.set(kind, records);
    }),
  );
  for (const listener of [...listeners]) {
    try {
      listener(kinds);
    } catch (error) {
      reportError(error);
    }
  }
}

/**
 * @param {Kind} kind
 * @param {Map<string, any>} [stored]
 */
function withHeld(kind, stored) {
  const records = new Map(stored);
  for (const { id, change } of [...held.values()].filter(([one]) => one.kind === kind).flat()) {
    const next = change(records.get(id));
    if (next === undefined) records.delete(id);
    else records.set(id, next);
  }
  return [...records.values()];
}

/** Settles once the first read is done, or has failed. */
export const ready = inTurn(() => refresh(MIRRORED));

onLateAnswer(() =>
  inTurn(async () => {
    fault = "";
    await refresh(KINDS);
  }).then(() => write([])),
);
otherTabs.onmessage = ({ data }) => inTurn(() => refresh(data));
// A page that Back restores has missed what other tabs said meanwhile.
addEventListener("pageshow", (event) => event.persisted && inTurn(() => refresh(KINDS)));

/**
 * @template {Exclude<Kind, "log">} K
 * @param {K} kind
 * @returns {Records[K][]}
 */
export function list(kind) {
  const records = withHeld(kind, mirror.get(kind));
  return kind === "set_aside" ? [...records, ...[...stuck.values()].flat()] : records;
}

/**
 * @template {Exclude<Kind, "log">} K
 * @param {K} kind
 * @param {string} id
 */
export function find(kind, id) {
  return list(kind).find((record) => record.id === id);
}

/**
 * Every record of a kind, read afresh.
 * @template {Kind} K
 * @param {K} kind
 * @returns {Promise<Records[K][]>}
 */
export function load(kind) {
  return inTurn(async () => withHeld(kind, (await read(kind)) ?? mirror.get(kind)));
}

/**
 * @param {string} link
 * @returns {Promise<Records["log"][]>} The log's entries for one link.
 */
export function logged(link) {
  return inTurn(async () => [
    ...(await entriesFor(link).catch(() => [])),
    ...withHeld("log").filter((entry) => entry.link === link),
  ]);
}

/**
 * A quick look at the end of the log, to show while all of it is read.
 * @param {number} count
 * @returns {Promise<Records["log"][]>}
 */
export function glimpse(count) {
  return inTurn(async () => {
    const stored = await lastEntries(count).catch(() => []);
    return withHeld("log", new Map(stored.map((entry) => [entry.id, entry])));
  });
}

/**
 * Make several changes together.
 * @param {Change[]} changes
 * @returns {Promise<boolean>} Whether they reached storage.
 */
export function write(changes) {
  return inTurn(async () => {
    /** @type {Map<string, Change[]>} */
    const fresh = new Map();
    const keys = changes.map((change) => {
      const key = `${change.kind}/${change.id}`;
      const runs = held.has(key) ? held : fresh;
      runs.set(key, [...(runs.get(key) ?? []), change]);
      return key;
    });
    // After a fault, anything may have been missed.
    const kinds = fault || held.size ? KINDS : [...new Set(changes.map(({ kind }) => kind))];
    // The new changes go alone, since they may be the deletions that make room for the rest.
    if (!(await attempt([...fresh.values()]))) {
      for (const [key, run] of fresh) held.set(key, run);
    } else if ((keys.length || held.size) && (await attempt([...held.values()]))) {
      held.clear();
      fault = "";
    }
    otherTabs.postMessage(kinds);
    await refresh(kinds);
    return !keys.some((key) => held.has(key));
  });
}

/**
 * Change a record as it stands in storage at that moment.
 * @template {Kind} K
 * @param {K} kind
 * @param {string} id
 * @param {(old: Records[K] | undefined) => Records[K] | undefined} change It may run again.
 */
export function update(kind, id, change) {
  return write([{ kind, id, change }]);
}

/**
 * @template {Kind} K
 * @param {K} kind
 * @param {Records[K]} record
 */
export function put(kind, record) {
  return update(kind, record.id, () => record);
}

/** @type {(kind: Kind, id: string) => Promise<boolean>} */
export const remove = (kind, id) => update(kind, id, () => undefined);

/** @type {(kind: Kind, record: {id: string}) => Change} Adds a record unless its id is taken. */
export const adding = (kind, record) => ({ kind, id: record.id, change: (old) => old ?? record });

/** @type {(kind: Kind, record: {id: string}) => Change} */
export const removing = (kind, { id }) => ({ kind, id, change: () => undefined });

/** Why nothing can be saved, or "" when it can. */
export const storageFault = () => fault;

/**
 * Hear of every change, in this tab or another.
 * @param {(kinds: Kind[]) => void} listener
 * @returns {() => void} Stops listening.
 */
export function onChange(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

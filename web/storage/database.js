/**
 * IndexedDB. Every write reads the record it changes in the same transaction, which is what keeps
 * two tabs from undoing each other's work.
 *
 * @import { IDBPDatabase } from "idb"
 * @import { Kind } from "./records.js"
 * @typedef {{kind: Kind, id: string, change: (old: any) => any}} Change
 *   `change` is pure. It takes and gives `undefined` for no record.
 */
import { openDB, unwrap } from "idb";
import { SCOPE } from "../core/local.js";
import controls from "../generated/saves.json";
import { indexOf, isSound, KINDS, setAside } from "./records.js";

const PATIENCE_MS = 5000;
/** From this many changes on, listing a store's keys is quicker than asking for each record. */
const MANY = 200;

/** @type {Promise<IDBPDatabase> | undefined} */
let connection;

/** Its "late" event says that storage has answered after it was given up on. */
export const database = new EventTarget();

/**
 * Take the step of each format that came after the one found. A database's version is its format.
 * @param {IDBPDatabase} opened
 * @param {number} found
 */
function upgrade(opened, found) {
  for (const kind of KINDS.filter((kind) => controls.kinds[kind].since > found)) {
    const [store, index] = [opened.createObjectStore(kind), indexOf(kind)];
    if (index) store.createIndex(index, index);
  }
}

function connect() {
  connection ??= new Promise((resolve, reject) => {
    let [isLate, name] = [false, "TimeoutError"];
    const opening = openDB(SCOPE, controls.heading.format, {
      upgrade,
      blocked: () => (name = "OlderTabError"),
      blocking: () => opening.then((opened) => opened.close()).then(forget),
      terminated: () => forget(),
    });
    // Some browsers never answer when storage is blocked, and a busy phone can be slow to.
    const timer = setTimeout(() => {
      isLate = true;
      reject(new DOMException("Storage does not answer.", name));
    }, PATIENCE_MS);
    const succeed = () => {
      connection = opening;
      if (isLate) database.dispatchEvent(new Event("late"));
    };
    opening.then(resolve, reject).finally(() => clearTimeout(timer));
    opening.then(succeed, forget);
  });
  return connection;
}

function forget() {
  connection = undefined;
}

/**
 * The records of a kind: the sound ones by id, and the damaged ones by key.
 * @param {Kind} kind
 * @param {string} [only] the value of the kind's index
 */
export async function readAll(kind, only) {
  const { store, done } = (await connect()).transaction(kind);
  const source = only === undefined ? store : store.index(indexOf(kind) ?? "");
  const [keys, records] = await Promise.all([source.getAllKeys(only), source.getAll(only), done]);
  /** @type {Map<any, any>[]} */
  const [sound, damaged] = [new Map(), new Map()];
  for (const [at, key] of keys.entries()) {
    (isSound(kind, key, records[at]) ? sound : damaged).set(key, records[at]);
  }
  return { sound, damaged };
}

/**
 * The last sound records by id, which for ids made by the page is by time.
 * @param {Kind} kind
 * @param {number} count
 */
export async function readLast(kind, count) {
  const found = new Map();
  for await (const { key, value } of (await connect())
    .transaction(kind)
    .store.iterate(null, "prev")) {
    if (isSound(kind, key, value)) found.set(key, value);
    if (found.size === count) break;
  }
  return found;
}

/** @type {(kind: Kind) => Promise<number>} */
export const countOf = async (kind) => (await connect()).count(kind);

/**
 * Make all of the changes, or none. A damaged record in the way is set aside first.
 * @param {Change[][]} runs Each holds the changes to one record, in order.
 */
export async function commit(runs) {
  const kinds = [...new Set(runs.map(([{ kind }]) => kind))];
  const transaction = (await connect()).transaction([...kinds, "set_aside"], "readwrite");
  /** @param {Kind} kind */
  const changeKind = async (kind) => {
    const store = transaction.objectStore(kind);
    // A promise for each of thousands of writes is slow, and the transaction's end tells of all.
    const [writing, aside] = [unwrap(store), unwrap(transaction).objectStore("set_aside")];
    const ours = runs.filter(([first]) => first.kind === kind);
    const keys = ours.length < MANY ? undefined : new Set(await store.getAllKeys());
    const stored = await Promise.all(
      ours.map(([{ id }]) => (keys?.has(id) === false ? undefined : store.get(id))),
    );
    for (const [at, run] of ours.entries()) {
      const [{ id }, found] = [run[0], stored[at]];
      const old = isSound(kind, id, found) ? found : undefined;
      if (found !== old) {
        const kept = setAside(kind, found);
        aside.add(kept, kept.id);
      }
      const next = run.reduce((record, { change }) => change(record), old);
      if (next === undefined) writing.delete(id);
      else if (next !== found) writing.put(next, id);
    }
  };
  const aborted = new Promise((resolve) => (unwrap(transaction).onabort = resolve));
  const changing = Promise.all(kinds.map(changeKind));
  changing.catch(() => transaction.error || transaction.abort());
  await Promise.all([changing, transaction.done]).catch(async (error) => {
    // Only an aborted transaction knows its cause, such as a full disk.
    await aborted;
    throw transaction.error ?? error;
  });
}

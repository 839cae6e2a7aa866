/**
 * IndexedDB. Every write reads the record it changes in the same transaction, which is what keeps
 * two tabs from undoing each other's work.
 *
 * @import { Kind, SetAside } from "./records.js"
 * @typedef {{kind: Kind, id: string, change: (old: any) => any}} Change
 *   `change` is pure. It takes and gives `undefined` for no record.
 */

import { SCOPE } from "./local.js";
import { isSound, KINDS, setAside } from "./records.js";

const VERSION = 1;
const PATIENCE_MS = 5000;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

let onLate = () => {};

/** @param {() => void} listener Hears when storage answers after it was given up on. */
export function onLateAnswer(listener) {
  onLate = listener;
}

function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(SCOPE, VERSION);
    let isLate = false;
    // Some browsers never answer when storage is blocked, and a busy phone can be slow to.
    const timer = setTimeout(() => {
      isLate = true;
      reject(new Error("Storage does not answer."));
    }, PATIENCE_MS);
    const forget = () => {
      connection = undefined;
    };
    request.onupgradeneeded = () => {
      for (const kind of KINDS) {
        const store = request.result.createObjectStore(kind);
        if (kind === "log") store.createIndex("link", "link");
      }
    };
    request.onerror = () => {
      clearTimeout(timer);
      forget();
      reject(request.error);
    };
    request.onsuccess = () => {
      clearTimeout(timer);
      const database = request.result;
      database.onclose = forget;
      database.onversionchange = () => {
        database.close();
        forget();
      };
      connection = Promise.resolve(database);
      resolve(database);
      if (isLate) onLate();
    };
  });
  return connection;
}

/** @type {(transaction: IDBTransaction) => Promise<unknown>} */
const finished = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

/**
 * Every record of a kind: the sound ones by id, and the damaged ones with their keys.
 * @param {Kind} kind
 * @returns {Promise<{sound: Map<string, any>, damaged: {key: any, kept: SetAside}[]}>}
 */
export async function readAll(kind) {
  const transaction = (await connect()).transaction(kind);
  const store = transaction.objectStore(kind);
  const [keys, values] = [store.getAllKeys(), store.getAll()];
  await finished(transaction);
  const sound = new Map();
  const damaged = [];
  const records = values.result;
  for (const [at, key] of keys.result.entries()) {
    if (isSound(kind, key, records[at])) sound.set(key, records[at]);
    else damaged.push({ key, kept: setAside(kind, records[at]) });
  }
  return { sound, damaged };
}

/**
 * @param {string} link
 * @returns {Promise<any[]>} The log's entries for one link.
 */
export async function entriesFor(link) {
  const transaction = (await connect()).transaction("log");
  const request = transaction.objectStore("log").index("link").getAll(link);
  await finished(transaction);
  return request.result;
}

/**
 * The log's last sound entries by id, which for ids made by the page is by time.
 * @param {number} count
 */
export async function lastEntries(count) {
  const transaction = (await connect()).transaction("log");
  const request = transaction.objectStore("log").openCursor(null, "prev");
  /** @type {any[]} */
  const found = [];
  request.onsuccess = () => {
    const cursor = request.result;
    if (cursor && isSound("log", cursor.key, cursor.value)) found.push(cursor.value);
    if (found.length < count) cursor?.continue();
  };
  await finished(transaction);
  return found;
}

/**
 * Make all of the changes, or none. A damaged record in the way is set aside first.
 * @param {Change[][]} runs Each holds the changes to one record, in order.
 */
export async function commit(runs) {
  const kinds = new Set([...runs.map((run) => run[0].kind), "set_aside"]);
  const transaction = (await connect()).transaction([...kinds], "readwrite");
  /** @type {unknown} */
  let thrown;
  for (const run of runs) {
    const { kind, id } = run[0];
    const store = transaction.objectStore(kind);
    const request = store.get(id);
    request.onsuccess = () => {
      try {
        const found = request.result;
        const old = isSound(kind, id, found) ? found : undefined;
        if (found !== old) {
          const kept = setAside(kind, found);
          transaction.objectStore("set_aside").add(kept, kept.id);
        }
        const next = run.reduce((record, { change }) => change(record), old);
        if (next === undefined) store.delete(id);
        else if (next !== found) store.put(next, id);
      } catch (error) {
        thrown = error;
        transaction.abort();
      }
    };
  }
  await finished(transaction).catch((error) => Promise.reject(thrown ?? error));
}

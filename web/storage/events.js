/**
 * Events: the many small records of one scene or one live game, which are only ever added to.
 *
 * @import { saves } from "#contract"
 * @typedef {"scene_events" | "live_events"} EventKind
 */
import { indexOf } from "./records.js";
import { adding, load, onChange, removing, write } from "./store.js";

/**
 * Add events in one transaction. One whose id is taken is left as it is.
 * @template {EventKind} K
 * @template {saves.Records[K]} R
 * @param {K} kind
 * @param {R[]} events
 * @returns {Promise<boolean>} Whether they reached storage.
 */
export function appendEvents(kind, events) {
  const changes = events.map((event) => adding(kind, event));
  return write(changes, events);
}

/**
 * Hear each event of a scene or game once: first those that are saved, even if there are none, then
 * any that this tab, another tab or an import adds.
 * @param {EventKind} kind
 * @param {string} owner the id of the scene or game
 * @param {(events: any[]) => void} listener
 * @returns {() => void} Stops listening.
 */
export function followEvents(kind, owner, listener) {
  const heard = new Set();
  let state = "opening";
  /** @param {any[]} events */
  const tell = (events) => {
    const ours = events.filter((event) => event[indexOf(kind) ?? ""] === owner);
    const news = ours.filter(({ id }) => !heard.has(id) && heard.add(id));
    if (state === "stopped" || (state === "open" && !news.length)) return;
    state = "open";
    listener(news);
  };
  load(kind, owner).then(tell);
  const stop = onChange((kinds, appended) => {
    if (!kinds.includes(kind) || state !== "open") return;
    if (appended) tell(appended);
    else load(kind, owner).then(tell);
  });
  return () => {
    state = "stopped";
    stop();
  };
}

/**
 * @param {EventKind} kind
 * @param {string} owner the id of the scene or game
 * @returns {Promise<any[]>} The events that went.
 */
export async function removeEvents(kind, owner) {
  const events = await load(kind, owner);
  await write(events.map((event) => removing(kind, event)));
  return events;
}

/**
 * The log of rolls.
 *
 * @import { Entry } from "./records.js"
 * @typedef {"rolled" | "entered" | "typed" | "adjusted" | "opened" | "asked" | "sealed"} How
 */
import { campaign } from "./campaigns.js";
import { recall, remember } from "./local.js";
import { glimpse, load, logged, newId, put, update } from "./store.js";

const device = String(recall("device") ?? newId().split("-").pop());

/**
 * Add a result to the log. It returns at once, and the entry is written behind the roll.
 * @param {any} result
 * @param {How} how
 */
export function record(result, how) {
  if (!result?.roll || !result.verdict || result.roll.dice?.length === 0) return;
  /** @type {Entry} */
  const entry = {
    id: newId(),
    time: Date.now(),
    campaign: campaign().id,
    how,
    mode: result.mode,
    ...wordsOf(result),
    tone: result.tone ?? "",
    device,
    ...(how === "rolled" ? freshDice(result) : { faces: [], draw: "" }),
  };
  remember("device", device);
  if (how === "rolled" || how === "entered") put("log", entry);
  else putOnce(entry);
}

/** @param {any} result */
function wordsOf({ setup, summary, verdict, link }) {
  return { who: setup?.who ?? "", label: setup?.label ?? "", summary, verdict, link };
}

/** @type {Promise<unknown>} */
let lookingUp = Promise.resolve();

/**
 * Naming a roll afterwards does not make it another roll.
 * @param {string} link as it was logged
 * @param {any} result
 */
export function rename(link, result) {
  if (link === result.link) return;
  lookingUp = lookingUp.then(async () => {
    for (const { id } of await logged(link)) {
      await update("log", id, (old) => old && { ...old, ...wordsOf(result) });
    }
  });
}

/**
 * A refresh or Back shows a roll again, and is not a new one.
 * @param {Entry} entry
 */
function putOnce(entry) {
  lookingUp = lookingUp.then(async () => {
    const earlier = await logged(entry.link);
    const repeat = earlier.some(({ how }) => entry.how === "opened" || how === entry.how);
    if (!repeat) await put("log", entry);
  });
}

/**
 * The six-sided dice that a roll has just drawn, and `draw`: the seed and the place of the first.
 * @param {any} result
 * @returns {{faces: number[], draw: string}}
 */
function freshDice({ mode, roll, setup, hands }) {
  const latest = mode === "task" ? (roll.rolls.at(-1)?.dice ?? []) : (roll.dice ?? []);
  const first = (roll.dice?.length ?? 0) - latest.length;
  const faces =
    mode === "free"
      ? hands
          .flatMap((/** @type {any} */ hand) => hand.dice)
          .filter((/** @type {any} */ die) => die.sides === 6)
          .map((/** @type {any} */ die) => die.face)
      : latest;
  return setup?.seed ? { faces, draw: `${setup.seed}:${first}` } : { faces: [], draw: "" };
}

/**
 * The entries, newest first.
 * @param {number} [count] Read only about this many of the latest, which is quicker.
 */
export async function readLog(count) {
  const entries = await (count ? glimpse(count) : load("log"));
  return entries.sort((one, other) => other.time - one.time || (one.id < other.id ? 1 : -1));
}

/** The faces of this device's own fresh rolls. A draw that was rolled again counts once. */
export async function freshFaces() {
  const own = (await load("log")).filter((entry) => entry.device === device && entry.faces.length);
  const draws = [...new Map(own.map(({ draw, faces }) => [draw, faces])).values()];
  return { faces: draws.flat(), rolls: draws.length };
}

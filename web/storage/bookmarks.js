/**
 * Favourite set-ups, and tasks that were put down unfinished.
 *
 * @import { Bookmark } from "./records.js"
 */

import { headingOf, signed } from "../core/words.js";
import controls from "../generated/roll.json";
import { campaign, kept } from "./campaigns.js";
import { find, newId, put, remove, update } from "./store.js";

/** These only name a roll, so changing them keeps its dice. */
export const NAMING = ["label", "who", "names"];

/** @type {(text: string) => string} Cut to the length that a name may have. */
export const asName = (text) => [...text].slice(0, controls.limits.text).join("");

/** @type {(link: string, names: string[]) => string} A canonical link without some parameters. */
function without(link, names) {
  const [route, query = ""] = link.split("?");
  const pairs = query.split("&").filter((pair) => pair && !names.includes(pair.split("=")[0]));
  return pairs.length ? `${route}?${pairs.join("&")}` : route;
}

/** @type {(result: any) => string} */
const setupOf = (result) => without(result.link, ["seed", "dice", "aside", "shifts"]);

/** @type {(one: any, other: any) => boolean} Whether two results differ only in their names. */
export const isSameRoll = (one, other) => without(one.link, NAMING) === without(other.link, NAMING);

/** @type {(result: any) => string} */
const nameOf = ({ setup, title }) => asName(headingOf(setup) || title);

/** @type {(result: any) => Bookmark | undefined} */
export const favouriteOf = (result) => kept("favourites").find((f) => f.link === setupOf(result));

/** @param {any} result */
export function addFavourite(result) {
  const words = { name: nameOf(result), note: result.setting };
  return put("favourites", {
    id: newId(),
    campaign: campaign().id,
    ...words,
    link: setupOf(result),
  });
}

/** @type {(result: any) => string} What stays the same as a task is renamed and rolled. */
function taskId({ link, setup, roll }) {
  const first = setup.seed ? "" : `&first=${roll.rolls[0]?.dice}`;
  return without(link, ["label", "who", "dice", "shifts"]) + first;
}

/** @type {(result: any) => boolean} */
export const isUnfinished = ({ mode, roll }) =>
  mode === "task" && roll?.state === "open" && roll.rolls.length > 0;

/** @type {(result: any) => boolean} */
export const isTaskKept = (result) => find("tasks", taskId(result))?.link === result.link;

/** @type {any} A task that is to go on in a new link. */
let handedOn;

/** @param {any} result It stays among the unfinished until its successor's first roll. */
export function handOn(result) {
  handedOn = result;
}

/**
 * Keep a task as it now stands, or let it go once it has ended.
 * @param {any} result
 */
export function followTask(result) {
  const id = taskId(result);
  const follows =
    result.setup.start === handedOn?.roll.progress &&
    ["goal", "label"].every((name) => result.setup[name] === handedOn.setup[name]);
  if (follows) remove("tasks", taskId(handedOn));
  handedOn = undefined;
  if (!isUnfinished(result)) return remove("tasks", id);
  const note = `${result.verdict}, skill ${signed(result.setup.skill)} at RD ${result.setup.rd}`;
  const task = { id, name: nameOf(result), note, link: result.link };
  const playing = campaign().id;
  return update("tasks", id, (old) => ({ ...task, campaign: old?.campaign ?? playing }));
}

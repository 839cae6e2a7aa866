/**
 * Links that are kept by name, such as a roll that was put down unfinished.
 *
 * @import { saves } from "#contract"
 */
import { withValues } from "../core/link.js";
import controls from "../generated/saves.json";
import { campaign } from "./campaigns.js";
import { removing, write } from "./store.js";

/** These only name a roll, so changing them keeps its dice. */
export const NAMING = controls.naming;

/** @type {(text: string) => string} Cut to the length that a name may have. */
export const asName = (text) => [...text].slice(0, controls.nameLength).join("");

/** @type {(link: string, names: string[]) => string} */
export const without = (link, names) =>
  withValues(link, Object.fromEntries(names.map((name) => [name, null])));

/**
 * Keep an unfinished roll as it stands, and let go of those that have ended.
 * @param {saves.Played} played
 */
export function keepUnfinished({ unfinished, ended }) {
  const changes = ended.map((id) => removing("tasks", { id }));
  const playing = campaign().id;
  /** @param {saves.Bookmark} [old] */
  const change = (old) => ({ ...unfinished, campaign: old?.campaign ?? playing });
  if (unfinished) changes.push({ kind: "tasks", id: unfinished.id, change });
  return changes.length ? write(changes) : Promise.resolve(true);
}

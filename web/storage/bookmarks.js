/**
 * Rolls that were put down unfinished.
 *
 * @import { saves } from "#contract"
 */
import controls from "../generated/saves.json";
import { campaign } from "./campaigns.js";
import { removing, write } from "./store.js";

/** These only name a roll, so changing them keeps its dice. */
export const NAMING = controls.naming;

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

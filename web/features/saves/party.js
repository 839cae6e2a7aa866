// One skill, checked for every saved character of a game.

import { writeLink } from "../../core/link.js";
import { abilities, party } from "../../storage/campaigns.js";
import { picker } from "../../ui/controls.js";
import { toast } from "../../ui/notices.js";

/** @typedef {{ mode: string, values: import("../../core/link.js").Values }} Row */

/** @type {(rows: Row[]) => string[]} As a batch's link holds them. */
export const asRolls = (rows) =>
  rows.map(({ mode, values }) => writeLink(mode, values).replace("#v1/", ""));

/**
 * A list of the party's skills, or null if it has none.
 * @param {{ mode: string, prompt: string, setup(): import("../../core/link.js").Values,
 *   onPick(skill: string, rows: Row[]): void }} options `setup` is what the rolls share
 */
export function partyPicker({ mode, prompt, setup, onPick }) {
  const members = party(mode).map((member) => ({ who: member.name, able: abilities(member) }));
  const names = [...new Set(members.flatMap(({ able }) => able.map(({ name }) => name)))].sort();
  if (!names.length) return null;
  /** @param {string} skill */
  const onChange = (skill) => {
    if (!skill) return;
    const untrained = { [mode === "pool" ? "skill" : "rating"]: 0 };
    const found = members.map(({ able }) => able.find(({ name }) => name === skill)?.values);
    const lacking = members.filter((_, index) => !found[index]).map(({ who }) => who);
    if (lacking.length) toast(`Without ${skill}, so at 0: ${lacking.join(", ")}.`);
    const rows = members.map(({ who }, index) => ({
      mode,
      values: { ...setup(), ...(found[index] ?? untrained), who, label: null },
    }));
    onPick(skill, rows);
  };
  return picker({
    label: "Check the whole party’s skill",
    hideLabel: true,
    value: "",
    options: [{ value: "", label: prompt }, ...names.map((name) => ({ value: name, label: name }))],
    onChange,
  });
}

// One skill, checked for every saved character of a game.

import { html } from "lit-html";
import { party } from "../../storage/campaigns.js";
import { answerTo } from "../../storage/sheets.js";
import { picker } from "../../ui/controls.js";
import { dialog, toast } from "../../ui/notices.js";

/** @import { saves } from "#contract" */
/** @typedef {{ mode: string, values: import("../../core/link.js").Values }} Row */

/**
 * @param {saves.Member} member
 * @param {string} skill
 * @returns {Promise<saves.Way>} It never settles if the question is closed unanswered.
 */
function wayOf({ who, ways }, skill) {
  return new Promise((resolve) => {
    if (ways.length === 1) return resolve(ways[0]);
    const buttons = ways.map((way) => {
      const choose = () => {
        box.close();
        resolve(way);
      };
      return html`<button class="button" @click=${choose}>${way.words}</button>`;
    });
    const box = dialog(
      `Which does ${who} roll?`,
      html`<p>${who}’s sheet has ${skill} more than once.</p><div class="actions">${buttons}</div>`,
    );
  });
}

/**
 * A list of the party's skills, or null if it has none.
 * @param {{ mode: string, prompt: string, members?: saves.Sheet[],
 *   setup(): import("../../core/link.js").Values,
 *   onPick(skill: string, rows: Row[]): void }} options `setup` is what the rolls share
 */
export function partyPicker({ mode, prompt, members = party(mode), setup, onPick }) {
  if (!members.some(({ skills, attributes }) => skills.length || attributes)) return null;
  const rolls = answerTo("saves.party_rolls", { party: members });
  /** @param {saves.PartyRoll | null} roll */
  const onChange = async (roll) => {
    if (!roll) return;
    const rows = [];
    for (const member of roll.members) {
      rows.push({ mode, values: { ...setup(), ...(await wayOf(member, roll.skill)).values } });
    }
    if (roll.remark) toast(roll.remark);
    onPick(roll.skill, rows);
  };
  const skills = (rolls ?? []).map((value) => ({ value, label: value.skill }));
  return picker({
    label: "Check the whole party’s skill",
    hideLabel: true,
    disabled: !rolls,
    value: null,
    options: [{ value: null, label: prompt }, ...skills],
    onChange,
  });
}

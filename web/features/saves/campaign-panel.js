// Choosing a campaign, and its name and house rules.

import { html, nothing } from "lit-html";
import { asNumber } from "../../core/link.js";
import { problemFrom } from "../../core/problems.js";
import { call } from "../../engine/engine.js";
import controls from "../../generated/roll.json";
import { campaign, campaigns, changeCampaign, HOME, play } from "../../storage/campaigns.js";
import { newId, put } from "../../storage/store.js";
import { choices, fold, picker, textField } from "../../ui/controls.js";
import { houseRuleField } from "../../ui/house-rule.js";
import { icon } from "../../ui/icons.js";
import { alert, dialog } from "../../ui/notices.js";
import { removeWithUndo } from "./removing.js";

/** @typedef {import("../../storage/records.js").Campaign} Campaign */

/** @type {(record: Campaign) => Promise<string>} What is wrong with a campaign, if anything. */
const faultIn = (record) =>
  call("saves.check", { kind: "campaigns", record }).then(
    () => "",
    async (error) => (await problemFrom(error)).message,
  );

/** @param {() => void} redraw */
export function campaignPicker(redraw) {
  /** @param {Campaign} chosen */
  const choose = (chosen) => {
    play(chosen);
    redraw();
  };
  const all = campaigns();
  return html`<div class="campaign-row">
    ${picker({
      label: "Campaign",
      value: all.find(({ id }) => id === campaign().id) ?? all[0],
      options: all.map((value) => ({ value, label: value.name })),
      onChange: choose,
    })}
    <button class="button" @click=${() => askForName(choose)}>${icon("plus")}New campaign</button>
  </div>`;
}

/** @param {(made: Campaign) => void} done */
function askForName(done) {
  const made = { ...HOME, id: newId(), name: "" };
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    const fault = await faultIn(made);
    if (fault) return box.show(form(fault));
    await put("campaigns", { ...made });
    box.close();
    done(made);
  };
  /** @param {string} name */
  const onInput = (name) => {
    made.name = name;
  };
  const form = (fault = "") => html`<form class="stack" @submit=${submit}>
    ${textField({ label: "Campaign name", invalid: Boolean(fault), onInput })}${alert(fault)}
    <button class="button primary">Start the campaign</button></form>`;
  const box = dialog("New campaign", form());
}

/**
 * @param {() => void} redraw
 * @returns {() => unknown} the view
 */
export function campaignSettings(redraw) {
  /** @type {Record<string, string>} by campaign and field */
  const faults = {};

  /**
   * A text field whose value is saved once Python has passed it.
   * @param {string} label
   * @param {{ value?: string, placeholder?: string }} shown
   * @param {(text: string, old: Campaign) => Partial<Campaign>} patch
   */
  const checkedField = (label, shown, patch) => {
    const known = campaign();
    const key = known.id + label;
    /** @param {string} text */
    const onChange = async (text) => {
      faults[key] = await faultIn({ ...known, ...patch(text, known) });
      if (!faults[key]) await changeCampaign(known, (old) => patch(text, old));
      redraw();
    };
    const field = textField({ label, ...shown, invalid: Boolean(faults[key]), onChange });
    return [field, alert(faults[key])];
  };

  return () => {
    const current = campaign();
    const bands = controls.table.columns.map((column) =>
      checkedField(
        `Bands of the ${column.name} column`,
        { value: current.bands[column.key]?.join(", "), placeholder: column.bands.join(", ") },
        (text, old) => {
          const tops = text
            .split(/[\s,]+/)
            .filter(Boolean)
            .map(asNumber);
          const isUsual = ["", String(column.bands)].includes(String(tops));
          return { bands: withOnly(old.bands, column.key, isUsual ? undefined : tops) };
        },
      ),
    );
    const inUse = Object.keys({ ...current.rules, ...current.bands }).length;
    const rules = html`<p class="small muted">New rolls in ${current.name} start with these. A link
        always keeps its own.</p>
      ${Object.entries(controls.houseRules).map(([name, option]) => ruleField(current, name, option))}
      <p class="small muted">Bands are the highest totals of Mishap, Failure and Success on the 2D6
        table. Leave them empty for the author's.</p>
      ${bands}`;
    const settings = [
      checkedField("Campaign name", { value: current.name }, (name) => ({ name })),
      current.id === HOME.id ? nothing : deleteButton(current, redraw),
    ];
    return [
      fold("House rules", rules, { badge: inUse && `${inUse} in use` }),
      fold("This campaign", settings),
    ];
  };
}

/** @type {(map: Record<string, any>, key: string, value: unknown) => Record<string, any>} */
const withOnly = (map, key, value) =>
  Object.fromEntries(Object.entries({ ...map, [key]: value }).filter(([, kept]) => kept));

/**
 * @param {Campaign} current
 * @param {string} name
 * @param {{ title: string, choices: Record<string, string> }} option
 */
function ruleField(current, name, option) {
  return houseRuleField(option, {
    value: current.rules[name],
    onChange: (value, isDefault) =>
      changeCampaign(current, (old) => ({
        rules: withOnly(old.rules, name, isDefault ? undefined : value),
      })),
  });
}

/** @type {(current: Campaign, redraw: () => void) => unknown} */
function deleteButton(current, redraw) {
  const restored = () => {
    play(current);
    redraw();
  };
  return html`<p class="small muted">Deleting it moves its characters, favourites, tasks and rolls
      to ${campaigns()[0].name}.</p>
    <button class="button" @click=${() => removeWithUndo("campaigns", current, restored)}>
      Delete this campaign</button>`;
}

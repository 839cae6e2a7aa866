// Choosing a campaign; its name and house rules; and sharing it.

import { html, nothing } from "lit-html";
import { asNumber } from "../../core/link.js";
import { Request } from "../../core/request.js";
import { observed } from "../../core/view.js";
import controls from "../../generated/roll.json";
import { campaign, campaigns, changeCampaign, HOME, party, play } from "../../storage/campaigns.js";
import { newId, put } from "../../storage/store.js";
import { fold, picker, textField } from "../../ui/controls.js";
import { houseRuleField } from "../../ui/house-rule.js";
import { icon } from "../../ui/icons.js";
import { alert, dialog } from "../../ui/notices.js";
import { shareButton } from "../../ui/share.js";
import { removeWithUndo } from "./removing.js";

/** @typedef {import("#contract").saves.Campaign} Campaign */

export function campaignPicker() {
  const all = campaigns();
  return html`<div class="campaign-row">
    ${picker({
      label: "Campaign",
      value: all.find(({ id }) => id === campaign().id) ?? all[0],
      options: all.map((value) => ({ value, label: value.name })),
      onChange: play,
    })}
    <button class="button" @click=${askForName}>${icon("plus")}New campaign</button>
  </div>`;
}

function askForName() {
  const [made, request] = [{ ...HOME, id: newId(), name: "" }, new Request()];
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    request.run(async (ask) => {
      const tidy = await ask("saves.tidy_campaign", { campaign: made });
      await put("campaigns", tidy);
      close();
      play(tidy);
    });
  };
  const { close } = dialog(
    "New campaign",
    () => html`<form class="stack" @submit=${submit}>
      ${textField({ label: "Campaign name", invalid: Boolean(request.problem), onInput: (name) => (made.name = name) })}
      ${alert(request.problem?.message)}
      <button class="button primary" aria-busy=${request.busy}>Start the campaign</button></form>`,
  );
}

function shareCampaign() {
  const [current, characters, request] = [campaign(), party(), new Request()];
  const state = observed({ link: "" });
  const chosen = new Set(characters);
  const write = () =>
    request.run(async (ask) => {
      state.link = await ask("saves.campaign_link", {
        campaign: current,
        sheets: characters.filter((one) => chosen.has(one)),
      });
    });
  const boxes = characters.map((character) => {
    const toggle = () => {
      if (!chosen.delete(character)) chosen.add(character);
      write();
    };
    return html`<label class="tick"><input type="checkbox" checked @change=${toggle}>${character.name}</label>`;
  });
  write();
  dialog(
    `Share ${current.name}`,
    () => html`<p class="small muted">One link holds its house rules, its bands and the characters that
        you tick, with their notes. Your log, scenes and sealed rolls stay here.</p>
      <div>${boxes}</div>
      ${alert(request.problem && `${request.problem.message} Tick fewer characters.`)}
      ${shareButton({ link: state.link, text: current.name, disabled: request.busy || Boolean(request.problem) })}`,
  );
}

/** @returns {() => unknown} the view */
export function campaignSettings() {
  /** @type {Record<string, Request>} by campaign and field */
  const requests = {};

  /**
   * A text field whose value is saved once Python has passed it.
   * @param {string} label
   * @param {{ value?: string, placeholder?: string }} shown
   * @param {(text: string, old: Campaign) => Partial<Campaign>} patch
   */
  const checkedField = (label, shown, patch) => {
    const known = campaign();
    requests[known.id + label] ??= new Request();
    const request = requests[known.id + label];
    /** @param {string} text */
    const onChange = (text) =>
      request.run(async (ask) => {
        await ask("saves.tidy_campaign", { campaign: { ...known, ...patch(text, known) } });
        await changeCampaign(known, (old) => patch(text.trim(), old));
      });
    const field = textField({ label, ...shown, invalid: Boolean(request.problem), onChange });
    return [field, alert(request.problem?.message)];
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
      current.id === HOME.id ? nothing : deleteButton(current),
    ];
    return [
      fold("House rules", rules, { badge: inUse && `${inUse} in use` }),
      fold("This campaign", settings),
      html`<button class="button" @click=${shareCampaign}>${icon("share")}Share this campaign</button>`,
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

/** @param {Campaign} current */
function deleteButton(current) {
  return html`<p class="small muted">Deleting it moves all that it holds to ${campaigns()[0].name}.</p>
    <button class="button" @click=${() => removeWithUndo("campaigns", current, () => play(current))}>
      Delete this campaign</button>`;
}

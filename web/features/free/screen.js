// Free dice: any formula.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { knowParams } from "../../core/link.js";
import controls from "../../generated/free.json";
import { diceScreen, rollButtons } from "../../roll/screen.js";
import { fold, stepper, textOf } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import sheet from "./free.css";
import { FreeSession } from "./session.js";

/** @import { free } from "#contract" */

adoptStyles(sheet);
knowParams("free", controls.params);

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d%", "dF"];

export const mount = diceScreen({
  mode: "free",
  title: "Free dice",
  Session: FreeSession,
  setup: (session) => html`${formulaField(session)}${keys(session)}${reading(session)}`,
  buttons: (session) => rollButtons(session, { onReal: () => session.enterRealDice() }),
  odds: (session) =>
    html`${oddsView(session)}${session.understanding?.words ? offers(session) : nothing}`,
  beside: (session) => html`${everyTotal(session)}${examples(session)}`,
});

/** @param {FreeSession} session */
function formulaField(session) {
  /** @param {KeyboardEvent} event */
  const rollOnEnter = (event) => {
    if (event.key === "Enter") session.roll();
  };
  return html`<div class="formula">
    <label class="field"><span class="label">Formula: type it, or tap dice to add them</span>
      <input type="text" autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck="false"
        enterkeyhint="go" placeholder="2d6+1" aria-invalid=${session.isInvalid("formula") ? "true" : nothing}
        .value=${live(session.text)} @keydown=${rollOnEnter}
        @input=${(/** @type {Event} */ event) => session.type(textOf(event))}></label>
    <button class="button square" aria-label="Clear the formula"
      @click=${() => session.change({ formula: null })}>${icon("close")}</button>
  </div>`;
}

/** @param {FreeSession} session */
function keys(session) {
  /** @type {(label: string, edit: (text: string) => string) => unknown} */
  const key = (label, edit) =>
    html`<button class="button" @click=${() => session.change({ formula: edited(session.text, edit) })}>
      ${label}</button>`;
  return html`<div class="formula-keys" role="group" aria-label="Add to the formula">
    ${DICE.map((die) => key(die, (text) => withDie(text, die)))}
    ${key("−1", (text) => withNumber(text, -1))}${key("+1", (text) => withNumber(text, 1))}
  </div>`;
}

/**
 * Change a formula, leaving any label after its # at the end.
 * @param {string} text
 * @param {(text: string) => string} edit
 */
function edited(text, edit) {
  const [formula, label = ""] = text.split(/(\s*#[^\]]*$)/);
  return edit(formula.trim()) + label || null;
}

/**
 * One more die: "2d6" becomes "3d6", and "d8" becomes "d8+d6".
 * @param {string} text
 * @param {string} die
 */
function withDie(text, die) {
  const alike = new RegExp(String.raw`(^|\+\s*)(\d*)${die}(?=\s*($|[-+−]))`, "i");
  if (!alike.test(text)) return /(^|[-+−])$/.test(text) ? text + die : `${text}+${die}`;
  return text.replace(alike, (_, before, count) => `${before}${Number(count || 1) + 1}${die}`);
}

/**
 * @param {string} text
 * @param {number} by
 */
function withNumber(text, by) {
  const last = /[-+−]\s*\d{1,9}$/.exec(text);
  const sum = by + Number(last?.[0].replace("−", "-").replace(/\s/g, "") ?? 0);
  return text.slice(0, last?.index) + (sum > 0 ? `+${sum}` : sum || "");
}

/** @param {FreeSession} session */
function reading(session) {
  const { words, remarks = [] } = session.understanding ?? {};
  return html`<div class="reading stack" role="group" aria-label="How it was read">
    <p class="small muted">${words}</p>
    ${remarks.map((remark) => html`<p class="notice small">${remark}</p>`)}
    ${words ? nothing : offers(session)}
  </div>`;
}

/** @param {FreeSession} session */
function offers(session) {
  const found = session.understanding?.offers ?? [];
  if (!found.length) return nothing;
  return html`<div class="reading stack" role="group" aria-label="Did you mean"><p class="label">Did you mean</p>
    ${found.map(({ formula, meaning }) => formulaButton(session, formula, meaning))}</div>`;
}

/** @type {(session: FreeSession, formula: string, meaning: string) => unknown} */
function formulaButton(session, formula, meaning) {
  return html`<button class="button example" @click=${() => session.change({ formula })}>
    <code>${formula}</code><span>${meaning}</span></button>`;
}

/** @param {FreeSession} session */
function oddsView({ odds, result }) {
  // A bar may hold several totals.
  const chances = /** @type {free.FreeOdds | null} */ (odds.chances);
  const at = chances?.tops.findIndex((top) => top >= result?.roll?.total) ?? -1;
  return odds.view(chances?.charts[0].bars[at]?.key);
}

/** @param {FreeSession} session */
function everyTotal(session) {
  const { rows = [], more } = (session.odds.chances && session.totals) || {};
  const rolled = session.result?.roll?.total;
  /** @param {free.TotalRow} row */
  const rowView = (row) => html`<tr aria-current=${row.total === rolled ? "true" : nothing}>
    <th scope="row">${row.label}</th><td>${row.exactly}</td><td>${row.at_least}</td><td>${row.at_most}</td></tr>`;
  const finder = stepper({
    label: "Show the totals around",
    value: session.near ?? rows[rows.length / 2]?.total ?? 0,
    onChange: (near) => Number.isInteger(near) && session.listTotals(near),
  });
  const table = html`${more ? finder : nothing}<table class="data totals">
    <thead><tr>${["Total", "Exactly", "At least", "At most"].map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${rows.map(rowView)}</tbody></table>`;
  const content = rows.length
    ? table
    : html`<p class="small muted">They show here once the odds are counted.</p>`;
  return fold("The chance of every total", content, {
    remember: "totals",
    onOpen: () => session.listTotals(),
  });
}

/** @param {FreeSession} session */
function examples(session) {
  const buttons = Object.entries(controls.examples).map((each) => formulaButton(session, ...each));
  return fold("What a formula can do", buttons);
}

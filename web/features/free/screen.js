// Free dice: any formula.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { diceScreen, rollButtons } from "../../roll/screen.js";
import { fold, textOf } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import sheet from "./free.css";
import { askForFaces } from "./real-dice.js";
import { FreeSession } from "./session.js";

adoptStyles(sheet);

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d%"];
const EXAMPLES = {
  "2d6+1": "Two six-sided dice, plus 1",
  "1d8+2d4": "Dice of different kinds",
  "d%": "One die of 100 sides",
  "4d6kh3": "Keep the highest 3",
  "2d20kl1": "Keep the lowest 1",
  "5d6>4": "Count the dice above 4",
  "3d6!": "The top face explodes: throw again and add",
};

export const mount = diceScreen({
  mode: "free",
  title: "Free dice",
  initial: { formula: "2d6" },
  Session: FreeSession,
  setup: (session) => html`${formulaField(session)}${keys(session)}`,
  buttons: (session) => html`<div class="free-buttons">
    ${rollButtons(session, { real: false })}
    <button class="button" @click=${() => askForFaces(session)}>I rolled real dice</button>
  </div>`,
  beside: examples,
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
    html`<button class="button" @click=${() => session.change({ formula: edit(session.text.trim()) })}>
      ${label}</button>`;
  return html`<div class="formula-keys" role="group" aria-label="Add to the formula">
    ${DICE.map((die) => key(die, (text) => withDie(text, die)))}
    ${key("−1", (text) => withNumber(text, -1))}${key("+1", (text) => withNumber(text, 1))}
  </div>`;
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
function examples(session) {
  const buttons = Object.entries(EXAMPLES).map(
    ([formula, meaning]) => html`<button class="button example"
      @click=${() => session.change({ formula })}><code>${formula}</code><span>${meaning}</span></button>`,
  );
  return fold("What a formula can do", buttons);
}

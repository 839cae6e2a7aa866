// The workshop's controls. Each one sends an edit to the file, and shows what the file then says.

import { html, noChange, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import controls from "../../generated/games.json";
import { fold, picker, stepper, textField, textOf } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { draft } from "./draft.js";

/** @import { games } from "#contract" */
/** @typedef {{ section: string, position: number }} Entry */

const TOP = { section: "", position: 0 };
const TONES = ["", ...controls.tones].map((value) => {
  return { value, label: value.replace(/./, (first) => first.toUpperCase()) || "No tone" };
});

/**
 * @param {games.Form} form
 * @param {unknown} notices come after the outcomes, where they move nothing under a drag
 */
export function formView({ name, credit, score, inputs, hands, outcomes }, notices) {
  return html`<section class="card stack" aria-label="Name">${field(TOP, "name", name, "Name of the game")}
      ${mistakeAt(TOP)}</section>
    <section class="stack" aria-label="Outcomes"><h2>Outcomes</h2>
      <p class="small muted">The first that holds is the result.</p>
      ${outcomes.map((outcome, position) => outcomeView(outcome, position, outcomes.length))}${notices}</section>
    <section class="stack" aria-label="Dice"><h2>Dice</h2>${hands.map(handView)}</section>
    <section class="stack" aria-label="What the player sets"><h2>What the player sets</h2>
      ${inputs.map(inputView)}
      <div class="actions">${adder("Add a column", { kind: "column" })}${adder("Add a bonus", { kind: "bonus" })}</div>
    </section>
    ${fold("Score and credit", [field(TOP, "score", score, "Score", "The first hand's total"), field(TOP, "credit", credit, "Credit", "Whose design this is")])}`;
}

/** @type {(outcome: games.OutcomeForm, position: number, count: number) => unknown} */
function outcomeView({ name, when, tone, text, edge }, position, count) {
  const at = { section: "outcomes", position };
  const isLast = position === count - 1;
  const chance = draft.view?.chances?.now.find((figure) => figure.key === name);
  const condition = isLast && !when ? nothing : field(at, "when", when, "When");
  const more = html`${edge ? condition : nothing}
    ${picker({ label: "Tone", value: tone, options: TONES, onChange: (to) => set(at, "tone", to || null) })}
    ${field(at, "text", text, "What it means", "Optional")}
    <button class="button" ?disabled=${count < 2} @click=${() => draft.edit({ kind: "remove", ...at })}>Remove ${name}</button>`;
  return html`<div class="card stack outcome" role="group" aria-label="Outcome ${position + 1}">
    <div class="outcome-head">
      ${textField({ label: "Name", hideLabel: true, value: name, invalid: isWrong(at, "name"), onChange: (to) => set(at, "name", to) })}
      <strong class="tone-${chance?.tone ?? "plain"}">${chance?.percent}</strong>
    </div>
    ${edge ? edgeView(edge, at, name) : condition}
    ${isLast ? html`<p class="small muted">Whenever no other holds.</p>` : nothing}
    ${mistakeAt(at)}
    <div class="outcome-foot">${fold("More", more, { plain: true })}${adder("Split off a band", { kind: "band", ...at })}</div>
  </div>`;
}

/** @type {(edge: games.EdgeForm, at: Entry, name: string) => unknown} */
function edgeView({ words, number, offset, low, high }, at, name) {
  /** @param {Event} event */
  const dragged = (event) => draft.edit({ kind: "edge", ...at, value: Number(textOf(event)) });
  return html`<label class="edge"><span class="small">When ${words} <strong>${number}</strong> ${offset}</span>
    <input type="range" aria-label="Edge of ${name}" min=${low} max=${high} .value=${draft.busy ? noChange : live(String(number))} @input=${dragged}></label>`;
}

/** @type {(hand: games.HandForm, position: number) => unknown} */
function handView({ name, when, formula, count, sides }, position) {
  const at = { section: "hands", position };
  /** @type {(label: string, key: string, value: number) => unknown} */
  const number = (label, key, value) =>
    stepper({
      label,
      value,
      low: 1,
      onChange: (to) => draft.edit({ kind: "dice", ...at, key, value: to }),
    });
  return html`<div class="card stack" role="group" aria-label="Hand ${position + 1}">
    <p><strong>${name}</strong> <span class="small muted">${when ? `when ${when}` : nothing}</span></p>
    ${count === null || sides === null ? nothing : html`<div class="pair">${number("Dice", "count", count)}${number("Sides", "sides", sides)}</div>`}
    ${field(at, "formula", formula, "Formula")}${mistakeAt(at)}
  </div>`;
}

/** @type {(input: games.InputForm, position: number) => unknown} */
function inputView({ name, title, numbers, choices }, position) {
  const at = { section: "inputs", position };
  const ends = Object.entries(numbers).map(([key, value]) =>
    stepper({
      label: key === "low" ? "From" : "To",
      value,
      invalid: isWrong(at, key),
      onChange: (to) => set(at, key, to),
    }),
  );
  /** @param {games.ChoiceForm} choice */
  const choiceView = ({ label: key, number }) => html`<div class="choice-form">
    ${textField({ label: "Choice", value: key, onChange: (value) => draft.edit({ kind: "label", ...at, key, value }) })}
    ${stepper({ label: "Counts as", name: `${key} counts as`, value: number, onChange: (value) => draft.edit({ kind: "choice", ...at, key, value }) })}
    <button class="button square" aria-label="Remove ${key}" ?disabled=${choices.length < 2}
      @click=${() => draft.edit({ kind: "choice", ...at, key, value: null })}>${icon("close")}</button></div>`;
  const content = html`${field(at, "title", title, "Shown as", name)}
    ${ends.length ? html`<div class="pair">${ends}</div>` : choices.map(choiceView)}`;
  const range =
    choices.map(({ label }) => label).join(", ") ||
    Object.values(numbers).join(" to ").replaceAll("-", "−");
  return html`${fold(html`<span>${name} <span class="small muted">${range}</span></span>`, content, { open: choices.length > 0 })}${mistakeAt(at)}`;
}

/** @type {(label: string, edit: games.Edit) => unknown} */
const adder = (label, edit) =>
  html`<button class="button quiet" @click=${() => draft.edit(edit)}>${icon("plus")}${label}</button>`;

/** @type {(at: Entry, key: string, value: string | number | null) => unknown} */
const set = (at, key, value) => draft.edit({ kind: "set", ...at, key, value });

/**
 * @type {(at: Entry, key: string, value: string, label: string, ifEmpty?: string) => unknown}
 *   a field with something to say `ifEmpty` is optional
 */
function field(at, key, value, label, ifEmpty) {
  return textField({
    label,
    value,
    placeholder: ifEmpty,
    exact: ["when", "formula", "score"].includes(key),
    invalid: isWrong(at, key),
    onChange: (text) => set(at, key, ifEmpty && !text.trim() ? null : text),
  });
}

/** @type {(at: Entry, key?: string) => boolean} */
function isWrong({ section, position }, key) {
  const mistake = draft.view?.mistake;
  return (
    mistake?.section === section &&
    mistake.position === position &&
    mistake.key === (key ?? mistake.key)
  );
}

/** @param {Entry} at */
function mistakeAt(at) {
  return isWrong(at) && draft.view?.form
    ? html`<p class="mistake small">${draft.view.mistake?.message}</p>`
    : nothing;
}

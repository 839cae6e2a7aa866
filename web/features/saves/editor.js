// The fields of a character's sheet.

import { html, nothing } from "lit-html";
import { drawn } from "../../core/view.js";
import { capitalised } from "../../core/words.js";
import controls from "../../generated/roll.json";
import saved from "../../generated/saves.json";
import { choices, picker, stepper, textField, textOf } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/notices.js";

/** @import { saves } from "#contract" */
/** @typedef {saves.Sheet} Sheet */
/** @typedef {(patch: Partial<Sheet>) => void} Change */

/**
 * @param {Sheet} sheet
 * @param {saves.SheetKind} kind
 * @param {Change} change
 * @param {string} [invalid] the field at fault
 */
export function sheetEditor(sheet, kind, change, invalid) {
  /** @type {(name: keyof Sheet, label: string) => unknown} */
  const field = (name, label) =>
    textField({
      label,
      value: String(sheet[name] ?? ""),
      invalid: invalid === name,
      onInput: (text) => change({ [name]: text }),
    });
  /** @type {(name: keyof Sheet, label: string) => unknown} */
  const paragraph = (name, label) => html`<label class="field"><span class="label">${label}</span>
    <textarea rows="2" .value=${String(sheet[name] ?? "")} aria-invalid=${invalid === name ? "true" : nothing}
      @input=${(/** @type {Event} */ event) => change({ [name]: textOf(event) })}></textarea></label>`;
  const isCard = Boolean(kind.blank.attributes);
  const card = () => html`${templates(sheet, change)}
    <div class="pair">${field("race", "Race")}${field("class", "Class")}</div>
    ${paragraph("race_note", "The race, in a sentence")}
    ${paragraph("class_note", "The class, in a sentence")}
    ${attributes(sheet, kind, change, invalid)}`;
  return html`${field("name", "Name")}
    ${isCard ? card() : nothing}
    ${skills(sheet, kind, change)}
    ${isCard ? equipment(sheet.equipment ?? [], change) : nothing}
    ${paragraph("notes", "Notes")}`;
}

/** @type {(sheet: Sheet, change: Change) => unknown} */
function templates(sheet, change) {
  const buttons = saved.templates.map((template) => {
    const apply = () => {
      change(template);
      const action = { label: "Undo", run: () => change(sheet) };
      toast(`The card is now the suggested ${template.class}.`, { action });
    };
    return html`<button class="button" @click=${apply}>${template.class}</button>`;
  });
  return html`<fieldset class="sheet-part"><legend class="label">Suggested templates</legend>
    <div class="actions">${buttons}</div></fieldset>`;
}

/** @type {(sheet: Sheet, kind: saves.SheetKind, change: Change, invalid?: string) => unknown} */
function attributes({ attributes = {} }, kind, change, invalid) {
  const { low, high } = kind.attribute_ratings;
  const steppers = Object.entries(controls.mini.attributes).map(([name, use]) =>
    stepper({
      label: `${capitalised(name)}: ${use}`,
      name: capitalised(name),
      value: attributes[name] ?? 0,
      low,
      high,
      invalid: invalid === name,
      onChange: (rating) => change({ attributes: { ...attributes, [name]: rating } }),
    }),
  );
  return html`<div class="sheet-attributes">${steppers}</div>`;
}

/** @type {(sheet: Sheet, kind: saves.SheetKind, change: Change) => unknown} */
function skills({ skills }, { blank, ratings: { low, high } }, change) {
  const isCard = Boolean(blank.attributes);
  const noun = isCard ? "Focus ability" : "Skill";
  const rows = skills.map((skill, at) => {
    const title = `${noun} ${at + 1}`;
    /** @param {object} patch */
    const edit = (patch) =>
      change({ skills: skills.map((one) => (one === skill ? { ...skill, ...patch } : one)) });
    /** @param {number} rating */
    const onChange = (rating) => edit({ rating });
    const rating = isCard
      ? choices({
          label: `${title} bonus`,
          hideLabel: true,
          value: skill.rating,
          options: Array.from({ length: high }, (_, n) => ({ value: n + 1, label: `+${n + 1}` })),
          onChange,
        })
      : stepper({ label: "", name: `${title} rating`, value: skill.rating, low, high, onChange });
    const name = textField({
      label: `${title} name`,
      hideLabel: true,
      placeholder: noun,
      value: skill.name,
      onInput: (name) => edit({ name }),
    });
    return html`<div class="sheet-row">${name}${rating}
      ${removeButton(title, () => change({ skills: skills.filter((one) => one !== skill) }))}</div>`;
  });
  return listPart({
    legend: isCard ? "Focus abilities" : "Skills and attributes",
    noun: noun.toLowerCase(),
    rows,
    suggestions: isCard
      ? controls.mini.skills.filter((s) => !skills.some((k) => k.name === s))
      : [],
    add: (name) =>
      change({ skills: [...skills, { name, rating: Math.min(Math.max(1, low), high) }] }),
  });
}

/** @type {(items: string[], change: Change) => unknown} */
function equipment(items, change) {
  const rows = items.map((item, at) => {
    const label = `Item ${at + 1}`;
    /** @param {string} text */
    const onInput = (text) => change({ equipment: items.map((one, n) => (n === at ? text : one)) });
    return html`<div class="sheet-row">${textField({ label, hideLabel: true, value: item, onInput })}
      ${removeButton(label, () => change({ equipment: items.filter((_, n) => n !== at) }))}</div>`;
  });
  return listPart({
    legend: "Equipment",
    noun: "item",
    rows: [html`<div class="pair">${rows}</div>`],
    suggestions: controls.mini.equipment.filter((item) => !items.includes(item)),
    add: (item) => change({ equipment: [...items, item] }),
  });
}

/**
 * @param {{ legend: string, noun: string, rows: unknown[], suggestions: string[],
 *   add(name: string): void }} part
 */
function listPart({ legend, noun, rows, suggestions, add }) {
  /** @param {Event} event */
  const addBlank = async (event) => {
    const part = /** @type {HTMLElement} */ (event.target).closest("fieldset");
    add("");
    await drawn();
    [...(part?.querySelectorAll("input") ?? [])]
      .findLast(({ type, role }) => type === "text" && !role)
      ?.focus();
  };
  const suggested = picker({
    label: `Add a suggested ${noun}`,
    hideLabel: true,
    value: "",
    options: ["", ...suggestions].map((value) => ({ value, label: value || "Suggestions…" })),
    onChange: add,
  });
  return html`<fieldset class="sheet-part"><legend class="label">${legend}</legend>
    <div class="stack">${rows}<div class="pair">
      <button class="button sheet-add" @click=${addBlank}>${icon("plus")}Add ${noun}</button>
      ${suggestions.length ? suggested : nothing}</div></div></fieldset>`;
}

/** @type {(title: string, remove: () => void) => unknown} */
function removeButton(title, remove) {
  /** @param {Event} event */
  const press = async (event) => {
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    const next = button.closest("fieldset")?.querySelector(".sheet-add");
    remove();
    await drawn();
    if (!button.isConnected && next instanceof HTMLElement) next.focus();
  };
  return html`<button class="button quiet square" aria-label="Remove ${title.toLowerCase()}"
    @click=${press}>${icon("close")}</button>`;
}

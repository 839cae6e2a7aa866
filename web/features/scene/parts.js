// The small pieces that Play's views share.

import { html, nothing } from "lit-html";
import { picker, stepper, textField } from "../../ui/controls.js";

/** @import { common, scene } from "#contract" */
/** @import { Table } from "./table.js" */
/** @typedef {{ table: Table, view: scene.View }} Play a scene that has opened */

/**
 * @param {unknown} label
 * @param {() => unknown} run
 * @param {{ look?: string, name?: string, pressed?: boolean, disabled?: boolean }} options
 *   `name` is for screen readers, where the label does not say enough
 */
export function button(label, run, { look = "", name, pressed, disabled } = {}) {
  return html`<button type="button" class="button ${look}" aria-label=${name ?? nothing}
    aria-pressed=${pressed ?? nothing} aria-disabled=${disabled ? "true" : nothing}
    @click=${() => disabled || run()}>${label}</button>`;
}

/** @type {(text: unknown, shown: unknown, look?: string) => unknown} */
export const badge = (text, shown, look = "") =>
  shown ? html`<span class="badge ${look}">${text}</span>` : nothing;

/**
 * The control for one of a roll's inputs.
 * @param {common.Input} input
 * @param {(terms: Record<string, string>) => void} set
 */
export function inputView({ name, title: label, value, choices, span }, set) {
  /** @param {unknown} chosen */
  const onChange = (chosen) => set({ [name]: String(chosen) });
  if (choices.length) return picker({ label, value, options: choices, onChange });
  if (span) return stepper({ label, value, low: span[0], high: span[1], onChange });
  return textField({ label, value, exact: true, onChange });
}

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

/**
 * A button for those who may use it, and a plain label for the rest.
 * @type {(label: unknown, run: (() => unknown) | false, options: Parameters<typeof button>[2]) => unknown}
 */
export const chip = (label, run, options) =>
  run
    ? button(label, run, { ...options, look: `play-chip ${options?.look ?? ""}` })
    : html`<span class="play-chip ${options?.look ?? ""}">${label}</span>`;

/** @type {(candidates: scene.Candidate[], pick: (one: scene.Candidate) => unknown) => unknown} */
export const candidatesView = (candidates, pick) =>
  candidates.map((one) =>
    chip(html`<bdi>${one.name}</bdi> <b>(${one.rating})</b>`, () => pick(one), {
      look: `candidate colour-${one.colour}`,
      pressed: one.picked,
    }),
  );

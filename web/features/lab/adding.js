// Adding a set-up to a comparison without leaving the lab.

import { html } from "lit-html";
import { paramsOf, writeLink } from "../../core/link.js";
import { problemFrom } from "../../core/problems.js";
import { call } from "../../engine/engine.js";
import { choices, picker, stepper, textField } from "../../ui/controls.js";
import { COLUMN_OPTIONS } from "../../ui/difficulties.js";
import { icon } from "../../ui/icons.js";
import { alert } from "../../ui/notices.js";
import { keepBasket } from "./basket.js";

/** @typedef {import("./session.js").LabSession} LabSession */

/** What the form holds. It outlives a visit to another screen. */
const draft = {
  kind: "pool",
  skill: 3,
  rd: 3,
  rating: 0,
  column: "standard",
  text: "",
  problem: "",
};

/**
 * @param {LabSession} lab
 * @param {string[]} setups
 */
export function setSetups(lab, setups) {
  draft.problem = "";
  keepBasket(setups);
  return lab.change({ setups }, true);
}

/** @param {LabSession} lab */
export function addForm(lab) {
  /** @param {Partial<typeof draft>} patch */
  const set = (patch) => {
    Object.assign(draft, { problem: "" }, patch);
    lab.redraw();
  };
  /** @param {Event} event */
  const add = async (event) => {
    event.preventDefault();
    const { kind, skill, rd, rating, column } = draft;
    const values = kind === "pool" ? { skill, rd } : { rating, column };
    const text = kind === "text" ? draft.text : writeLink(kind, values);
    try {
      const { setups } = await call("lab.add", { setups: lab.values.setups ?? [], text });
      setSetups(lab, setups);
    } catch (error) {
      set({ problem: (await problemFrom(error)).message });
    }
  };
  return html`<form class="card stack" @submit=${add}>
    ${choices({
      label: "Add a set-up",
      value: draft.kind,
      options: [
        { value: "pool", label: "D6 pool" },
        { value: "art", label: "2D6 table" },
        { value: "text", label: "Other" },
      ],
      onChange: (kind) => set({ kind }),
    })}
    <div class="pair">${fields(set)}</div>
    ${alert(draft.problem)}
    <button class="button primary">${icon("plus")}Add</button>
    <p class="muted small">Every roll screen also has “Add to compare”.</p>
  </form>`;
}

/** @param {(patch: Partial<typeof draft>) => void} set */
function fields(set) {
  /** @type {(name: "skill" | "rd" | "rating", label: string) => unknown} */
  const number = (name, label) => {
    const { low, high } = paramsOf(draft.kind)[name];
    return stepper({ label, low, high, value: draft[name], onChange: (to) => set({ [name]: to }) });
  };
  if (draft.kind === "pool") return html`${number("skill", "Skill")}${number("rd", "RD")}`;
  if (draft.kind === "art") {
    return html`${number("rating", "Modifier")}
      ${picker({ label: "Column", value: draft.column, options: COLUMN_OPTIONS, onChange: (column) => set({ column }) })}`;
  }
  return textField({
    label: "A formula, or the link of any roll",
    placeholder: "4d6kh3",
    exact: true,
    value: draft.text,
    invalid: Boolean(draft.problem),
    onInput: (text) => set({ text }),
  });
}

// Adding a set-up to a comparison without leaving the lab.

import { html } from "lit-html";
import { writeLink } from "../../core/link.js";
import { observed } from "../../core/view.js";
import controls from "../../generated/lab.json";
import { choices, picker, stepper, textField } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { alert } from "../../ui/notices.js";

/** What the form holds. It outlives a visit to another screen. `chosen` is −1 for typed text. */
const draft = observed({
  chosen: 0,
  text: "",
  /** @type {import("../../core/link.js").Values[]} */
  values: controls.shortForms.map(({ values }) => values),
});

/** @param {import("./session.js").LabSession} lab */
export function addForm(lab) {
  const { chosen } = draft;
  const [form, values] = [controls.shortForms[chosen], draft.values[chosen]];
  const problem = lab.adding.problem?.message;
  /** @param {Event} event */
  const add = (event) => {
    event.preventDefault();
    const text = form ? writeLink(form.mode, values) : draft.text;
    lab.editSetups((setups, ask) => ask("lab.add", { setups, text }));
  };
  const fields = form?.inputs.map(({ name, ...input }) =>
    (input.options.length ? picker : stepper)({
      ...input,
      value: values[name],
      onChange: (to) =>
        (draft.values = draft.values.map((each) =>
          each === values ? { ...each, [name]: to } : each,
        )),
    }),
  );
  const typed = textField({
    label: "A formula, or the link of any roll",
    placeholder: "4d6kh3",
    exact: true,
    value: draft.text,
    invalid: Boolean(problem),
    onInput: (text) => (draft.text = text),
  });
  return html`<form class="card stack" @submit=${add}>
    ${choices({
      label: "Add a set-up",
      value: chosen,
      options: [
        ...controls.shortForms.map(({ label }, value) => ({ value, label })),
        { value: -1, label: "Other" },
      ],
      onChange: (to) => (draft.chosen = to),
    })}
    <div class="pair">${fields ?? typed}</div>
    ${alert(problem)}
    <button class="button primary">${icon("plus")}Add</button>
    <p class="muted small">Every roll’s Share also has “Add to compare”.</p>
  </form>`;
}

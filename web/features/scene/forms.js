// The forms that rise over Play. What is typed stays in them until Python has taken it.

import { html, nothing } from "lit-html";
import { alert, dialog } from "../../ui/notices.js";

/** @import { scene } from "#contract" */
/** @import { Table } from "./table.js" */
/**
 * @typedef {object} Sheet
 * @property {scene.View} view
 * @property {(intent: scene.Intent) => Promise<void>} finish acts, and closes unless it is refused
 * @property {() => void} close
 */

/**
 * @param {Table} table
 * @param {string} title
 * @param {(sheet: Sheet) => unknown} content
 */
export function openSheet(table, title, content) {
  let isBusy = false;
  /** @param {scene.Intent} intent */
  const finish = async (intent) => {
    if (isBusy) return;
    isBusy = true;
    if (await table.act(intent)) close();
    isBusy = false;
  };
  const close = () => sheet.close();
  table.problem = null;
  const sheet = dialog(title, () => {
    const { view, problem } = table;
    return html`<div class="stack play-sheet">${view ? content({ view, finish, close }) : nothing}
      ${alert(problem?.message)}</div>`;
  });
  document.body.lastElementChild?.addEventListener("close", () => (table.problem = null));
}

/**
 * @param {unknown} fields
 * @param {string} label of the button that sends it
 * @param {(typed: Record<string, string>) => unknown} send gets each field's text by its name
 * @param {string} [layout]
 */
export function form(fields, label, send, layout = "stack") {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const typed = new FormData(/** @type {HTMLFormElement} */ (event.target));
    send(/** @type {Record<string, string>} */ (Object.fromEntries(typed)));
  };
  return html`<form class=${layout} @submit=${submit}>${fields}
    <button class="button ${layout === "stack" ? "primary" : ""}">${label}</button></form>`;
}

export const SIDES = /** @type {{ value: scene.Card["side"], label: string }[]} */ ([
  { value: "party", label: "Party" },
  { value: "opposition", label: "Opposition" },
]);

// The log's entries, day by day, and the editing of one.

import { html, nothing } from "lit-html";
import { Request } from "../../core/request.js";
import { headingOf } from "../../core/words.js";
import { toastSaved } from "../../storage/safety.js";
import { update } from "../../storage/store.js";
import { textField } from "../../ui/controls.js";
import { alert, dialog } from "../../ui/notices.js";
import { markOf } from "./log-search.js";
import { removeWithUndo } from "./removing.js";

/** @typedef {import("#contract").saves.LogEntry} Entry */

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** @param {Entry[]} entries */
export function entriesView(entries) {
  /** @type {Map<string, Entry[]>} */
  const days = new Map();
  for (const entry of entries) {
    const day = DAY.format(entry.time);
    days.set(day, [...(days.get(day) ?? []), entry]);
  }
  return [...days].map(
    ([day, rolls]) => html`<h2 class="label log-day">${day}</h2>
      <ol class="card log">${rolls.map(entryView)}</ol>`,
  );
}

/** @param {Entry} entry */
function entryView(entry) {
  const { time, who, verdict, summary, tone, how, link } = entry;
  const [heading, mark] = [headingOf(entry), markOf(entry)];
  // A roll of a batch takes its label from the batch, so its summary has only the name.
  const lead = [heading, who].map((name) => `${name} — `).find((each) => summary.startsWith(each));
  const rest = summary.slice(lead?.length).replace(`: ${verdict}.`, "");
  return html`<li class=${how === "opened" ? "log-opened" : ""}><a href=${link}>
    <span class="log-top">
      <b class="log-verdict tone-${tone.replace(/\W/g, "")}">${verdict}</b>
      ${mark ? html`<span class="badge">${mark}</span>` : nothing}
      <time datetime=${new Date(time).toISOString()}>${CLOCK.format(time)}</time>
    </span>
    <span class="log-words">${heading ? html`<b>${heading}</b> · ` : nothing}${rest}</span></a>
    <button class="button quiet" aria-label="Edit ${heading || verdict}" @click=${() => edit(entry)}>Edit</button>
  </li>`;
}

/** @param {Entry} entry */
function edit(entry) {
  const [names, request] = [{ who: entry.who, label: entry.label }, new Request()];
  /** @param {Event} event */
  const save = (event) => {
    event.preventDefault();
    request.run(async (ask) => {
      const { who, label, summary, link } = await ask("saves.renamed", { entry, ...names });
      const saved = await update(
        "log",
        entry.id,
        (old) => old && { ...old, who, label, summary, link },
      );
      close();
      toastSaved(saved, "The entry is changed.");
    });
  };
  const remove = () => {
    close();
    removeWithUndo("log", entry);
  };
  /** @type {(name: "who" | "label", label: string) => unknown} */
  const field = (name, label) =>
    textField({
      label,
      value: names[name],
      invalid: request.problem?.field === name,
      onInput: (text) => (names[name] = text),
    });
  const { close } = dialog(
    "Edit this entry",
    () => html`<form class="stack" @submit=${save}>
      <p class="small muted">${entry.verdict}. Its dice stay as they fell.</p>
      ${field("who", "Who")}${field("label", "Label")}${alert(request.problem?.message)}
      <div class="actions"><button class="button primary" aria-busy=${request.busy}>Save</button>
        <button class="button" type="button" @click=${remove}>Delete</button></div></form>`,
  );
}

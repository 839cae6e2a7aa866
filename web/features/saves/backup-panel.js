// Backing up, importing, and the records that were set aside.

import { html, nothing } from "lit-html";
import { problemFrom } from "../../core/problems.js";
import { counted, today } from "../../core/words.js";
import { campaigns, play } from "../../storage/campaigns.js";
import { recall, remember } from "../../storage/local.js";
import { toastSaved } from "../../storage/safety.js";
import { list } from "../../storage/store.js";
import { choices, fold } from "../../ui/controls.js";
import { download } from "../../ui/device.js";
import { alert, toast } from "../../ui/notices.js";
import { applyImport, backupText, previewImport, usualChoice } from "./backup.js";
import { removeWithUndo } from "./removing.js";

/** @typedef {import("./backup.js").Preview} Preview */
/** @typedef {import("./backup.js").Choice} Choice */

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const MOST_SHOWN = 50;
/** No backup is this large, and reading such a file as text can end the tab. */
const HOPELESS_BYTES = 250_000_000;

/** A number that changes when anything does that would be a pity to lose. */
function workSoFar() {
  const work = [list("characters"), list("favourites"), list("campaigns"), list("seals")].flat();
  let hash = 0;
  for (const letter of work.map((record) => JSON.stringify(record)).join("")) {
    hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  }
  return hash;
}

/** @param {() => void} redraw */
export function backupPanel(redraw) {
  let isProtected = false;
  let problem = "";
  let reading = false;
  /** @type {{ name: string, preview: Preview, chosen: Choice[] } | undefined} */
  let offer;
  let request = new AbortController();

  navigator.storage?.persisted?.().then((granted) => {
    isProtected = granted;
    redraw();
  }, console.info);

  const backUp = async () => {
    download(`sixfold-${today()}.json`, "application/json", await backupText());
    remember("backup", { time: Date.now(), work: workSoFar() });
    redraw();
  };

  const cancel = () => {
    request.abort();
    [offer, problem, reading] = [undefined, "", false];
    redraw();
  };

  /** @param {Event} event */
  const readFile = async (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    if (!file) return;
    cancel();
    request = new AbortController();
    const { signal } = request;
    reading = file.size <= HOPELESS_BYTES;
    problem = reading ? "" : "The file is far too large to be a backup. Nothing was imported.";
    redraw();
    try {
      const preview = reading && (await previewImport(await file.text(), signal));
      if (preview) offer = { name: file.name, preview, chosen: preview.conflicts.map(usualChoice) };
    } catch (error) {
      if (signal.aborted) return;
      problem = (await problemFrom(error)).message;
    }
    input.value = "";
    reading = false;
    redraw();
    document.getElementById("import-preview")?.focus();
  };

  const confirm = async () => {
    if (!offer) return;
    const { preview, chosen } = offer;
    const wasEmpty = !workSoFar();
    cancel();
    toast("Importing…");
    const { saved, overtaken } = await applyImport(preview, chosen);
    const first =
      wasEmpty && campaigns().find(({ id }) => id === preview.add.characters[0]?.campaign);
    if (first) play(first);
    if (wasEmpty) remember("backup", { work: workSoFar() });
    if (overtaken) {
      problem = `Another tab changed ${counted(overtaken, "record")} after the preview, and its
        changes were kept. Import the file again to choose.`;
    }
    toastSaved(saved, "Imported.");
    redraw();
  };

  return {
    leave: () => request.abort(),

    /** A backup is worth suggesting when there is new work that the browser is free to clear. */
    reminder() {
      const last = recall("backup");
      const work = workSoFar();
      const isRecent = Date.now() - last?.time < WEEK_MS;
      if (!work || work === last?.work || (isProtected && isRecent)) return nothing;
      const risk = isProtected
        ? "Only this browser has"
        : "A browser can clear its storage, and with it";
      return html`<div class="notice banner reminder"><p>${risk} your latest changes.</p>
        <button class="button" @click=${backUp}>Back up now</button></div>`;
    },

    view() {
      const last = new Date(recall("backup")?.time);
      const when = last.getTime() && last.toLocaleDateString(undefined, { dateStyle: "medium" });
      /** @param {Event} event */
      const browse = (event) =>
        /** @type {HTMLElement} */ (event.target).parentElement?.querySelector("input")?.click();
      return html`<section class="card stack" id="backup"><h2>Backup</h2>
          <p class="small muted">All of this is kept in this browser only. One file holds every campaign,
            the log and the secrets of your sealed rolls, so keep it to yourself.
            ${when ? `Last backup: ${when}.` : nothing}</p>
          <div class="actions">
            <button class="button" @click=${backUp}>Back up everything</button>
            <button class="button" @click=${browse}>Import a backup</button>
            <input type="file" accept=".json,application/json" hidden @change=${readFile}>
          </div>
          ${reading ? html`<p role="status">Reading the file…</p>` : nothing}
          ${alert(problem)}
          ${offer ? previewView(offer, confirm, cancel) : nothing}
        </section>
        ${setAsideView()}`;
    },
  };
}

/**
 * @param {{ name: string, preview: Preview, chosen: Choice[] }} offer
 * @param {() => void} confirm
 * @param {() => void} cancel
 */
function previewView({ name, preview, chosen }, confirm, cancel) {
  const { lines, known, conflicts, damaged } = preview;
  const hasNews = lines.length + conflicts.length + damaged.length > 0;
  const questions = conflicts.slice(0, MOST_SHOWN).map(({ title, copy }, at) =>
    choices({
      label: `${at + 1}. ${title} differs in the file`,
      value: chosen[at],
      options: /** @type {{ value: Choice, label: string }[]} */ ([
        ...(copy ? [{ value: "both", label: "Keep both" }] : []),
        { value: "mine", label: "Keep mine" },
        { value: "theirs", label: "Use the file's" },
      ]),
      onChange(choice) {
        chosen[at] = choice;
      },
    }),
  );
  const unasked = conflicts.length - questions.length;
  const notes = [
    unasked && `${counted(unasked, "more record")} differ, and yours will not be replaced.`,
    known && `Already here: ${counted(known, "record")}.`,
    damaged.length && `Damaged, and to be set aside: ${counted(damaged.length, "record")}.`,
  ];
  return html`<div class="import-preview stack" id="import-preview" tabindex="-1" role="group"
      aria-label="What the import would do">
    <h3>${name} ${lines.length ? "will add" : "adds nothing new"}</h3>
    ${lines.length ? html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>` : nothing}
    ${questions}
    ${notes.filter(Boolean).map((note) => html`<p class="small">${note}</p>`)}
    <div class="actions">
      ${hasNews ? html`<button class="button primary" @click=${confirm}>Import</button>` : nothing}
      <button class="button" @click=${cancel}>${hasNews ? "Cancel" : "Close"}</button>
    </div></div>`;
}

function setAsideView() {
  const records = list("set_aside");
  if (!records.length) return nothing;
  const save = () =>
    download(`sixfold-set-aside-${today()}.json`, "application/json", JSON.stringify(records));
  const rows = records.slice(0, MOST_SHOWN).map(
    (record) => html`<li><div><b>From ${record.kind}</b> <span class="muted">${record.reason}</span>
        <code>${record.text.slice(0, 120)}</code></div>
      <button class="button" @click=${() => removeWithUndo("set_aside", record)}>Delete</button></li>`,
  );
  const body = html`<p class="small muted">These are damaged, so they are not used. They are kept as
      they were found, and every backup holds them.</p>
    <ul class="kept small">${rows}</ul>
    <button class="button" @click=${save}>Export what is set aside</button>`;
  return fold("Set aside", body, { badge: counted(records.length, "damaged record") });
}

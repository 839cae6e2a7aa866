// The workshop: a game's controls and its file, in step, beside its odds.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { Request } from "../../core/request.js";
import { navigate } from "../../core/router.js";
import { draw, drawn, observed } from "../../core/view.js";
import controls from "../../generated/games.json";
import { storageFault } from "../../storage/store.js";
import { choices, fold, textOf } from "../../ui/controls.js";
import { download } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import { alert } from "../../ui/notices.js";
import { showShareSheet } from "../../ui/share-sheet.js";
import { centreSweep, glance, studyView } from "./chances.js";
import { draft } from "./draft.js";
import { formView } from "./form.js";
import { labLink } from "./shared.js";
import { shelfView } from "./shelf.js";

const PANES = ["Controls", "File", "Odds"].map((value) => ({ value, label: value }));
const bench = observed({ pane: "Controls" });

/** @param {HTMLElement} root */
export function mount(root) {
  const stop = draw(root, () => (draft.text === null ? shelfView() : benchView()), centreSweep);
  // The controls' library comes now, so that the first edit need not wait for it.
  new Request().run((ask) => ask("games.edit", { text: "", edits: [] }));
  return {
    show: () => draft.read(),
    leave() {
      stop();
      draft.save();
    },
  };
}

function benchView() {
  const { view, form, editing, reading } = draft;
  const remarks = [...(view?.notes ?? []), ...(view?.mistake ? [] : draft.remarks)];
  const notices = remarks.map((remark) => html`<p class="notice small">${remark}</p>`);
  const fields = form
    ? html`<fieldset class="stack" ?disabled=${!view?.form}>${formView(form, notices)}</fieldset>`
    : html`<p class="muted">${view ? "The controls come once the file can be read." : "Waiting for the rules…"}</p>`;
  return html`<h1 class="unseen">Workshop</h1>${toolbar()}
    <div class="bench" data-pane=${bench.pane}>
      <section class="card glance" aria-label="Chances" aria-busy=${draft.busy}>${glance()}${mistakeView()}
        ${alert(editing.problem?.message, reading.problem?.message)}</section>
      ${choices({ label: "Show", hideLabel: true, layout: "panes", value: bench.pane, options: PANES, onChange: (pane) => Object.assign(bench, { pane }) })}
      <div class="bench-edit stack">
        ${bench.pane === "File" ? fileView(notices) : fields}
      </div>
      <div class="bench-study stack">${studyView()}</div>
    </div>`;
}

function savingStatus() {
  if (!draft.id) return "Changes are saved as you go";
  if (storageFault()) return "Cannot save here";
  return draft.isDeleted ? "Deleted. A change saves it again" : "Saved on this device";
}

function toolbar() {
  /** @param {(link: string) => unknown} use */
  const withLink = (use) => async () => {
    const link = await draft.link();
    if (link) use(link);
  };
  return html`<div class="bench-bar">
    <button class="button quiet" @click=${() => draft.close()}>All games</button>
    <span class="small muted" role="status">${savingStatus()}</span>
    <button class="button" ?disabled=${!draft.earlier.length} @click=${() => draft.undo()}>${icon("undo")}Undo</button>
    <button class="button" aria-haspopup="dialog" ?disabled=${!draft.view?.link} @click=${withLink(share)}>${icon("share")}Share</button>
    <button class="button primary" ?disabled=${!draft.view?.link} @click=${withLink(navigate)}>Play it</button>
  </div>`;
}

/** @param {string} link */
function share(link) {
  const file = { label: "Download the file", icon: "book", run: downloadFile };
  const lab = { label: "Study it in the lab", icon: "chart", run: () => navigate(labLink(link)) };
  showShareSheet({ link, text: draft.form?.name, ways: () => [file, lab] });
}

function downloadFile() {
  const name = draft.form?.name
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");
  download(`${name ?? "game"}.toml`, "application/toml", draft.text ?? "");
}

function mistakeView() {
  const { message, line } = draft.view?.mistake ?? {};
  const button = html`<button class="button" @click=${() => showLine(line ?? 1)}>Show line ${line}</button>`;
  return alert(message && html`<span>${message}</span> ${line ? button : nothing}`);
}

/** @param {number} line from 1 */
async function showLine(line) {
  bench.pane = "File";
  await drawn();
  const area = /** @type {HTMLTextAreaElement} */ (document.querySelector(".game-file textarea"));
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
  area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  area.focus({ preventScroll: true });
  document.querySelector(".game-file mark")?.scrollIntoView({ block: "center" });
}

/**
 * The lines behind the text give it its height, its numbers and the mark of a mistake.
 * @param {unknown} notices
 */
function fileView(notices) {
  const text = draft.text ?? "";
  const wrong = draft.view?.mistake?.line;
  const lines = text
    .split("\n")
    .map((line, at) =>
      at + 1 === wrong ? html`<mark>${line}</mark>` : html`<span>${line}</span>`,
    );
  return html`<div class="game-file"><div aria-hidden="true">${lines}</div>
      <textarea aria-label="The game's file" autocapitalize="none" autocorrect="off" spellcheck="false"
        aria-invalid=${draft.view?.mistake ? "true" : nothing} .value=${live(text)}
        @input=${(/** @type {Event} */ event) => draft.type(textOf(event))}></textarea></div>
    ${notices}
    <div class="actions"><button class="button" @click=${downloadFile}>Download the file</button></div>
    ${fold(
      "What a file can say",
      controls.help.map(
        ([code, meaning]) => html`<p class="small"><code>${code}</code> ${meaning}</p>`,
      ),
    )}`;
}

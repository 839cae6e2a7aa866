// The log of rolls: to search, export and clear.

import { html, nothing, render } from "lit-html";
import { problemFrom } from "../../core/problems.js";
import { fullUrl } from "../../core/router.js";
import { counted, today } from "../../core/words.js";
import { call } from "../../engine/engine.js";
import { campaign, campaigns, inCampaign } from "../../storage/campaigns.js";
import { readLog } from "../../storage/log.js";
import { toastSaved } from "../../storage/safety.js";
import { adding, onChange, removing, write } from "../../storage/store.js";
import { picker, textField } from "../../ui/controls.js";
import { adoptStyles, download } from "../../ui/device.js";
import { alert } from "../../ui/notices.js";
import styles from "./log.css";
import { entriesView, matching } from "./log-entries.js";

/** @typedef {import("../../storage/records.js").Entry} Entry */

adoptStyles(styles);

const PAGE = 50;
const EXPORTS = [
  { op: "saves.markdown", name: "Markdown", ending: "md", type: "text/markdown" },
  { op: "saves.csv", name: "CSV", ending: "csv", type: "text/csv" },
];
const SOURCES = [
  { value: "all", label: "Rolls and links" },
  { value: "own", label: "Made here" },
  { value: "opened", label: "Opened links" },
];

/** @type {Entry[]} What has been cleared since the page opened, so that it can be put back. */
let cleared = [];
/** The search outlasts a visit to one of its rolls. */
const filter = { words: "", source: "all", everyCampaign: false };

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {Entry[] | undefined} */
  let entries;
  /** @type {Entry[]} */
  let found = [];
  let isWhole = false;
  let shown = PAGE;
  let problem = "";
  let exporting = "";

  const redraw = () => void render(view(), root);

  /** @param {Partial<typeof filter>} [patch] */
  const search = (patch) => {
    Object.assign(filter, patch);
    if (patch) shown = PAGE;
    const [belongs, matches] = [inCampaign(), matching(filter.words)];
    found = (entries ?? []).filter(
      (entry) =>
        (filter.everyCampaign || belongs(entry)) &&
        (filter.source === "all" || (filter.source === "opened") === (entry.how === "opened")) &&
        matches(entry),
    );
    redraw();
  };

  const reload = async () => {
    entries = await readLog();
    isWhole = true;
    search();
  };

  // Only what this tab lists is cleared, so a roll that another tab has just made stays.
  const clear = () => {
    const going = new Set(found);
    cleared = [...cleared, ...going];
    entries = entries?.filter((entry) => !going.has(entry));
    search();
    document.getElementById("undo-clear")?.focus();
    write([...going].map((entry) => removing("log", entry)));
  };

  const undo = async () => {
    const restoring = write(cleared.map((entry) => adding("log", entry)));
    cleared = [];
    redraw();
    root.focus();
    toastSaved(await restoring, "The rolls are back.");
  };

  /** @param {typeof EXPORTS[number]} format */
  const save = async ({ op, name, ending, type }) => {
    if (exporting) return;
    const all = campaigns();
    const rows = found.map(({ faces, draw, device, id, ...entry }) => ({
      ...entry,
      campaign: (all.find((one) => one.id === entry.campaign) ?? all[0]).name,
      offset: -Math.round(new Date(entry.time).getTimezoneOffset()),
    }));
    [exporting, problem] = [name, ""];
    redraw();
    try {
      const text = await call(op, { entries: rows.reverse(), site: fullUrl("") });
      download(`sixfold-log-${today()}.${ending}`, type, text);
    } catch (error) {
      problem = (await problemFrom(error)).message;
    }
    exporting = "";
    redraw();
  };

  const showMore = () => {
    const first = shown;
    shown += 4 * PAGE;
    redraw();
    root.querySelectorAll("a")[first]?.focus();
  };

  const filters = () => html`${textField({
    label: "Search the log",
    hideLabel: true,
    placeholder: "Search by name, label or verdict",
    value: filter.words,
    exact: true,
    onInput: (words) => search({ words }),
  })}
    <div class="pair">${picker({
      label: "Campaign",
      hideLabel: true,
      value: filter.everyCampaign,
      options: [
        { value: false, label: campaign().name },
        { value: true, label: "Every campaign" },
      ],
      onChange: (everyCampaign) => search({ everyCampaign }),
    })}${picker({
      label: "Show",
      hideLabel: true,
      value: filter.source,
      options: SOURCES,
      onChange: (source) => search({ source }),
    })}</div>`;

  const actions = () => html`<div class="actions">
    ${EXPORTS.map(
      (
        format,
      ) => html`<button class="button" aria-label="Export ${format.name}" ?disabled=${!isWhole}
        @click=${() => save(format)}>${exporting === format.name ? "Exporting…" : `↓ ${format.name}`}</button>`,
    )}
    <button class="button" ?disabled=${!isWhole} @click=${clear}>
      Clear ${isWhole ? counted(found.length, "roll") : "the rolls"}</button></div>`;

  const undoing = () => html`<div class="notice banner">
    <p>${counted(cleared.length, "roll")} cleared. You can undo until this page is closed or reloaded.</p>
    <button class="button" id="undo-clear" @click=${undo}>Undo</button></div>`;

  const empty = html`<p class="card muted">No rolls yet. Each roll you make or open is listed here,
    with its link. <a href="#/pool">Roll some dice</a></p>`;

  const tally = () => {
    if (!entries || !isWhole) return "Reading…";
    const whole = counted(entries.length, "roll");
    return found.length === entries.length
      ? whole
      : `${found.length.toLocaleString("en")} of ${whole}`;
  };

  const view = () => html`<div class="narrow stack">
    <div class="log-head"><h1>Log</h1><p class="muted" role="status">${tally()}</p></div>
    ${cleared.length ? undoing() : nothing}
    ${entries?.length ? filters() : entries && empty}
    ${found.length ? actions() : nothing}
    ${alert(problem)}
    ${entriesView(found.slice(0, shown))}
    ${found.length > shown ? html`<button class="button" @click=${showMore}>Show more</button>` : nothing}
  </div>`;

  const stop = onChange((kinds) => (kinds.includes("log") ? reload() : search()));
  return {
    async show() {
      redraw();
      const latest = await readLog(PAGE);
      entries ??= latest;
      search();
      // Reading a long log holds up the page, so the latest rolls are painted first.
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      await reload();
    },
    leave: stop,
  };
}

// The log of rolls: to search, export and clear.

import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { Request } from "../../core/request.js";
import { fullUrl } from "../../core/router.js";
import { draw, drawn, observed } from "../../core/view.js";
import { counted, today } from "../../core/words.js";
import { campaign, campaignOf, inCampaign } from "../../storage/campaigns.js";
import { readLog } from "../../storage/log.js";
import { toastSaved } from "../../storage/safety.js";
import { adding, onChange, removing, write } from "../../storage/store.js";
import { picker, textField, textOf } from "../../ui/controls.js";
import { adoptStyles, download } from "../../ui/device.js";
import { alert } from "../../ui/notices.js";
import styles from "./log.css";
import { entriesView } from "./log-entries.js";
import { evenings, matching } from "./log-search.js";

/** @typedef {import("#contract").saves.LogEntry} Entry */

adoptStyles(styles);

const PAGE = 50;
const MINUTE_MS = 60_000;
const EVENINGS_LISTED = 30;
const EVENING = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const EXPORTS = /** @type {const} */ ([
  { request: "saves.markdown", name: "Markdown", ending: "md", type: "text/markdown" },
  { request: "saves.csv", name: "CSV", ending: "csv", type: "text/csv" },
]);
const SOURCES = [
  { value: "all", label: "Rolls and links" },
  { value: "own", label: "Made here" },
  { value: "opened", label: "Opened links" },
];

/** These outlast a visit to one of the rolls. `from` and `to` are local times, to the minute. */
const filter = observed({ words: "", source: "all", everyCampaign: false, from: "", to: "" });
const undoable = observed({ cleared: /** @type {Entry[]} */ ([]) });

/** @type {(time: number) => number} Minutes ahead of UTC. */
const offsetAt = (time) => -Math.round(new Date(time).getTimezoneOffset());

/** @type {(time: number) => string} As a date-and-time field holds it. */
const localTime = (time) => new Date(time + offsetAt(time) * MINUTE_MS).toISOString().slice(0, 16);

/** @param {HTMLElement} root */
export function mount(root) {
  const state = observed({
    entries: /** @type {Entry[] | undefined} */ (undefined),
    isWhole: false,
    shown: PAGE,
  });
  const exporting = new Request();

  const ours = computed(() =>
    (state.entries ?? []).filter((entry) => filter.everyCampaign || inCampaign(entry)),
  );
  const sittings = computed(() => evenings(ours.value).slice(0, EVENINGS_LISTED));
  const found = computed(() => {
    const { source, words } = filter;
    const [from, to] = [Date.parse(filter.from), Date.parse(filter.to) + MINUTE_MS];
    const narrowed = ours.value.filter(
      ({ time, how }) =>
        !(time < from || time >= to) &&
        (source === "all" || (source === "opened") === (how === "opened")),
    );
    return matching(narrowed, words);
  });

  /** @param {Partial<typeof filter>} patch */
  const search = (patch) => {
    Object.assign(filter, patch);
    state.shown = PAGE;
  };

  const reload = async () => Object.assign(state, { entries: await readLog(), isWhole: true });

  // Only what this tab lists is cleared, so a roll that another tab has just made stays.
  const clear = async () => {
    const going = new Set(found.value);
    undoable.cleared = [...undoable.cleared, ...going];
    state.entries = state.entries?.filter((entry) => !going.has(entry));
    write([...going].map((entry) => removing("log", entry)));
    await drawn();
    document.getElementById("undo-clear")?.focus();
  };

  const undo = async () => {
    const restoring = write(undoable.cleared.map((entry) => adding("log", entry)));
    undoable.cleared = [];
    root.focus();
    toastSaved(await restoring, "The rolls are back.");
  };

  /** @param {typeof EXPORTS[number]} format */
  const save = ({ request, ending, type }) =>
    exporting.run(async (ask) => {
      const rows = found.value.map(({ faces, draw, device, id, ...entry }) => ({
        ...entry,
        campaign: campaignOf(entry).name,
        offset: offsetAt(entry.time),
      }));
      const text = await ask(request, { entries: rows.reverse(), site: fullUrl("") });
      download(`sixfold-log-${today()}.${ending}`, type, text);
    });

  const showMore = async () => {
    const first = state.shown;
    state.shown += 4 * PAGE;
    await drawn();
    root.querySelectorAll("a")[first]?.focus();
  };

  /** @type {(name: "from" | "to", label: string) => unknown} */
  const timeField = (name, label) => html`<label class="field"><span class="label">${label}</span>
    <input type="datetime-local" .value=${filter[name]}
      @change=${(/** @type {Event} */ event) => search({ [name]: textOf(event) })}></label>`;

  const when = () => {
    const spans = sittings.value.map(({ from, to, count }) => ({
      value: `${localTime(from)}/${localTime(to)}`,
      label: `${EVENING.formatRange(from, to)} · ${counted(count, "roll")}`,
    }));
    const value = `${filter.from}/${filter.to}`;
    const options = [{ value: "/", label: "Any time" }, ...spans];
    if (!options.some((option) => option.value === value))
      options.push({ value, label: "The times below" });
    /** @param {string} span */
    const onChange = (span) => search({ from: span.split("/")[0], to: span.split("/")[1] });
    return html`${picker({ label: "Evening", hideLabel: true, value, options, onChange })}
      ${value === "/" ? nothing : html`<div class="log-times">${timeField("from", "From")}${timeField("to", "To")}</div>`}`;
  };

  const filters = () => html`${textField({
    label: "Search the log",
    hideLabel: true,
    placeholder: "Name, label or verdict",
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
    })}</div>${when()}`;

  const actions = () => {
    const exports = EXPORTS.map(
      (format) => html`<button class="button" aria-label="Export ${format.name}"
        ?disabled=${!state.isWhole} @click=${() => save(format)}>↓ ${format.name}</button>`,
    );
    return html`<div class="actions" aria-busy=${exporting.busy}>${exports}
      <button class="button" ?disabled=${!state.isWhole} @click=${clear}>
        Clear ${state.isWhole ? counted(found.value.length, "roll") : "the rolls"}</button></div>`;
  };

  const undoing = () => html`<div class="notice banner">
    <p>${counted(undoable.cleared.length, "roll")} cleared. You can undo until this page is closed or reloaded.</p>
    <button class="button" id="undo-clear" @click=${undo}>Undo</button></div>`;

  const empty = html`<p class="card muted">No rolls yet. Each roll you make or open is listed here,
    with its link. <a href="#/pool">Roll some dice</a></p>`;

  const tally = () => {
    if (exporting.busy) return "Exporting…";
    if (!state.entries || !state.isWhole) return "Reading…";
    const [some, all] = [found.value.length, state.entries.length];
    return `${some === all ? "" : `${some.toLocaleString("en")} of `}${counted(all, "roll")}`;
  };

  const view = () => html`<div class="narrow stack">
    <div class="log-head"><h1>Log</h1><p class="muted" role="status">${tally()}</p></div>
    ${undoable.cleared.length ? undoing() : nothing}
    ${state.entries?.length ? filters() : state.entries && empty}
    ${found.value.length ? actions() : nothing}
    ${alert(exporting.problem?.message)}
    ${entriesView(found.value.slice(0, state.shown))}
    ${found.value.length > state.shown ? html`<button class="button" @click=${showMore}>Show more</button>` : nothing}
  </div>`;

  const stops = [draw(root, view), onChange((kinds) => kinds.includes("log") && reload())];
  return {
    async show() {
      const latest = await readLog(PAGE);
      state.entries ??= latest;
      // Reading a long log holds up the page, so the latest rolls are painted first.
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      await reload();
    },
    leave() {
      for (const stop of stops) stop();
    },
  };
}

// The log's entries, day by day, and what a search finds among them.

import { html, nothing } from "lit-html";
import { headingOf } from "../../core/words.js";

/** @typedef {import("../../storage/records.js").Entry} Entry */

/** @type {Record<string, string>} A plain roll needs no mark. */
const MARKS = {
  entered: "Real dice",
  typed: "Typed seed",
  adjusted: "Adjusted",
  opened: "Opened link",
  asked: "Asked",
  sealed: "Sealed",
};
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** @type {(text: string) => string} Without capitals or accents, and with a plain minus. */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("−", "-")
    .toLowerCase();

/** @type {WeakMap<Entry, string>} */
const searchable = new WeakMap();

/**
 * @param {string} query
 * @returns {(entry: Entry) => boolean} whether an entry holds every word of it
 */
export function matching(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  if (!words.length) return () => true;
  return (entry) => {
    const { who, label, summary, how, link } = entry;
    const seed = /[?&]seed=([^&]+)/.exec(link)?.[1];
    const text = searchable.get(entry) ?? folded([who, label, summary, MARKS[how], seed].join(" "));
    searchable.set(entry, text);
    return words.every((word) => text.includes(word));
  };
}

/** @param {Entry[]} entries */
export function entriesView(entries) {
  /** @type {Map<string, Entry[]>} */
  const days = new Map();
  for (const entry of entries) {
    const day = DAY.format(entry.time);
    days
      .set(day, days.get(day) ?? [])
      .get(day)
      ?.push(entry);
  }
  return [...days].map(
    ([day, rolls]) => html`<h2 class="label log-day">${day}</h2>
      <ol class="card log">${rolls.map(entryView)}</ol>`,
  );
}

/** @param {Entry} entry */
function entryView({ time, who, label, verdict, summary, tone, how, link }) {
  const heading = headingOf({ who, label });
  // A roll of a batch takes its label from the batch, so its summary has only the name.
  const lead = [heading, who].map((name) => `${name} — `).find((each) => summary.startsWith(each));
  const rest = summary.slice(lead?.length).replace(`: ${verdict}.`, "");
  return html`<li class=${how === "opened" ? "log-opened" : ""}><a href=${link}>
    <span class="log-top">
      <b class="log-verdict tone-${tone.replace(/\W/g, "")}">${verdict}</b>
      ${Object.hasOwn(MARKS, how) ? html`<span class="badge">${MARKS[how]}</span>` : nothing}
      <time datetime=${new Date(time).toISOString()}>${CLOCK.format(time)}</time>
    </span>
    <span class="log-words">${heading ? html`<b>${heading}</b> · ` : nothing}${rest}</span>
  </a></li>`;
}

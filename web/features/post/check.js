// Check links: replay every roll in a pasted thread, and flag what is amiss.

import { html, nothing, render } from "lit-html";
import { recall, remember } from "../../storage/local.js";
import { fold, textOf } from "../../ui/controls.js";
import { announce } from "../../ui/notices.js";
import { Errand } from "./errand.js";
import { keptSeals } from "./seals.js";
import { flagsView } from "./views.js";

/**
 * @typedef {{ number: number, link: string | null, summary: string, verdict: string | null,
 *   tone: string | null, source: string | null, stage: string | null,
 *   codes: { request: string, reply: string | null } | null,
 *   flags: import("./views.js").Flag[] }} Row
 * @typedef {{ summary: string, faults: number, cautions: number, links: Row[] }} Report
 */

/** A longer thread is kept only until the page is closed. */
const LONGEST_DRAFT = 50_000;
const ANCHOR = /<a\s[^<>]*?href="([^"]*#v\d+\/[^"]*)"[^<>]*>[^<]*/gi;
/** @type {Record<string, string>} */
const SOURCES = { seed: "Rolled", hand: "Entered by hand", asked: "Asked", sealed: "Sealed" };
/** @type {Record<string, string>} */
const STAGES = { request: "Request", reply: "Reply" };

let text = String(recall("thread") ?? "");
let onlyFlagged = false;

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {Report | null} */
  let report = null;
  const redraw = () => void render(view(), root);
  const errand = new Errand(redraw);

  function check() {
    report = null;
    errand.run(async (ask) => {
      report = await ask("post.check", { text, seals: await keptSeals() });
      announce(report?.summary ?? "");
    });
  }

  /** @param {string} entered */
  function change(entered) {
    text = entered;
    remember("thread", text.length > LONGEST_DRAFT ? undefined : text);
    report = null;
    errand.stop();
    redraw();
  }

  /** @param {ClipboardEvent} event */
  function pasted(event) {
    const box = /** @type {HTMLTextAreaElement} */ (event.target);
    event.preventDefault();
    box.setRangeText(
      withWholeLinks(event.clipboardData),
      box.selectionStart,
      box.selectionEnd,
      "end",
    );
    change(box.value);
    check();
  }

  function view() {
    const working = html`<p class="muted">Replaying the rolls…
      <progress aria-label="Replaying the rolls" .value=${errand.progress ?? 0}></progress></p>`;
    return html`<div class="narrow stack"><h1>Check links</h1>
      <label class="field"><span class="label">Paste one link or a whole thread, oldest post first</span>
        <textarea rows="6" spellcheck="false" autocapitalize="none" .value=${text} @paste=${pasted}
          @input=${(/** @type {Event} */ event) => change(textOf(event))}></textarea></label>
      <div class="actions">
        <button class="button primary" @click=${check}>Check</button>
        <button class="button" @click=${() => change(errand.busy ? text : "")}>${errand.busy ? "Stop" : "Clear"}</button>
      </div>
      ${errand.alert()}${errand.busy ? working : nothing}${report ? reportView(report, redraw) : nothing}
      ${fold("What this can tell", LIMITS, { open: !report })}
    </div>`;
  }

  return { show: () => (text ? check() : redraw()), leave: () => errand.stop() };
}

const LIMITS = html`<p class="small">Each link is replayed on this device, so you can compare what it
    really rolled with what its post says. Reused seeds, dice entered by hand, changed requests and
    broken seals are flagged.</p>
  <p class="small">It cannot tell who posted a link, whether a post was edited, or whether an ordinary
    roll was the first try. For that last, <a href="#/ask">ask for the roll</a> or
    <a href="#/seal">seal it</a>.</p>`;

/**
 * Forums shorten a link's text or hide it behind words, but the copied HTML still has its address.
 * @param {DataTransfer | null} clipboard
 */
function withWholeLinks(clipboard) {
  const plain = clipboard?.getData("text/plain") ?? "";
  const markup = clipboard?.getData("text/html") ?? "";
  const hidden = [...markup.matchAll(ANCHOR)].some(
    ([, address]) => !plain.includes(address.replaceAll("&amp;", "&")),
  );
  if (!hidden) return plain;
  return markup
    .replace(ANCHOR, " $1 ")
    .replace(/<(br|\/p|\/div|\/li)\b[^<>]*>/gi, "\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(nbsp|lt|gt|quot);/g, " ")
    .replaceAll("&amp;", "&");
}

/**
 * @param {Report} report
 * @param {() => void} redraw
 */
function reportView({ summary, faults, cautions, links }, redraw) {
  const tone = faults ? "fumble" : cautions ? "critical" : "success";
  const flagged = links.filter(({ flags }) => flags.some(({ level }) => level !== "note"));
  const canNarrow = flagged.length > 0 && flagged.length < links.length;
  const toggle = () => {
    onlyFlagged = !onlyFlagged;
    redraw();
  };
  const narrow = html`<label class="tick">
    <input type="checkbox" .checked=${onlyFlagged} @change=${toggle}>Show only the flagged links</label>`;
  return html`<h2 class="tone-${tone}">${summary}</h2>${canNarrow ? narrow : nothing}
    <ol class="plain-list report">${(canNarrow && onlyFlagged ? flagged : links).map(rowView)}</ol>`;
}

/** @param {Row} row */
function rowView({ number, link, summary, verdict, tone, source, stage, codes, flags }) {
  const open = html`<a class="button" href=${link} aria-label="Open link ${number}">Open</a>`;
  const reply = codes?.reply ? html`, reply <code>${codes.reply}</code>` : nothing;
  return html`<li class="card stack">
    <div class="report-head"><h3>${number}. <span class="tone-${tone ?? "plain"}">${verdict ?? STAGES[stage ?? ""] ?? "No dice"}</span></h3>
      ${source ? html`<span class="badge">${SOURCES[source]}</span>` : nothing}${link ? open : nothing}</div>
    <p class="small">${summary}</p>
    ${codes ? html`<p class="small muted">Request <code>${codes.request}</code>${reply}</p>` : nothing}
    ${flagsView(flags)}
  </li>`;
}

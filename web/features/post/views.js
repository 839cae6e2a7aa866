// Pieces that the play-by-post screens share.

import { html, nothing } from "lit-html";
import { headingOf } from "../../core/words.js";
import { fold } from "../../ui/controls.js";
import { handsView } from "../../ui/dice.js";
import { resultView, stepsView } from "../../ui/result.js";
import "./styles.js";

/** @typedef {import("../../ui/result.js").Result} Result */
/** @typedef {{ code: string, level: "fault" | "caution" | "note", text: string }} Flag */

const FLAG_CLASSES = { fault: "alert", caution: "notice", note: "muted small" };

/**
 * One roll or a batch of them, to go in a tray.
 * @param {Result} result
 * @param {string} origin how the dice came to show
 */
export function thrownView(result, origin) {
  const aside = html`<p class="origin">${origin}</p>`;
  if (!result.results) return html`<div class="thrown">${resultView(result, { aside })}</div>`;
  return html`<div class="thrown">
    <div class="verdict-row"><p class="verdict tone-${result.tone}">${result.verdict}</p>${aside}</div>
    <ol class="batch-results">${result.results.map(
      (/** @type {Result} */ row) => html`<li>
        <p><a href=${row.link}><bdi>${row.name}</bdi></a>
          <b class="tone-${row.tone}">${row.verdict}</b></p>
        ${handsView(row.hands.map((hand) => (row.hands.length > 1 ? hand : { ...hand, name: "", note: "" })))}
      </li>`,
    )}</ol>
    <p class="summary unseen">${result.summary}</p>
  </div>`;
}

/** What is to be rolled. @param {Result} result */
export function termsView(result) {
  const name = headingOf(result.setup);
  /** @param {Result} one */
  const terms = (one) =>
    [`${one.title}, ${one.setting}`, ...one.house_rules].join("; house rule: ");
  const rows = result.results?.map(
    (/** @type {Result} */ row) => html`<li><b><bdi>${row.name}</bdi></b>: ${terms(row)}</li>`,
  );
  return html`${name ? html`<h2><bdi>${name}</bdi></h2>` : nothing}
    ${rows ? html`<ol class="steps">${rows}</ol>` : html`<p class="terms">${terms(result)}</p>`}`;
}

/** @param {Result} result an asked or sealed roll that has its dice */
export function whyView(result) {
  const more = result.tracker?.onward ? "carry the task on" : "see its odds";
  return fold(
    "Why",
    html`${stepsView(result.steps)}
      <a class="button" href=${result.plain}>Open as an ordinary roll, to ${more}</a>`,
  );
}

/** @param {Flag[]} flags */
export function flagsView(flags) {
  return flags.map(({ level, text }) => html`<p class=${FLAG_CLASSES[level]}>${text}</p>`);
}

/**
 * @param {string} proves
 * @param {string} provesNot
 * @param {unknown} [how]
 */
export function proofView(proves, provesNot, how = nothing) {
  return html`<section class="card stack small">${how}
    <p><b class="tone-success">It proves</b> ${proves}</p>
    <p><b class="tone-fumble">It does not prove</b> ${provesNot}</p>
  </section>`;
}

/** How a GM begins, for a screen that was opened with no link. */
export function startView() {
  return html`<p>To start one as the GM, set a roll up on any dice screen and tap <b>Play by post</b>.</p>
    <div class="actions">
      <a class="button" href="#/pool">Set up a D6 pool roll</a>
      <a class="button" href="#/art">Set up a 2D6 roll</a>
    </div>`;
}

/** @param {string} link */
export const isBare = (link) => !/^#v1\//i.test(link);

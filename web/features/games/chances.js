// A draft's odds, beside those of the version that it started from.

import { html, nothing } from "lit-html";
import { picker } from "../../ui/controls.js";
import { draft } from "./draft.js";
import { inputControls } from "./shared.js";

/** @import { common, games } from "#contract" */

/** @type {(figures: common.Figure[], kind?: string) => unknown} */
function strip(figures, kind = "") {
  if (!figures.length) return nothing;
  const words = figures.map(({ label, percent }) => `${label} ${percent}`).join(", ");
  return html`<div class="strip ${kind}" role="img" aria-label="${kind ? "At the start: " : ""}${words}" title=${words}>${figures.map(
    ({ tone, share }) =>
      share ? html`<span class="tone-${tone}" .style=${`flex:${share}`}></span>` : nothing,
  )}</div>`;
}

/** @param {games.Chances} chances */
const strips = ({ now, before }) => html`${strip(now)}${strip(before, "before")}`;

/**
 * The same outcome in the original: by its name, or by its place if outcomes were only renamed.
 * @type {(chances: games.Chances, at: number) => unknown}
 */
function was({ now, before }, at) {
  if (!before.length) return nothing;
  const earlier =
    before.find(({ key }) => key === now[at].key) ??
    (before.length === now.length ? before[at] : null);
  if (earlier?.exact === now[at].exact) return nothing;
  return html`<small class="muted">${earlier ? `was ${earlier.percent}` : "new"}</small>`;
}

/** The line that stays in view while the controls are used. */
export function glance() {
  const chances = draft.view?.chances;
  if (draft.view?.mistake) return nothing;
  if (!chances?.now.length) {
    return html`<p class="small muted">${chances?.why ?? "The chances show here in a moment."}</p>`;
  }
  return html`<dl class="draft-figures">${chances.now.map(
    ({ label, tone, percent }, at) =>
      html`<div><dt><bdi>${label}</bdi></dt><dd><span class="tone-${tone}">${percent}</span> ${was(chances, at)}</dd></div>`,
  )}</dl>${strips(chances)}`;
}

export function studyView() {
  const { view, sweep, trial, studying } = draft;
  if (!view?.chances || !view.inputs.length) return nothing;
  const across = picker({
    label: "Chances across",
    value: sweep?.across ?? view.inputs[0].name,
    options: view.inputs.map(({ name, title }) => ({ value: name, label: title })),
    onChange: (name) => draft.sweepAcross(name),
  });
  const values = draft.reading.busy ? { ...view.settings, ...trial } : view.settings;
  return html`<section class="card stack" aria-label="Try it with"><h2>Try it with</h2>
      ${inputControls(view.inputs, values, (patch) => draft.tryWith(patch))}</section>
    <section class="card stack" aria-label="Across an input">${across}
      ${sweep ? sweepTable(sweep) : html`<p class="small muted">${studying.problem?.message ?? "Counting…"}</p>`}</section>`;
}

/** @param {games.Sweep} sweep */
function sweepTable({ title, rows, note }) {
  const outcomes = rows.find((row) => row.now.length)?.now ?? [];
  /** @param {games.SweepRow} row */
  const cells = (row) =>
    row.why
      ? html`<td colspan=${outcomes.length + 1}>${row.why}</td>`
      : html`<td class="strips">${strips(row)}</td>${row.now.map(({ percent }, at) => html`<td>${percent} ${was(row, at)}</td>`)}`;
  return html`<div class="sweep" tabindex="0" role="group" aria-label="Chances across ${title}"><table class="data">
      <thead><tr><th scope="col">${title}</th><th scope="col"><span class="unseen">Chart</span></th>
        ${outcomes.map(({ label, tone }) => html`<th scope="col" class="tone-${tone}">${label}</th>`)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr aria-current=${row.tried ? "true" : nothing}><th scope="row">${row.label}</th>${cells(row)}</tr>`)}</tbody>
    </table></div>
    <p class="small muted">${rows.some((row) => row.before.length) ? "The thin bar is the version that you started from." : nothing} ${note}</p>`;
}

/** @type {WeakSet<Element>} */
const centred = new WeakSet();

/** A long table starts at the setting that is being tried. */
export function centreSweep() {
  const row = document.querySelector(".sweep [aria-current]");
  const box = row?.closest(".sweep");
  if (!(row instanceof HTMLElement) || !box?.clientHeight || centred.has(row)) return;
  centred.add(row);
  box.scrollTop = row.offsetTop - box.clientHeight / 2;
}

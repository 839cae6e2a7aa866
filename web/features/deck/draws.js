// What the rule does: chances by turn before and after trimming, and a sample hand.

import { html, nothing } from "lit-html";
import { tapEndedASeed } from "../../core/typing.js";
import { call } from "../../engine/engine.js";
import { choices, picker, textField } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import { alert } from "../../ui/notices.js";
import { oddsTable } from "../../ui/odds.js";
import sheet from "./draws.css";

/** @import { Session } from "./session.js" */
/** @import { About, Result, Want } from "./types.js" */

adoptStyles(sheet);

/** A collection's other cards are left out of the lists, which would be too slow to draw. */
const MOST_OPTIONS = 500;
/** The turns whose chances are spelt out above the chart, counted from 0. */
const HEADLINE_TURNS = [0, 3];

/**
 * @param {Session} session
 * @param {Result} result
 * @param {About} about
 */
export function drawsView(session, result, about) {
  const { odds } = result;
  if (!odds) return nothing;
  return html`<section class="card stack" aria-labelledby="deck-draws">
      <h2 id="deck-draws">What the rule does</h2>
      <p>${result.variety}</p>
      ${wantsView(session, result, odds.want, about)}${chart(odds)}
      ${oddsTable({ headline: [], charts: odds.charts, notes: [] })}
    </section>
    ${handView(session, result)}`;
}

/**
 * @param {Session} session
 * @param {Result} result
 * @param {Want[]} wants
 * @param {About} about
 */
function wantsView(session, { cards }, wants, about) {
  /** @param {Want[]} next */
  const set = (next) =>
    session.change({
      want: next.map(({ name }) => name),
      copies: next.map(({ copies }) => copies),
    });
  /** @param {Want} want @param {Partial<Want>} patch */
  const amend = (want, patch) =>
    set(wants.map((each) => (each === want ? { ...want, ...patch } : each)));
  const names = cards
    .filter(({ drawn }) => drawn)
    .slice(0, MOST_OPTIONS)
    .map(({ name }) => name);
  const unused = names.filter((name) => !wants.some((want) => want.name === name));
  const { low, high } = about.copies;
  const counts = Array.from({ length: high - low + 1 }, (_, at) => low + at);
  const rows = wants.map(
    (want, at) => html`<div class="deck-want">
      ${picker({
        label: "At least",
        name: `At least this many of card ${at + 1}`,
        hideLabel: at > 0,
        value: want.copies,
        options: counts.map((value) => ({ value, label: String(value) })),
        onChange: (copies) => amend(want, { copies }),
      })}
      ${picker({
        label: "Card",
        name: `Card ${at + 1}`,
        hideLabel: at > 0,
        value: want.name,
        options: [want.name, ...unused]
          .sort((one, other) => one.localeCompare(other))
          .map((value) => ({ value, label: value })),
        onChange: (name) => amend(want, { name }),
      })}
      ${wants.length > 1 ? html`<button class="button quiet square" aria-label="Remove ${want.name}" @click=${() => set(wants.filter((each) => each !== want))}>${icon("close")}</button>` : nothing}
    </div>`,
  );
  /** @param {string} name @param {string} label @param {Record<string, string>} words */
  const either = (name, label, words) =>
    choices({
      label,
      hideLabel: true,
      value: session.values[name] ?? Object.keys(words)[0],
      options: Object.entries(words).map(([value, label]) => ({ value, label })),
      onChange: (value) => session.change({ [name]: value }),
    });
  return html`${rows}
    <button class="button" ?disabled=${!unused.length || wants.length >= about.mostWants}
      @click=${() => set([...wants, { name: unused[0], copies: low }])}>${icon("plus")}Add a card to the combination</button>
    ${wants.length > 1 ? either("need", "Cards needed", { all: "All of them", any: "Any of them" }) : nothing}
    ${either("start", "Who starts", { play: "On the play", draw: "On the draw" })}`;
}

/** @param {NonNullable<Result["odds"]>} odds */
function chart({ title, charts: [before, after] }) {
  const figures = HEADLINE_TURNS.map(
    (at) => html`<div class="figure"><dt>${before.bars[at].label}</dt>
      <dd><span class="muted">${before.bars[at].percent}</span> → ${after.bars[at].percent}</dd></div>`,
  );
  const bars = before.bars.map(
    (
      bar,
      at,
    ) => html`<div class="deck-turn" title="${bar.label}: ${bar.percent} → ${after.bars[at].percent}">
      <div class="deck-before" .style=${`height:${100 * bar.share}%`}></div>
      <div class="deck-after" .style=${`height:${100 * after.bars[at].share}%`}></div>
      <span>${at + 1}</span></div>`,
  );
  return html`<h3 class="deck-chart-title">${title}</h3>
    <dl class="figures deck-figures">${figures}</dl>
    <div role="img" aria-label="Chart. ${title}, by turn. Its figures are under Exact odds.">
      <div class="deck-chart">
        <div class="deck-axis"><span>100%</span><span>50%</span><span>0%</span></div>
        <div class="deck-turns">${bars}</div>
      </div>
      <p class="deck-legend"><span>By turn</span>
        <span><i class="deck-before"></i>${before.title}</span><span><i class="deck-after"></i>${after.title}</span></p>
    </div>
    <p class="small muted">Freed slots count as other cards. No mulligans.</p>`;
}

/**
 * @param {Session} session
 * @param {Result} result
 */
function handView(session, { hand }) {
  const { problem, values } = session;
  /** @param {string | null} seed */
  const deal = (seed) =>
    call("deck.league", { values: { seed } }).then(
      () => session.change({ seed }),
      (error) => session.fail(error),
    );
  const cards = hand?.map(
    ({ name, cut }) =>
      html`<li class=${cut ? "deck-cut" : ""}><bdi>${name}</bdi>${cut ? html`<span class="small">freed slot</span>` : nothing}</li>`,
  );
  return html`<section class="card stack" aria-labelledby="deck-hand">
    <h2 id="deck-hand">Sample hand</h2>
    <div class="pair">
      ${textField({ label: "Seed", name: "seed", value: values.seed, exact: true, onChange: (seed) => deal(seed || null) })}
      <button class="button primary" @click=${async () => tapEndedASeed() || deal(await call("deck.seed"))}>${icon("cards")}Deal a hand</button>
    </div>
    ${problem?.field === "seed" ? alert(problem.message) : nothing}
    <div aria-live="polite">${cards ? html`<ol class="deck-hand">${cards}</ol>` : nothing}</div>
  </section>`;
}

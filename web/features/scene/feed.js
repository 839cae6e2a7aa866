// The evening's rolls, newest first, and the calls that wait for an answer.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { repeat } from "lit-html/directives/repeat.js";
import { shareRoll } from "../../roll/additions.js";
import { handsView } from "../../ui/dice.js";
import { icon } from "../../ui/icons.js";
import { dialog } from "../../ui/notices.js";
import { compactResult, stepsView } from "../../ui/result.js";
import { badge, button } from "./parts.js";

/** @import { scene } from "#contract" */
/** @import { Result } from "../../ui/result.js" */
/** @import { Play } from "./parts.js" */
/** @import { Table } from "./table.js" */

/** @param {scene.View} view */
export const latestRoll = (view) =>
  view.feed.find(({ kind, undone }) => kind === "roll" && !undone);

/**
 * The latest roll as it lies in a tray.
 * @param {scene.View} view
 * @param {string} [said] a heading that stands beside it already
 * @param {unknown} [aside]
 */
export function latestView(view, said, aside) {
  const entry = latestRoll(view);
  if (!entry) return nothing;
  const isOne = entry.rows.length === 1;
  const rows = entry.rows.map(({ name, result, fault }) => {
    const {
      tone = "plain",
      verdict = fault || "Rolling…",
      hands = [],
      groups,
    } = /** @type {Partial<Result>} */ (result ?? {});
    return html`<div class="play-result">${isOne ? nothing : html`<bdi>${name}</bdi>`}
      <strong class="tone-${tone}">${verdict}</strong>${handsView(hands, { groups })}</div>`;
  });
  return keyed(
    `${entry.id} ${entry.open}`,
    html`<div class="play-latest"><div class="thrown ${isOne ? "one" : "several"}">
      <p><bdi>${entry.heading === said ? nothing : entry.heading}</bdi> ${badges(entry)}</p>${rows}</div>${aside}</div>`,
  );
}

/**
 * The latest roll's Why and offers, for where the feed is out of sight.
 * @param {Play} play
 */
export function latestActions({ table, view }) {
  const entry = latestRoll(view);
  if (!entry) return nothing;
  const open = () => {
    const { heading, rows } = entry;
    const told = rows.map(
      ({ result }) => result && html`<p>${result.summary}</p>${stepsView(result.steps)}`,
    );
    const toFeed = () => {
      close();
      document.querySelector(".play-feed")?.scrollIntoView();
    };
    const { close } = dialog(heading, html`${told}${button("Go to the feed", toFeed)}`);
  };
  const offers = entry.rows.length > 1 ? nothing : offersView(table, entry);
  return html`<div class="play-offers">${offers}${button("Why", open, { look: "quiet square" })}</div>`;
}

/** @param {scene.FeedEntry} entry */
const badges = ({ secret, revealed, undone, mark, by }) =>
  html`${badge(by, by)} ${badge("Secret", secret)} ${badge("Revealed", revealed)} ${badge("Undone", undone)}
    ${badge(mark?.label, mark, mark?.proof)}`;

/** @param {Play} play */
export function feedView({ table, view }) {
  const entries = repeat(
    view.feed,
    ({ id }) => id,
    (entry) => guard([table, JSON.stringify(entry)], () => entryView(table, entry)),
  );
  return html`<section class="play-feed" aria-label="Feed">
    <ol>${entries}</ol>
    ${view.has_earlier ? button("Earlier rolls", () => table.showEarlier(), { look: "quiet" }) : nothing}
  </section>`;
}

/** @type {(table: Table, entry: scene.FeedEntry) => unknown[]} What can still be done with a roll. */
function offersView(table, { id: of, rows, may_reveal: mayReveal }) {
  const offers = rows.flatMap(({ follow_ups: offers, name }) =>
    offers.map(({ label, value: about }) =>
      button(rows.length > 1 ? `${label}: ${name}` : label, () =>
        table.act({ do: "begin", kind: "follow", about }),
      ),
    ),
  );
  return mayReveal ? [...offers, button("Reveal", () => table.act({ do: "reveal", of }))] : offers;
}

/** @type {(table: Table, entry: scene.FeedEntry) => unknown} */
function entryView(table, entry) {
  const { id: of, rows, undone } = entry;
  const heading = html`<bdi>${entry.heading}</bdi> ${badges(entry)}`;
  const isOne = rows.length === 1 && rows[0].result;
  const undo = () => table.act({ do: "undo", of });
  const strike = entry.may_undo ? button(html`${icon("undo")}Undo this`, undo) : nothing;
  const offers = offersView(table, entry);
  const rowViews = rows.map(({ name, notes, result, fault, seals, colour }) => {
    const proof = html`${seals.map(({ label, value }) => html`<a class="button" href=${value}>${label}</a>`)}
      ${entry.mark ? html`<p class="muted small">${entry.mark.words}</p>` : nothing}`;
    const actions = html`${result && !entry.secret ? shareRoll(result) : nothing}${strike}${proof}`;
    const shown = result ?? {
      hands: [],
      verdict: fault ? "No result" : "Rolling…",
      tone: "plain",
      summary: fault,
    };
    const words = {
      heading: isOne ? heading : html`<bdi>${name}</bdi>`,
      note: fault || notes.join(" · "),
    };
    return html`<div class="play-row colour-${colour}">${compactResult(shown, { ...words, actions, struck: undone })}</div>`;
  });
  return html`<li class="play-entry ${entry.kind} ${entry.secret ? "secret" : ""} ${undone ? "undone" : ""}
      ${rows.length > 1 ? "several" : ""}">
    ${isOne ? nothing : html`<p>${heading}</p>`}${entry.kind === "line" && entry.may_undo ? button(icon("undo"), undo, { look: "quiet square", name: "Undo this line" }) : nothing}${rowViews}
    ${offers.length ? html`<div class="row">${offers}</div>` : nothing}
  </li>`;
}

/** @param {Play} play */
export function callsView({ table, view }) {
  return view.calls.map(({ id: of, heading, answers }) => {
    const rows = answers.map(({ who, name, verdict, tone, may_roll: mayRoll }) =>
      mayRoll
        ? button(`Roll for ${name}`, () => table.act({ do: "answer", of, who }), {
            look: view.is_gm ? "" : "primary",
          })
        : html`<span><bdi>${name}</bdi>: <b class="tone-${tone}">${verdict ?? "not yet"}</b></span>`,
    );
    const isWaiting = !view.is_gm && answers.some((answer) => answer.may_roll);
    const withdraw = () => table.act({ do: "remove", of });
    return html`<section class="card play-call ${isWaiting ? "waiting" : ""}" aria-label="The GM calls for a roll">
      <div class="play-line"><h2>Roll <bdi>${heading}</bdi></h2>
        ${view.is_gm ? button(icon("close"), withdraw, { look: "quiet square", name: "Withdraw the call" }) : nothing}</div>
      <div class="row">${rows}</div>
    </section>`;
  });
}

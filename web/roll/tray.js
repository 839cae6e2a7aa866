// The tray: empty, taking real dice, or holding a result.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { handsView } from "../ui/dice.js";
import { resultView } from "../ui/result.js";
import { shareBar } from "../ui/share.js";
import { entryView } from "./real-dice.js";

/** @typedef {import("./session.js").RollSession} RollSession */
/** @typedef {import("../ui/result.js").Result} Result */

const ORIGINS = {
  rolled: "Rolled here",
  entered: "Entered by hand",
  typed: "Typed in",
  adjusted: "",
  opened: "Replayed from a link",
};
const LONGEST_FRACTION = 9;
const MOST_PLACES = 24;

/**
 * @param {RollSession} session
 * @param {unknown} top what a screen adds above the dice
 */
export function trayView(session, top) {
  const { result, entry } = session;
  const content = () => {
    if (entry) return entryView(session, entry);
    return result?.thrown ? keyed(session.throws, rolledView(session, result)) : emptyView(session);
  };
  return html`<section class="tray" aria-label="Result">${top}${content()}</section>`;
}

/**
 * @param {RollSession} session
 * @param {Result} result
 */
function rolledView(session, result) {
  const { picture, stale } = session.odds;
  const bar = stale ? undefined : picture?.charts[0]?.bars.find(({ key }) => key === result.bar);
  const exact = bar?.exact && bar.exact.length <= LONGEST_FRACTION ? ` (${bar.exact})` : "";
  const isTotal = picture?.charts[0]?.title === "Total";
  const origin = ORIGINS[result.source === "hand" ? "entered" : session.how];
  const aside = html`<p class="origin"><span>${origin}</span>
    ${result.setup.seed ? html`<span>Seed <bdi>${result.setup.seed}</bdi></span>` : nothing}
    <span>${bar ? `Chance of this${isTotal ? " total" : ""} ${bar.percent}${exact}` : nothing}</span></p>`;
  /** @param {import("../ui/dice.js").Die} die */
  const toggle = (die) => session.toggleSix(die);
  const onSix = "aside" in result.setup ? toggle : undefined;
  return html`<div class="thrown">${resultView(result, { onSix, aside })}</div>
    ${shareBar(result.link, result.summary)}`;
}

/** @param {RollSession} session */
function emptyView({ result, rolling, hasDice, problems }) {
  const hands = (result?.slots ?? []).map(({ name, count }) => {
    const dice = Array(Math.min(count, MOST_PLACES)).fill({ face: 0, mark: "empty" });
    return { name, dice, note: "", tone: "plain" };
  });
  const waiting = rolling || (hasDice && !result && !problems.length);
  const prompt = waiting ? "The dice are on their way…" : "Tap Roll, and the dice land here.";
  return html`<div class="unthrown"><div aria-hidden="true">${handsView(hands)}</div>
      <p class="tray-prompt">${problems.length ? "Mend the set-up to roll." : prompt}</p></div>
    ${result ? shareBar(result.link, result.summary) : nothing}`;
}

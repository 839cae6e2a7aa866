// The rules side by side, and a league's own limits.

import { html } from "lit-html";
import { fullUrl } from "../../core/router.js";
import controls from "../../generated/deck.json";
import { choices, fold, stepper, textField } from "../../ui/controls.js";
import { copyText } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import { alert } from "../../ui/notices.js";

/** @import { Values } from "../../core/link.js" */
/** @import { DeckSession } from "./session.js" */

const LEAGUE = "league";
const [USUAL] = controls.rules;
const LOWEST = controls.params.printing.default;

/** @param {Values} values */
export const ruleOf = ({ rule = null, limits = null, printing = LOWEST }) => ({
  rule,
  limits,
  printing,
});

/** @param {Values} values */
export const isLeague = ({ limits, printing = LOWEST }) => Boolean(limits) || printing !== LOWEST;

/** @type {(values: Values) => (number | string)[]} */
export const limitsOf = ({ rule, limits }) =>
  limits ?? (controls.rules.find(({ name }) => name === rule) ?? USUAL).limits;

/** @param {DeckSession} session */
export function ruleChoices(session) {
  const { values } = session;
  const check = session.view?.check;
  const [inLeague, limits] = [isLeague(values) || session.isLeagueOpen, limitsOf(values)];
  /** @param {string} rule */
  const onChange = (rule) => {
    if (inLeague) session.league = ruleOf(values);
    session.isLeagueOpen = rule === LEAGUE;
    session.set(rule === LEAGUE ? session.league : ruleOf({ rule }));
  };
  const options = controls.rules.map(({ name, title, limits }) => ({
    value: name,
    label: title,
    hint: check?.tallies[name] ?? limits.join("·"),
  }));
  const hint = inLeague ? (check?.tally ?? limits.join("·")) : "Your own";
  return choices({
    label: "Rule",
    hideLabel: true,
    layout: "deck-rules",
    value: inLeague ? LEAGUE : (values.rule ?? USUAL.name),
    options: [...options, { value: LEAGUE, label: controls.league, hint }],
    onChange,
  });
}

/** @param {DeckSession} session */
export function leagueFold(session) {
  const { values, view, reading } = session;
  const limits = limitsOf(values);
  const faults = [...session.problems, reading.problem].map(
    (problem) => ["limits", "league"].includes(problem?.field ?? "") && problem?.message,
  );
  /** @param {Values} patch */
  const set = (patch) => {
    session.isLeagueOpen = true;
    session.set({ rule: null, limits, ...patch });
  };
  const steppers = controls.rarities.map((rarity, at) =>
    stepper({
      label: rarity,
      name: `Copies of each ${rarity}`,
      value: limits[at],
      ...controls.limit,
      onChange: (to) => set({ limits: limits.map((limit, place) => (place === at ? to : limit)) }),
    }),
  );
  const printing = choices({
    label: "A card printed at several rarities has",
    value: values.printing ?? LOWEST,
    options: [
      { value: LOWEST, label: "Its lowest" },
      { value: "listed", label: "The listed printing’s" },
    ],
    onChange: (printing) => set({ printing }),
  });
  /** @param {string} link */
  const take = (link) =>
    link.trim()
      ? reading.run(async (ask) => set(await ask("deck.league", { link })))
      : reading.stop();
  const copy = () => view && copyText(fullUrl(view.leagueLink), "League link copied");
  return fold(
    "League limits",
    html`<div class="pair deck-limits">${steppers}</div>${printing}
      ${textField({ label: "Or paste a league’s link", exact: true, onInput: take })}
      ${alert(...faults)}
      <button class="button" ?disabled=${!view} @click=${copy}>${icon("link")}Copy league link</button>`,
    { open: session.isLeagueOpen || faults.some(Boolean), badge: limits.join("·") },
  );
}

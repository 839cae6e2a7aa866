// The verdict, the rules side by side, and a league's own limits.

import { html, nothing } from "lit-html";
import { fullUrl } from "../../core/router.js";
import { choices, fold, stepper } from "../../ui/controls.js";
import { copyText } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import { alert } from "../../ui/notices.js";
import { BOX } from "./list.js";
import { load } from "./storage.js";

/** @import { Session } from "./session.js" */
/** @import { About, Result } from "./types.js" */

export const TONES = { over: "fumble", unknown: "critical", within: "success" };
export const MARKS = { over: "close", unknown: "info", within: "check" };
const LEAGUE = "league";

/** @param {Session} session */
export function verdictView(session) {
  const { about, result, progress } = session;
  return html`${session.visit ? visitNotice(session) : nothing}
    <section class="tray deck-tray" aria-label="Verdict">
      ${result ? verdict(result) : prompt(session)}
      ${progress === undefined ? nothing : html`<progress aria-label="Checking the list" .value=${progress}></progress>`}
      ${lookupStatus(session)}
      ${about ? ruleChoices(session, about) : nothing}
    </section>
    ${about && isLeague(session) ? leagueFold(session, about) : nothing}`;
}

/** @param {Session} session */
function visitNotice(session) {
  const { label, who } = session.values;
  const back = html`<a class="button" href="#/deck">Back to my list</a>`;
  return html`<div class="notice banner">
    <p>A shared deck${who ? html` from <bdi>${who}</bdi>` : nothing}${label ? html`: <bdi>${label}</bdi>` : nothing}.</p>
    ${load("draft").text ? back : nothing}</div>`;
}

/** @param {Result} result */
function verdict({ verdict, headline, summary, title, size }) {
  const edit = () => document.getElementById(BOX)?.focus();
  return html`<h2 class="verdict tone-${TONES[verdict]}">${icon(MARKS[verdict])}${headline}</h2>
    <p class="deck-summary">${summary}</p>
    <div class="deck-size">
      <p class="small muted">${title ? html`<bdi>${title}</bdi>: ` : nothing}${size}</p>
      <button class="button deck-edit" @click=${edit}>Edit list</button>
    </div>`;
}

/** @param {Session} session */
function prompt({ text, problem, league }) {
  const waiting = text.trim() && !problem;
  return html`<h2 class="verdict long">${waiting ? "Checking…" : "Does your Magic deck fit?"}</h2>
    <p class="deck-summary muted">${league?.summary}</p>`;
}

/** @param {Session} session */
function lookupStatus(session) {
  const { lookup, result } = session;
  const stop = () => {
    lookup.stop();
    session.check();
  };
  if (lookup.running) {
    return html`<div class="deck-lookup">
      <div class="stack"><p class="small" role="status">${lookup.running.notice}</p>
        <progress aria-label="Looking up rarities" .value=${lookup.running.share}></progress></div>
      <button class="button" @click=${stop}>Stop</button></div>`;
  }
  const needed = result?.cards.some((card) => !card.rarity && card.verdict !== "within");
  if (!result?.lookup || !(needed || lookup.shortfall)) return nothing;
  return html`<div class="deck-lookup">
    <p class="small" role=${lookup.shortfall ? "alert" : nothing}>
      ${lookup.shortfall || "A lookup sends the card names to Scryfall."}</p>
    <button class="button" @click=${() => lookup.start()}>Look up${lookup.shortfall ? " again" : ""}</button>
  </div>`;
}

/** @param {Session} session */
function isLeague({ values }) {
  return Boolean(values.limits) || values.printing === "listed";
}

/**
 * @param {Session} session
 * @param {About} about
 * @returns {(number | string)[]}
 */
function limitsOf({ values }, { rules }) {
  return values.limits ?? (rules.find(({ name }) => name === values.rule) ?? rules[0]).limits;
}

/**
 * @param {Session} session
 * @param {About} about
 */
function ruleChoices(session, about) {
  const { values, result, shown } = session;
  const league = isLeague(session);
  const limits = limitsOf(session, about);
  /** @param {string} rule */
  const onChange = (rule) => {
    if (league) shown.league = { limits, printing: values.printing };
    shown.leagueOpen = true;
    const named = { rule, limits: null, printing: "lowest" };
    session.change(rule === LEAGUE ? { rule: null, limits, ...shown.league } : named);
  };
  const options = about.rules.map(({ name, title, limits }) => ({
    value: name,
    label: title,
    hint: result?.tallies[name] ?? limits.join("·"),
  }));
  const hint = league ? (result?.tally ?? limits.join("·")) : "Your own";
  return choices({
    label: "Rule",
    hideLabel: true,
    layout: "deck-rules",
    value: league ? LEAGUE : (values.rule ?? about.rules[0].name),
    options: [...options, { value: LEAGUE, label: about.league, hint }],
    onChange,
  });
}

/**
 * @param {Session} session
 * @param {About} about
 */
function leagueFold(session, about) {
  const { problem, league } = session;
  const limits = limitsOf(session, about);
  const fault = problem?.field === "limits" ? problem.message : "";
  const steppers = about.rarities.map((rarity, at) =>
    stepper({
      label: rarity,
      name: `Copies of each ${rarity}`,
      value: limits[at],
      ...about.limit,
      onChange: (value) =>
        session.change({
          rule: null,
          limits: limits.map((limit, place) => (place === at ? value : limit)),
        }),
    }),
  );
  const printing = choices({
    label: "A card printed at several rarities has",
    value: session.values.printing ?? "lowest",
    options: [
      { value: "lowest", label: "Its lowest" },
      { value: "listed", label: "The listed printing’s" },
    ],
    onChange: (printing) => session.change({ rule: null, limits, printing }),
  });
  const copy = () => league && copyText(fullUrl(league.link), "League link copied");
  return fold(
    "League limits",
    html`<div class="pair deck-limits">${steppers}</div>
      ${alert(fault)}${printing}
      <button class="button" ?disabled=${Boolean(fault)} @click=${copy}>${icon("link")}Copy league link</button>`,
    { open: session.shown.leagueOpen, badge: limits.join("·") },
  );
}

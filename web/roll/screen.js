// The frame of every dice screen: set-up, chances, Roll, the tray and the reasons.

import { html, nothing, render } from "lit-html";
import { alert } from "../ui/notices.js";
import { oddsTable } from "../ui/odds.js";
import { stepsView } from "../ui/result.js";
import { additions } from "./additions.js";
import { houseRules, namingFields } from "./fields.js";
import { onShortcut } from "./keys.js";
import { enterFace, startEntry } from "./real-dice.js";
import { RollSession } from "./session.js";
import { trayView } from "./tray.js";

/**
 * What makes one dice screen its own. Each function gives a piece of the page.
 * @template {RollSession} S
 * @typedef {object} Design
 * @property {string} mode
 * @property {string} title
 * @property {import("../core/link.js").Values} initial
 * @property {(session: S) => unknown} setup
 * @property {new (...args: ConstructorParameters<typeof RollSession>) => S} [Session]
 * @property {(session: S) => unknown} [buttons] in place of `rollButtons`
 * @property {(session: S) => unknown} [trayTop] in the tray, above the dice
 * @property {(session: S) => unknown} [beside] under the tray
 * @property {(session: S) => unknown} [houseRules] more of them
 * @property {(session: S) => boolean} [locked] whether the house rules can no longer change
 */

/**
 * @template {RollSession} S
 * @param {Design<S>} design
 * @returns {(root: HTMLElement) => import("../core/router.js").Screen} the screen's `mount`
 */
export function diceScreen(design) {
  return (root) => {
    let throwsSeen = 0;
    const redraw = () => {
      render(view(design, session), root);
      if (session.throws === throwsSeen) return;
      throwsSeen = session.throws;
      root.querySelector(".tray")?.scrollIntoView({ block: "nearest" });
      // Under a tall tray, Roll stays in reach for the next throw.
      if (session.how === "rolled")
        root.querySelector(".roll")?.scrollIntoView({ block: "nearest" });
    };
    const Session = design.Session ?? RollSession;
    const session = /** @type {S} */ (new Session(design.mode, design.initial, redraw));
    const stopKeys = onShortcut((key) => pressKey(session, key));
    return {
      show: (route) => session.show(route),
      leave() {
        stopKeys();
        session.leave();
      },
    };
  };
}

/**
 * R rolls again, and the keys 1 to 6 enter real dice.
 * @param {RollSession} session
 * @param {string} key
 */
function pressKey(session, key) {
  if (key === "r") session.roll();
  else if (session.entry && /^[1-6]$/.test(key)) enterFace(session, Number(key));
  else return false;
  return true;
}

/**
 * @param {RollSession} session
 * @param {{ label?: string, seeded?: boolean, real?: boolean }} options which buttons to offer
 */
export function rollButtons(session, { label = "Roll", seeded = true, real = true } = {}) {
  const roll = html`<button class="button primary roll" aria-keyshortcuts="R" title="Or press R"
    aria-busy=${session.rolling} @click=${() => session.roll()}>${label}</button>`;
  const enter = html`<button class="button real-dice ${seeded ? "" : "primary roll"}"
    @click=${() => startEntry(session)}>I rolled real dice</button>`;
  return html`<div class="roll-row">${seeded ? roll : nothing}${real ? enter : nothing}</div>`;
}

/**
 * @template {RollSession} S
 * @param {Design<S>} design
 * @param {S} session
 */
function view(design, session) {
  const { result, odds } = session;
  const why = html`<section class="card"><h2>Why</h2>${stepsView(result?.steps ?? [])}</section>`;
  return html`<h1 class="unseen">${design.title}</h1>
    <div class="play">
      <div class="play-setup stack">
        ${additions.map(({ above }) => above?.(session))}
        ${design.setup(session)}
        ${alert(...session.problems.map((problem) => problem.message))}
        ${odds.view(result?.bar)}
        ${(design.buttons ?? rollButtons)(session)}
      </div>
      <div class="play-result stack">
        ${trayView(session, design.trayTop?.(session))}
        ${design.beside?.(session)}
        ${result?.thrown && !session.entry ? why : nothing}
        <div class="actions">${additions.map(({ actions }) => actions?.(session))}</div>
      </div>
      <div class="play-options stack">
        ${namingFields(session)}
        ${houseRules(session, design.houseRules?.(session), design.locked?.(session) ?? false)}
        ${odds.picture ? oddsTable(odds.picture) : nothing}
      </div>
    </div>`;
}

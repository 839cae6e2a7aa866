// Play: one screen on which a whole scene is run. Its large view is for a shared screen.

import { batch, effect, untracked } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { setAddress } from "../../core/router.js";
import { draw, observed } from "../../core/view.js";
import { party } from "../../storage/campaigns.js";
import { find, ready } from "../../storage/store.js";
import { feel } from "../../ui/feel.js";
import { icon } from "../../ui/icons.js";
import { alert, announce } from "../../ui/notices.js";
import { openAdding, openOtherDice } from "./adding.js";
import { callsView, feedView, latestRoll, latestView } from "./feed.js";
import { button } from "./parts.js";
import { Roller } from "./roller.js";
import { addressOf, currentScene, notePlayed } from "./scenes.js";
import { openLine, openScenes, openTurns } from "./sheets.js";
import { additions } from "./slots.js";
import { stageView, turnsView } from "./stage.js";
import "./styles.js";
import { tableOf } from "./table.js";

/** @import { Play } from "./parts.js" */
/** @import { Table } from "./table.js" */

/** @param {HTMLElement} root */
export function mount(root) {
  const state = observed({
    table: /** @type {Table | null} */ (null),
    isLarge: false,
    isNamed: false,
  });
  const roller = new Roller();
  let hasLeft = false;

  const view = () => {
    const { table } = state;
    if (table && state.isNamed && !find("scenes", table.id)) return missingView();
    if (!table?.view) return openingView(table, state.isNamed);
    const play = { table, view: table.view };
    return state.isLarge ? largeView(play) : playView(play, roller);
  };
  const stops = [
    draw(root, view),
    effect(() => {
      const link = state.table?.view?.dock.odds;
      untracked(() => roller.follow(link ?? ""));
    }),
    effect(() => {
      const { table, isNamed } = state;
      if (!table || !find("scenes", table.id)) return;
      untracked(() => notePlayed(table.id));
      if (isNamed) return;
      state.isNamed = true;
      setAddress(addressOf(table.id), { replace: true });
    }),
    greetRolls(state),
  ];
  return {
    /** @param {import("../../core/router.js").Route} route */
    async show({ link }) {
      await ready;
      if (hasLeft) return;
      const asked = new URLSearchParams(link.split("?")[1]);
      const id = asked.get("scene");
      const isLarge = Boolean(id) && asked.get("view") === "large";
      const table = tableOf(id || currentScene(), isLarge ? "screen" : undefined);
      batch(() => Object.assign(state, { table, isLarge, isNamed: Boolean(id) }));
      for (const { opened } of additions) opened?.(tableOf(table.id));
    },
    leave() {
      hasLeft = true;
      for (const stop of stops) stop();
      roller.follow("");
    },
  };
}

/**
 * Give each new roll its sound, and its words to a screen reader.
 * @param {{ table: Table | null }} state
 */
function greetRolls(state) {
  /** @type {{ table?: Table, seen: Set<string> }} */
  let before = { seen: new Set() };
  return effect(() => {
    const { table } = state;
    if (!table?.view) return;
    const entry = latestRoll(table.view);
    if (entry && !entry.open && before.table === table && !before.seen.has(entry.id)) {
      untracked(feel);
      announce(`${entry.heading}. ${entry.rows.map(({ result }) => result?.summary).join(" ")}`);
      document.querySelector(".play-feed")?.scrollTo(0, 0);
    }
    before = { table, seen: new Set(table.view.feed.flatMap(({ id, open }) => (open ? [] : id))) };
  });
}

/** @type {(table: Table | null, isSaved: boolean) => unknown} Taps wait for Python in turn. */
const openingView = (table, isSaved) => html`<div class="play opening">
  <header class="play-bar"><h1>Play</h1><p class="play-tools muted">Setting the scene…</p></header>
  <div class="play-stage">${alert(table?.problem?.message)}${table && !isSaved ? welcomeView(table) : nothing}</div>
</div>`;

const missingView = () => html`<div class="stack narrow"><h1>That scene is not on this device</h1>
  <p>A scene is kept on the device that runs it. To join someone’s game, ask them for its invite.</p>
  <a class="button" href="#/play">Go to my own scenes</a></div>`;

/** @type {(play: Play, roller: Roller) => unknown} */
function playView(play, roller) {
  const { table, view } = play;
  const name = view.name || find("scenes", table.id)?.name || "New scene";
  const isEmpty = ![view.cast, view.tasks, view.counters, view.feed].some(({ length }) => length);
  const undo = () => table.act({ do: "undo" });
  return html`<div class="play">
    <header class="play-bar">
      <h1>${button(html`<bdi>${name}</bdi><span class="play-dots" aria-hidden="true">⋯</span>`, () => openScenes(table), { look: "play-name" })}</h1>
      ${additions.map(({ status }) => status?.(table))}
      ${view.is_seated ? button(html`${icon("undo")}Undo`, undo, { disabled: !view.undo, name: `Undo ${view.undo ?? ""}` }) : nothing}
      ${view.is_seated ? toolsView(play) : nothing}
    </header>
    <div class="play-stage">
      ${additions.map(({ panel }) => panel?.(table))}
      ${view.aside.length ? html`<div class="notice" role="status">${view.aside.map((note) => html`<p>${note}</p>`)}</div>` : nothing}
      ${callsView(play)}${turnsView(play)}${isEmpty && view.is_gm ? welcomeView(table) : stageView(play)}
    </div>
    <div class="play-rolls">${roller.view(play)}${feedView(play)}</div>
  </div>`;
}

/** @param {Play} play */
function toolsView({ table, view }) {
  /** @type {(picture: string, label: string, run: () => unknown) => unknown} */
  const tool = (picture, label, run) => button(html`${icon(picture)}<span>${label}</span>`, run);
  const ofTheGm = [
    tool("characters", "Everyone", () => table.act({ do: "begin", kind: "everyone" })),
    tool("log", "Turns", () => openTurns(table)),
  ];
  return html`<div class="play-tools" role="group" aria-label="Scene tools">
    ${tool("plus", "Add", () => openAdding(table))}${view.is_gm ? ofTheGm : nothing}
    ${tool("free", "Other dice", () => openOtherDice(table))}${tool("book", "Write", () => openLine(table))}
  </div>`;
}

/** @param {Table} table */
function welcomeView(table) {
  const characters = party();
  const bring = () => table.act({ do: "bring", characters });
  return html`<section class="card stack play-welcome">
    <h2>Run a scene without paper</h2>
    <p>Put the party and the opposition on the table, and tap a skill to roll it. Wounds, turns, tasks
      and clocks stay in view, and every roll lands in one feed. It is saved as you go.</p>
    <div class="actions">
      ${characters.length ? button("Bring in the party", bring, { look: "primary" }) : nothing}
      ${button("Add characters", () => openAdding(table), { look: characters.length ? "" : "primary" })}
      ${button("Try an example", () => table.act({ do: "example" }))}
    </div>
  </section>`;
}

/** @param {Play} play */
function largeView(play) {
  const { table, view } = play;
  return html`<div class="play large">
    <header class="play-bar"><h1><bdi>${view.name || "New scene"}</bdi></h1>
      <a class="button quiet" href=${addressOf(table.id)}>Leave the large view</a></header>
    <div class="play-stage">${callsView(play)}${turnsView(play)}${stageView(play)}</div>
    <section class="play-rolls tray" aria-label="The latest roll">
      ${latestRoll(view) ? latestView(view) : html`<p class="muted">The latest roll shows here.</p>`}
    </section>
  </div>`;
}

// What stands in the scene: the cast's cards, the turns, tasks, clocks and counters.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { signed } from "../../core/words.js";
import { icon } from "../../ui/icons.js";
import { badge, button, candidatesView, chip } from "./parts.js";
import { openCard, openThing, openTurns } from "./sheets.js";

/** @import { scene } from "#contract" */
/** @import { Play } from "./parts.js" */

const SIDES = { party: "The party", opposition: "The opposition" };

/** @param {Play} play */
export function stageView(play) {
  const { cast, tasks, counters } = play.view;
  const sides = Object.entries(SIDES).map(([side, title]) => {
    const cards = cast.filter((card) => card.side === side);
    if (!cards.length) return nothing;
    return html`<section class="play-side" aria-label=${title}><h2>${title}</h2>
      ${repeat(
        cards,
        ({ id }) => id,
        (card) => cardView(play, card),
      )}</section>`;
  });
  return html`<div class="play-counters">${counters.map((counter) => counterView(play, counter, play.view.is_gm))}</div>
    <div class="play-sides">${sides}</div>
    <div class="play-tasks">${tasks.map((task) => taskView(play, task))}</div>`;
}

/** @type {(label: unknown, open: (() => void) | false, name: string) => unknown} */
const nameView = (label, open, name) =>
  open
    ? button(html`<bdi>${label}</bdi><span class="play-dots" aria-hidden="true">⋯</span>`, open, {
        look: "play-name",
        name,
      })
    : html`<span class="play-name"><bdi>${label}</bdi></span>`;

/** @type {(play: Play, card: scene.Card) => unknown} */
function cardView(play, card) {
  const { table, view } = play;
  const { id: who, may_change: isOwn } = card;
  const skills = card.skills.map(({ name, rating, picked }) =>
    chip(
      html`<bdi>${name}</bdi> <b>${rating}</b>`,
      view.is_seated && (() => table.act({ do: "pick", who, skill: name })),
      { look: "skill", pressed: picked },
    ),
  );
  const conditions = card.conditions.map(({ id: of, words, hinders }) =>
    chip(
      html`<bdi>${words}</bdi>${isOwn ? icon("close") : nothing}`,
      isOwn && (() => table.act({ do: "remove", of })),
      {
        look: hinders ? "condition hinders" : "condition",
        name: `Take off ${words}`,
      },
    ),
  );
  return html`<div class="play-card colour-${card.colour} ${card.hidden ? "secret" : ""}" role="group"
      aria-label=${card.name} aria-current=${card.has_turn ? "true" : nothing}>
    ${nameView(card.name, isOwn && (() => openCard(table, who)), `Change ${card.name}`)}
    ${badge("Hidden", card.hidden)}${badge(card.player, card.player)}
    ${skills}${conditions}${card.counters.map((counter) => counterView(play, counter, isOwn))}
  </div>`;
}

/** @type {(play: Play, counter: scene.CounterView, isOwn: boolean) => unknown} */
function counterView({ table }, { id: of, name, value, most, clock, hidden }, isOwn) {
  /** @type {(by: number, sign: string, verb: string, end: number | null) => unknown} */
  const step = (by, sign, verb, end) =>
    isOwn
      ? button(icon(sign), () => table.act({ do: "count", of, by }), {
          look: "quiet square",
          name: `${verb} ${name}`,
          disabled: value === end,
        })
      : nothing;
  const face = html`<span class="play-face" .style=${`--filled:${value};--segments:${most}`}></span>`;
  const label = html`${clock ? face : nothing}<bdi>${name}</bdi>
    <b>${signed(value)}${most ? `/${most}` : ""}</b>${badge("Hidden", hidden)}`;
  return html`<span class="play-counter ${hidden ? "secret" : ""} ${clock && value === most ? "full" : ""}"
      role="group" aria-label=${name}>
    ${step(-1, "minus", "Lower", most && 0)}${chip(label, isOwn && (() => openThing(table, of)), {})}
    ${step(1, "plus", "Raise", most)}</span>`;
}

/** @type {(play: Play, task: scene.TaskView) => unknown} */
function taskView({ table, view }, task) {
  const { id: of, name } = task;
  const workers = candidatesView(task.workers, ({ who }) => table.act({ do: "work", of, who }));
  return html`<section class="card play-task ${task.hidden ? "secret" : ""}" aria-label=${name}>
    <div class="play-line">
      ${nameView(name, view.is_seated && (() => openThing(table, of)), `More about ${name}`)}
      ${badge("Hidden", task.hidden)}<strong class="tone-${task.tone}">${task.verdict}</strong>
    </div>
    <progress aria-label="Progress" max=${task.goal} .value=${task.progress}></progress>
    <p class="muted"><bdi>${task.skill}</bdi> · ${task.time}</p>
    <div class="play-chips">${workers}</div>
  </section>`;
}

/** @param {Play} play */
export function turnsView({ table, view }) {
  if (!view.order.length) return nothing;
  const cards = view.order.flatMap((id) => view.cast.filter((card) => card.id === id));
  const at = Math.max(
    0,
    cards.findIndex((card) => card.has_turn),
  );
  const names = [...cards.slice(at), ...cards.slice(0, at)].map(
    ({ name, colour, has_turn: hasTurn }) =>
      html`<li class="colour-${colour}" aria-current=${hasTurn ? "true" : nothing}><bdi>${name}</bdi></li>`,
  );
  const round = `Round ${view.round || 1}`;
  return html`<section class="play-turns" aria-label="Turns">
    ${view.is_gm ? button(round, () => openTurns(table), { look: "quiet" }) : html`<b>${round}</b>`}
    <ol>${names}</ol>
    ${view.is_gm ? button("Next turn", () => table.act({ do: "next" })) : nothing}
  </section>`;
}

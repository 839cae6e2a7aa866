// What live play adds to the Play screen: its status, and whatever needs a tap about seats.

import { html, nothing } from "lit-html";
import { counted } from "../../core/words.js";
import { ready } from "../../storage/store.js";
import { fold } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import { alert, toast } from "../../ui/notices.js";
import { postRolls } from "./discord.js";
import { liveGame, savedSeat } from "./game.js";
import sheet from "./live.css";
import { statusOf } from "./words.js";

/** @import { Table } from "../scene/table.js" */
/** @import { LiveGame } from "./game.js" */

adoptStyles(sheet);

/** @param {Table} table Carry on with whatever was set up for its scene. */
export async function resume(table) {
  await ready;
  liveGame(table.id).connect();
  postRolls(table);
}

/** @param {Table} table */
export function statusButton(table) {
  const game = savedSeat(table.id) && liveGame(table.id);
  if (!game && table.viewer !== "gm") return nothing;
  const open = () =>
    import("./settings.js").then(
      ({ showSettings }) => showSettings(table),
      () => toast("That did not load. Check your connection."),
    );
  const state = game ? (game.state === "live" && game.unsent ? "sending" : game.state) : "off";
  return html`<button class="button live-status" data-state=${state} aria-haspopup="dialog" @click=${open}>
    ${game ? statusOf(game) : "Go live"}</button>`;
}

/** @param {Table} table */
export function seatPanel(table) {
  if (!savedSeat(table.id)) {
    const apart = "This device has no seat at this live game. Open its invite to join again.";
    return table.viewer === "gm" ? nothing : html`<p class="notice">${apart}</p>`;
  }
  const game = liveGame(table.id);
  const { standing, judging, request } = game;
  const problems = alert(
    judging.problem?.message,
    request.problem?.message,
    ...(standing?.warnings ?? []),
  );
  if (standing?.state === "removed") {
    return html`<p class="notice">The GM has taken you out of this game. You keep what you saw.</p>`;
  }
  const gaps = game.state === "live" && standing?.gaps;
  const lacking = html`<p class="notice">Still waiting for ${counted(gaps || 0, "earlier message")}.
    Any device that has them sends them when it is next online.</p>`;
  const lines = standing?.notes.map((note) => html`<p class="small muted">${note}</p>`) ?? [];
  const notes = lines.length
    ? fold("Some messages were left out", lines, { plain: true })
    : nothing;
  return [
    problems,
    standing && (game.isGm ? asksView(game) : seatView(game)),
    gaps ? lacking : nothing,
    notes,
  ];
}

/** @param {LiveGame} game */
function asksView(game) {
  const asks = game.saved.welcomes ? [] : (game.standing?.asks ?? []);
  return asks.map(({ id, name, character }) => {
    const wanted = game.table.view?.cast.find((member) => member.id === character);
    return html`<div class="card row seat-ask"><p><b><bdi>${name}</bdi></b> asks
        ${wanted ? html`to play <bdi>${wanted.name}</bdi>` : "for a seat"}.</p>
      <button class="button primary" @click=${() => game.answer(id, true)}>Let in</button>
      <button class="button" @click=${() => game.answer(id, false)}>Refuse</button></div>`;
  });
}

/** @param {LiveGame} game */
function seatView(game) {
  const { table, standing, state } = game;
  const own = table.view?.seats.find(({ id }) => id === table.viewer);
  if (standing?.state === "asked") {
    return html`<p class="notice" role="status">Your seat is provisional until the GM’s device
      confirms it. You can watch meanwhile.</p>`;
  }
  if (!game.received) {
    const empty = "No relay holds this game yet. It will come when someone at the game is online.";
    return html`<p class="notice">${state === "live" ? empty : "Looking for the game…"}</p>`;
  }
  const cast = table.view?.cast ?? [];
  const free = cast.filter(({ side, seat }) => side === "party" && !seat);
  if (own && (!free.length || cast.some(({ seat }) => seat === own.id))) return nothing;
  /** @param {SubmitEvent} event */
  const named = (event) => {
    event.preventDefault();
    game.askForSeat(
      String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")),
      "",
    );
  };
  const byName = html`<form class="row" @submit=${named}>
    <label class="field"><span class="label">${free.length ? "Or join without one of these" : "Your name"}</span>
      <input type="text" name="name" autocomplete="nickname" placeholder="Your name"></label>
    <button class="button">Take a seat</button></form>`;
  return html`<section class="card stack seat-picker" aria-label="Take a seat">
    <h2>${free.length ? "Pick your character" : "Take a seat"}</h2>${alert(standing?.refusal)}
    <div class="row">${free.map(
      ({ id, name }) => html`<button class="button primary"
        @click=${() => game.askForSeat(own?.name ?? name, id)}>Play <bdi>${name}</bdi></button>`,
    )}</div>${own ? nothing : byName}</section>`;
}

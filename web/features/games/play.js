// Playing a designer's game: a preset, one of your own, or one that a link holds.

import { html, nothing } from "lit-html";
import { navigate } from "../../core/router.js";
import { diceScreen } from "../../roll/screen.js";
import { newId, put } from "../../storage/store.js";
import { fold, picker } from "../../ui/controls.js";
import { toast } from "../../ui/notices.js";
import { draft } from "./draft.js";
import { GameSession } from "./session.js";
import { inputControls, labLink, PRESETS, savedGames } from "./shared.js";

/** @import { games } from "#contract" */
/** @import { Saved } from "./shared.js" */

export const mount = diceScreen({
  mode: "game",
  title: "More games",
  Session: GameSession,
  setup,
  trayEnd,
  beside: ({ game, played }) => (game ? about(game, played?.verdict) : nothing),
});

/** @param {games.Description | null} game */
const savedAs = (game) =>
  game?.preset
    ? undefined
    : savedGames().find(({ text, link }) => game && (text === game.text || link === game.link));

/** @param {GameSession} session */
function setup(session) {
  const { game, values } = session;
  const saved = savedAs(game);
  const options = [
    ...PRESETS.map(({ link, name }) => ({ value: link, label: `${name} (unofficial)` })),
    ...savedGames().flatMap(({ link, name, received }) =>
      link ? { value: link, label: `${name} (${received ? "from a link" : "yours"})` } : [],
    ),
  ];
  const value = saved?.link ?? game?.link ?? "";
  if (!options.some((option) => option.value === value)) {
    const waiting = session.describing.busy ? "Reading the game…" : "Choose a game";
    options.unshift({ value, label: game ? `${game.name} (from a link)` : waiting });
  }
  const isAnothers = game && !game.preset && (!saved || saved.received);
  return html`${picker({ label: "Game", hideLabel: true, value, options, onChange: (link) => link && navigate(link) })}
    ${isAnothers ? fromALink(game, saved) : nothing}
    ${inputControls(
      game?.inputs ?? [],
      values,
      (patch) => session.change(patch),
      (name) => session.isInvalid(name),
    )}`;
}

/** @type {(game: games.Description, saved: Saved | undefined) => unknown} */
function fromALink({ name, text, link }, saved) {
  const keep = async () => {
    const kept = await put("games", { id: newId(), name, text, link, received: true });
    toast(kept ? "It is saved with your games." : "This browser cannot save it.");
  };
  return html`<p class="notice small from-a-link"><span>This game came in a link. Its sender wrote its
    name, credit and rules: it is no preset, and no author's own.</span>
    ${saved ? nothing : html`<button class="button" @click=${keep}>Keep it</button>`}</p>`;
}

/** @param {GameSession} session */
function trayEnd(session) {
  const pushes = session.played?.follow_ups ?? [];
  if (!pushes.length) return nothing;
  return html`<div class="pushes">${pushes.map(
    (push) =>
      html`<button class="button" ?disabled=${session.rolling} @click=${() => session.push(push)}>${push.label}</button>`,
  )}</div>`;
}

/** @type {(game: games.Description, verdict?: string | null) => unknown} */
function about(game, verdict) {
  const saved = savedAs(game);
  const design = () => {
    if (saved) draft.open(saved);
    else draft.start(game.text);
    navigate("#/workshop");
  };
  const outcomes = game.outcomes.map(
    ({ name, tone, text }) => html`<li aria-current=${name === verdict ? "true" : nothing}>
      <strong class="tone-${tone}"><bdi>${name}</bdi></strong> <bdi>${text}</bdi></li>`,
  );
  const credit = html`<p class="small muted">${game.preset ? "" : "Its file says: "}<bdi>${game.credit}</bdi></p>`;
  return fold(
    "About this game",
    html`<ul class="game-outcomes">${outcomes}</ul>${game.credit ? credit : nothing}
      <div class="actions">
        <button class="button" @click=${design}>Change it in the workshop</button>
        <a class="button" href=${labLink(game.link)}>Study it in the lab</a>
      </div>`,
    { remember: "about-game" },
  );
}

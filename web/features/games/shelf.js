// Where a design starts: your saved games, the presets, a blank page or a file.

import { html, nothing } from "lit-html";
import { observed } from "../../core/view.js";
import controls from "../../generated/games.json";
import { newId } from "../../storage/store.js";
import { icon } from "../../ui/icons.js";
import { alert } from "../../ui/notices.js";
import { removeWithUndo } from "../saves/removing.js";
import { draft } from "./draft.js";
import { PRESETS, savedGames } from "./shared.js";

const shelf = observed({ problem: "" });

export function shelfView() {
  const saved = savedGames();
  const presets = PRESETS.map(
    ({ name, text, outcomes }) => html`<button class="card start" @click=${() => draft.start(text)}>
      <strong>${name}</strong><span class="small muted">${outcomes.map((each) => each.name).join(" · ")}</span></button>`,
  );
  return html`<div class="stack">
    <h1>Design a game</h1>
    <p>Write a game once, see its exact odds, and send players a link to roll it on.</p>
    ${saved.length ? html`<h2>Your games</h2><ul class="saved-games">${saved.map(savedView)}</ul>` : nothing}
    <h2>Start from</h2>
    <div class="actions">
      <button class="button" @click=${() => draft.start(controls.blank)}>${icon("plus")}A blank game</button>
      <label class="button">A file<input class="unseen" type="file" accept=".toml,.txt,text/plain" @change=${openFile}></label>
    </div>
    ${alert(shelf.problem)}
    <div class="starts">${presets}</div>
    <p class="small muted">The presets are unofficial, and each credits its source.</p>
  </div>`;
}

/** @param {import("./shared.js").Saved} game */
function savedView(game) {
  return html`<li class="card">
    <button class="button quiet" @click=${() => draft.open(game)}><bdi>${game.name}</bdi></button>
    ${game.received ? html`<span class="badge">From a link</span>` : nothing}
    ${game.link ? html`<a class="button" href="#${game.link.slice(1)}" aria-label="Play ${game.name}">Play</a>` : nothing}
    <button class="button square" aria-label="Delete ${game.name}" @click=${() => removeWithUndo("games", game)}>${icon("close")}</button>
  </li>`;
}

/** @param {Event} event */
async function openFile(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const [file] = input.files ?? [];
  if (!file) return;
  input.value = "";
  shelf.problem = "";
  if (!file.size || file.size > controls.mostBytes) {
    shelf.problem = `${file.name} is ${file.size ? "too long for a game" : "empty"}.`;
    return;
  }
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    draft.start(text.replace(/\r\n?/g, "\n"), { id: newId() });
  } catch {
    shelf.problem = `${file.name} is not saved as UTF-8 text, as a game's file must be.`;
  }
}

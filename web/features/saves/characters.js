// A campaign's characters, unfinished tasks, favourites and house rules, and the backup of it all.

import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { writeLink } from "../../core/link.js";
import { navigate } from "../../core/router.js";
import { campaign, kept, party } from "../../storage/campaigns.js";
import { onChange, ready } from "../../storage/store.js";
import { adoptStyles } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import { backupPanel } from "./backup-panel.js";
import { campaignPicker, campaignSettings } from "./campaign-panel.js";
import { againstFields, characterCard, GAME_NAMES, setupFor } from "./card.js";
import styles from "./characters.css";
import { asRolls, partyPicker } from "./party.js";
import { removeWithUndo } from "./removing.js";

adoptStyles(styles);

/** @param {HTMLElement} root */
export function mount(root) {
  const redraw = () => void render(view(), root);
  const settings = campaignSettings(redraw);
  const backup = backupPanel(redraw);
  const view = () => html`<h1 class="unseen">Characters</h1>
    <div class="table-top">
      <div class="stack">${campaignPicker(redraw)}${charactersView()}${backup.reminder()}</div>
      <div class="stack">
        ${bookmarksView("tasks", "Unfinished tasks")}${bookmarksView("favourites", "Favourites")}
        ${keyed(campaign().id, settings())}${backup.view()}
      </div>
    </div>`;
  const stop = onChange(redraw);
  return {
    /** @param {import("../../core/router.js").Route} route */
    async show({ link }) {
      await ready;
      redraw();
      if (link.endsWith("?backup")) root.querySelector("#backup")?.scrollIntoView();
    },
    leave() {
      stop();
      backup.leave();
    },
  };
}

function charactersView() {
  const characters = party();
  const cards = characters.map((character) => {
    const action = html`<a class="button quiet" aria-label="Edit or share ${character.name}"
      href="#/character?id=${encodeURIComponent(character.id)}">Edit or share</a>`;
    return characterCard(character, { action });
  });
  const welcome = html`<p class="muted">Save a character, and each of its skills is one tap from a
    roll. Favourite set-ups and unfinished tasks gather here too.</p>`;
  const games = Object.entries(GAME_NAMES).map(
    ([game, name]) => html`<a class="button" href="#/character?new=${game}"
      aria-label="New ${name} character">${name}</a>`,
  );
  const parties = Object.keys(GAME_NAMES).filter((game) => party(game).length > 1);
  const together = parties.map((mode) =>
    partyPicker({
      mode,
      prompt: `Roll for the whole party${parties.length > 1 ? ` (${GAME_NAMES[mode]})` : ""}…`,
      setup: () => setupFor(mode),
      onPick: (label, rows) => navigate(writeLink("batch", { label, rolls: asRolls(rows) })),
    }),
  );
  return html`${againstFields(characters)}${cards}${together}
    <section class="card stack"><h2>New character</h2>${cards.length ? nothing : welcome}
      <div class="actions">${games}</div></section>`;
}

/** @type {(kind: "tasks" | "favourites", title: string) => unknown} */
function bookmarksView(kind, title) {
  const rows = kept(kind).map((mark) => {
    const roll = html`<button class="button" aria-label="Roll ${mark.name}"
      @click=${() => navigate(mark.link, { roll: true })}>Roll</button>`;
    return html`<li>
      <a href=${mark.link}><b>${mark.name}</b> <span class="small muted">${mark.note}</span></a>
      ${kind === "favourites" ? roll : nothing}
      <button class="button quiet square" aria-label="Delete ${mark.name}"
        @click=${() => removeWithUndo(kind, mark)}>${icon("close")}</button></li>`;
  });
  if (!rows.length) return nothing;
  return html`<section class="card"><h2>${title}</h2><ul class="kept">${rows}</ul></section>`;
}

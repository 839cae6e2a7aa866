// A campaign's characters, unfinished tasks, favourites and house rules, and the backup of it all.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { navigate } from "../../core/router.js";
import { draw, drawn } from "../../core/view.js";
import { campaign, inCampaign, kept, party } from "../../storage/campaigns.js";
import { SHEET_KINDS } from "../../storage/sheets.js";
import { find, isReady, ready } from "../../storage/store.js";
import { adoptStyles } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import { BackupPanel } from "./backup-panel.js";
import { campaignPicker, campaignSettings } from "./campaign-panel.js";
import { againstFields, characterCard } from "./card.js";
import styles from "./characters.css";
import { unsavedDrafts } from "./drafts.js";
import { removeWithUndo } from "./removing.js";

adoptStyles(styles);

/** @type {(id: string) => string} */
const editLink = (id) => `#/character?id=${encodeURIComponent(id)}`;

/** @param {HTMLElement} root */
export function mount(root) {
  const settings = campaignSettings();
  const backup = new BackupPanel();
  const view = () => html`<h1 class="unseen">Characters</h1>
    <div class="campaign">
      <div class="stack">${campaignPicker()}${charactersView()}${backup.reminder()}</div>
      <div class="stack">
        ${bookmarksView("tasks", "Unfinished tasks")}${bookmarksView("favourites", "Favourites")}
        ${keyed(campaign().id, settings())}${backup.view()}
      </div>
    </div>`;
  const stop = draw(root, () => (isReady.value ? view() : nothing));
  return {
    /** @param {import("../../core/router.js").Route} route */
    async show({ link }) {
      await ready.then(drawn);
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
  const drafts = unsavedDrafts();
  const cards = characters.map((character) => {
    const isEdited = drafts.some(({ id }) => id === character.id);
    const action = html`${isEdited ? html`<span class="badge unsaved">Unsaved changes</span>` : nothing}
      <a class="button quiet" aria-label="Edit or share ${character.name}"
        href=${editLink(character.id)}>Edit or share</a>`;
    return characterCard(character, { action });
  });
  const begun = drafts
    .filter(
      ({ id, sheet }) =>
        !find("characters", id) && inCampaign({ campaign: campaign().id, ...sheet }),
    )
    .map(
      ({ id, sheet }) => html`<li><a href=${editLink(id)}><b>${sheet.name || "A new character"}</b>
        <span class="small muted">Not saved yet. Carry on…</span></a></li>`,
    );
  const welcome = html`<p class="muted">Save a character, and each of its skills is one tap from a
    roll. For a game of your own, start from its roll.</p>`;
  const games = Object.entries(SHEET_KINDS).map(
    ([game, { title }]) => html`<a class="button" href="#/character?new=${game}"
      aria-label="New ${title} character">${title}</a>`,
  );
  return html`${againstFields(characters)}${cards}
    ${cards.length > 1 ? html`<a class="button" href="#/play">Run a scene with them</a>` : nothing}
    <section class="card stack"><h2>New character</h2>${cards.length ? nothing : welcome}
      <div class="actions">${games}</div>
      ${begun.length ? html`<ul class="kept">${begun}</ul>` : nothing}</section>`;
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

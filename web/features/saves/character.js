// One character: being made (`#/character?new=pool`), edited (`?id=...`) or shared (`#v1/character`).

import { html, nothing } from "lit-html";
import { Request } from "../../core/request.js";
import { navigate, setAddress } from "../../core/router.js";
import { draw, observed } from "../../core/view.js";
import { campaign, campaignOf, campaigns } from "../../storage/campaigns.js";
import { kindOf } from "../../storage/sheets.js";
import { isReady, newId } from "../../storage/store.js";
import { picker } from "../../ui/controls.js";
import { alert } from "../../ui/notices.js";
import { shareButton } from "../../ui/share.js";
import { Draft } from "./drafts.js";
import { sheetEditor } from "./editor.js";
import { removeWithUndo } from "./removing.js";
import * as shared from "./shared.js";

/** @import { saves } from "#contract" */
/** @import { Route, Screen } from "../../core/router.js" */

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {Screen | undefined} */
  let page;
  return {
    /** @param {Route} route */
    show(route) {
      page?.leave?.();
      page = /^#v1\//i.test(route.link) ? shared.mount(root) : editing(root);
      return page.show(route);
    },
    leave: () => page?.leave?.(),
  };
}

/** @param {HTMLElement} root */
function editing(root) {
  let leave = () => {};
  return {
    /** @param {Route} route */
    show({ link }) {
      const query = new URLSearchParams(link.split("?")[1]);
      // Each new character has a draft of its own, and the address says which.
      if (!query.has("id")) {
        query.set("new", query.get("new") ?? "pool");
        query.set("id", newId());
        setAddress(`#/character?${query}`, { replace: true });
      }
      const { id, new: game, ...variant } = Object.fromEntries(query);
      const page = new EditPage(new Draft(id), {
        game,
        ...(Object.keys(variant).length && { variant }),
      });
      leave = draw(
        root,
        () => html`<div class="narrow stack">${page.view()}</div>`,
        () => page.review(),
      );
    },
    leave: () => leave(),
  };
}

class EditPage {
  /** @type {saves.Review | undefined} */
  reviewed = undefined;
  #reviewing = new Request();
  /** @type {saves.Sheet | undefined} */
  #asked;

  /**
   * @param {Draft} draft
   * @param {Pick<saves.Sheet, "game" | "variant">} wanted the game of a new character
   */
  constructor(draft, wanted) {
    this.draft = draft;
    this.wanted = wanted;
    observed(this);
  }

  async review() {
    const { sheet } = this.draft;
    if (!sheet || sheet === this.#asked) return;
    this.#asked = sheet;
    await this.#reviewing.run(async (ask) => {
      this.reviewed = await ask("saves.review", { sheet });
    });
  }

  /** @param {saves.Sheet} sheet */
  async save(sheet) {
    const [address, replace] = [location.hash, !this.draft.saved];
    const saved = await this.draft.save(sheet);
    if (saved && location.hash === address && !this.draft.edits)
      navigate("#/characters", { replace });
  }

  discard() {
    this.draft.discard();
    navigate("#/characters");
  }

  view() {
    const { draft, reviewed } = this;
    if (!isReady.value) return nothing;
    const kind = draft.sheet || this.wanted.game ? kindOf(draft.sheet ?? this.wanted) : null;
    if (kind === undefined) return html`<h1>Character</h1><p role="status">Reading its game…</p>`;
    if (!kind) {
      return html`<h1>No such character</h1>
        ${alert("That character is not saved in this browser. To pass one on, use its Share.")}
        <a class="button" href="#/characters">All characters</a>`;
    }
    const { saved, isEdited, saving } = draft;
    const sheet = { campaign: campaign().id, ...(draft.sheet ?? kind.blank) };
    /** @param {Partial<saves.Character>} patch */
    const change = (patch) => draft.change({ ...sheet, ...draft.sheet, ...patch });
    const campaignField = () =>
      picker({
        label: "Campaign",
        value: campaignOf(sheet).id,
        options: campaigns().map(({ id, name }) => ({ value: id, label: name })),
        onChange: (campaign) => change({ campaign }),
      });
    const remove = () => {
      if (saved) removeWithUndo("characters", saved);
      this.discard();
    };
    const sharing = isEdited
      ? html`<p class="small muted">Save the character to share it.</p>`
      : reviewed?.link && saved && shareButton({ link: reviewed.link, text: sheet.name });
    return html`<div class="character-head"><h1>${saved ? "Edit" : "New"} character</h1>
        <span class="badge">${kind.title}</span>
        ${isEdited ? html`<span class="badge unsaved">Unsaved changes</span>` : nothing}</div>
      <div class="card stack character">
        ${sheetEditor(sheet, kind, change, saving.problem?.field)}
        ${campaigns().length > 1 ? campaignField() : nothing}
      </div>
      ${reviewed?.remarks.map((remark) => html`<p class="notice">${remark}</p>`)}
      ${alert(saving.problem?.message)}
      <div class="actions">
        <button class="button primary" aria-busy=${saving.busy}
          @click=${() => this.save(draft.sheet ?? sheet)}>Save character</button>
        <button class="button" @click=${() => this.discard()}>${isEdited ? "Discard changes" : "Cancel"}</button>
        ${saved ? html`<button class="button" @click=${remove}>Delete</button>` : nothing}
      </div>
      ${sharing}`;
  }
}

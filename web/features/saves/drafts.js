/**
 * A character being edited. Its changes are this tab's own, outlast a refresh, and reach the store
 * only when saved.
 *
 * @import { saves } from "#contract"
 * @typedef {{base?: saves.Character, sheet: saves.Sheet & {campaign?: string}}} Edits
 */

import { recall, recallInTab, rememberedNames, rememberInTab } from "../../core/local.js";
import { Request } from "../../core/request.js";
import { observed } from "../../core/view.js";
import controls from "../../generated/saves.json";
import { campaign } from "../../storage/campaigns.js";
import { isSound, same } from "../../storage/records.js";
import { toastSaved } from "../../storage/safety.js";
import { find, newId, put, update } from "../../storage/store.js";

/** The id of the minimalist screen's own card, which is no saved character's. */
export const LOOSE_CARD = "new mini";

/**
 * Like a sheet, but its numbers may be anything that was typed.
 * @param {any} sheet
 */
function isDraft(sheet) {
  if (!Array.isArray(sheet?.skills)) return false;
  const skills = sheet.skills.map((/** @type {any} */ one) => ({ name: one?.name, rating: 0 }));
  return isSound("characters", "", { ...sheet, id: "", campaign: "", skills, attributes: {} });
}

/** @type {(name: string) => string} */
const secondName = (name) =>
  `${[...name].slice(0, controls.nameLength - " (2)".length).join("")} (2)`;

export class Draft {
  /** @type {Edits | undefined} */
  edits = undefined;
  saving = new Request();

  /** @param {string} id A saved character's, or the one that a new character will have. */
  constructor(id) {
    this.id = id;
    const kept = recallInTab(`draft:${id}`);
    if (isDraft(kept?.sheet)) this.edits = kept;
    observed(this);
  }

  get saved() {
    return find("characters", this.id);
  }

  /** @returns {Edits["sheet"] | undefined} Nothing for a new character that is still blank. */
  get sheet() {
    return this.edits?.sheet ?? this.saved;
  }

  /** @param {Edits["sheet"]} sheet */
  change(sheet) {
    const base = this.edits ? this.edits.base : this.saved;
    this.#keep(same(sheet, this.saved) ? undefined : { base, sheet });
  }

  discard() {
    this.#keep(undefined);
  }

  /** @param {Edits | undefined} edits */
  #keep(edits) {
    this.edits = edits;
    rememberInTab(`draft:${this.id}`, edits);
  }

  /**
   * Save the character and say how that went. If another tab has changed it since the editing began,
   * both versions are kept.
   * @param {Edits["sheet"]} sheet
   * @returns {Promise<saves.Character | undefined>} Nothing if `saving` has a problem with it.
   */
  async save(sheet) {
    if (this.saving.busy) return undefined;
    const base = this.edits ? this.edits.base : this.saved;
    return this.saving.run(async (ask) => {
      const tidy = await ask("saves.tidy_sheet", { sheet });
      const id = this.id.startsWith("new ") ? newId() : this.id;
      const next = { ...base, ...tidy, id, campaign: sheet.campaign ?? campaign().id };
      let isSaved = await update("characters", id, (old) => (!old || same(old, base) ? next : old));
      const isForked = !same(find("characters", id), next);
      const character = isForked ? { ...next, id: newId(), name: secondName(next.name) } : next;
      if (isForked) isSaved = await put("characters", character);
      // What storage refused stays a draft too, under its own id, so that a reload keeps it.
      if (this.sheet === sheet || !this.edits) this.discard();
      else this.#keep({ ...this.edits, base: next });
      if (!isSaved) rememberInTab(`draft:${character.id}`, { base: character, sheet: character });
      const forked = `Another tab changed this character, so yours is saved as ${character.name}.`;
      toastSaved(isSaved, isForked ? forked : `${character.name} is saved.`);
      return character;
    });
  }

  /** Whether it holds anything that the saved character does not. */
  get isEdited() {
    return Boolean(this.edits) && !same(this.edits?.sheet, this.saved);
  }
}

/** @returns {{ id: string, sheet: Edits["sheet"] }[]} Those begun or changed in any tab, and not saved. */
export function unsavedDrafts() {
  return rememberedNames("draft:")
    .map((name) => ({ id: name.slice("draft:".length), sheet: recall(name).sheet }))
    .filter(
      ({ id, sheet }) =>
        id !== LOOSE_CARD && isDraft(sheet) && !same(sheet, find("characters", id)),
    );
}

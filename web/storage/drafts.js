/**
 * A character being edited. Its changes outlast a refresh, and reach the store only when saved.
 *
 * @import { Character, Sheet } from "./records.js"
 */
import { call } from "../engine/engine.js";
import controls from "../generated/roll.json";
import { asName } from "./bookmarks.js";
import { campaign } from "./campaigns.js";
import { recall, remember } from "./local.js";
import { isSheet, same } from "./records.js";
import { find, newId, put, update } from "./store.js";

/**
 * One of the suggested minimalist characters, without a name.
 * @param {typeof controls.mini.templates[number]} template
 */
export function fromTemplate({ focus, ...card }) {
  return { ...card, skills: focus.map(({ name, bonus }) => ({ name, rating: bonus })) };
}

/** @type {(game: string) => Sheet} */
function blank(game) {
  const sheet = { name: "", game, notes: "", skills: [{ name: "", rating: 1 }] };
  return game === "mini" ? { ...sheet, ...fromTemplate(controls.mini.templates[0]) } : sheet;
}

/** @type {(sheet: any) => boolean} Like a sheet, but its numbers may be anything that was typed. */
const isDraft = (sheet) =>
  Array.isArray(sheet?.skills) &&
  isSheet({
    ...sheet,
    skills: sheet.skills.map((/** @type {any} */ skill) => ({ name: skill?.name, rating: 0 })),
    attributes: sheet.attributes && {},
  });

export class Draft {
  /** @type {{base?: Character, sheet: Sheet & {campaign?: string}} | undefined} */
  #edits;
  #key;

  /**
   * @param {string} game The game of a new character.
   * @param {string} id A saved character's id, or "" for a new one.
   */
  constructor(game, id = "") {
    this.game = game;
    this.id = id;
    this.#key = `draft:${id || `new ${game}`}`;
    const kept = recall(this.#key);
    if (isDraft(kept?.sheet)) this.#edits = kept;
  }

  get saved() {
    return find("characters", this.id);
  }

  get isEdited() {
    return this.#edits !== undefined;
  }

  /** @returns {Sheet & {campaign?: string}} */
  get sheet() {
    return this.#edits?.sheet ?? this.saved ?? blank(this.game);
  }

  /** @param {Partial<Character>} patch */
  change(patch) {
    const base = this.#edits ? this.#edits.base : this.saved;
    this.#keep({ base, sheet: { ...this.sheet, ...patch } });
  }

  discard() {
    this.#keep(undefined);
  }

  /** @param {{base?: Character, sheet: Sheet} | undefined} edits */
  #keep(edits) {
    this.#edits = edits;
    remember(this.#key, edits);
  }

  /**
   * Save the character, or reject with what is wrong with it. If another tab has changed it since
   * the editing began, both versions are kept.
   * @returns {Promise<{character: Character, saved: boolean, forked: boolean}>}
   */
  async save() {
    const { sheet } = this;
    const base = this.#edits ? this.#edits.base : this.saved;
    const checked = await call("saves.sheet", { sheet });
    const place = { id: base?.id ?? newId(), campaign: sheet.campaign ?? campaign().id };
    /** @type {Character} */
    const next = { ...base, ...checked, ...place };
    let saved = await update("characters", next.id, (old) =>
      !old || same(old, base) ? next : old,
    );
    const forked = !same(find("characters", next.id), next);
    const character = forked ? { ...next, id: newId(), name: asName(`${next.name} (2)`) } : next;
    if (forked) saved = await put("characters", character);
    if (saved) this.discard();
    else this.#keep({ base: base && character, sheet: base ? character : sheet });
    return { character, saved, forked };
  }
}

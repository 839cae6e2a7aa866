// A minimalist roll, and the card that it is made from.

import { NO_DICE, RollSession } from "../../roll/session.js";
import { party } from "../../storage/campaigns.js";
import { recall, remember } from "../../storage/local.js";
import { abilities, SHEET_KINDS } from "../../storage/sheets.js";
import { ready } from "../../storage/store.js";
import { Draft, LOOSE_CARD } from "../saves/drafts.js";

/** @typedef {import("#contract").saves.Skill} Skill */

export const MAGIC = "Improvised magic";

export class CardSession extends RollSession {
  card = new Draft(String(recall("card") || LOOSE_CARD));
  editing = false;
  /** @type {import("../../core/problems.js").Problem | undefined} why the card was not saved */
  cardProblem;
  /** The name of the focus ability that was tapped. */
  focusName = "";
  /** The id of the saved character on the other side of a contest. */
  rivalId = "";
  #saving = false;
  #hasLeft = false;

  /** @param {import("../../core/router.js").Route} route */
  async show(route) {
    const isBare = !/^#v1\//i.test(route.link);
    const shown = super.show(route);
    this.rivalId = "";
    if (isBare) this.change(this.valuesFor());
    await ready;
    if (this.#hasLeft) return;
    const saved = party("mini");
    const { who } = this.values;
    const named = !isBare && who !== this.sheet.name && saved.find(({ name }) => name === who);
    if (named) this.#hold(named.id);
    else if (!this.card.isEdited && !saved.some(({ id }) => id === this.card.id)) {
      this.#hold(saved[0]?.id ?? "");
    }
    if (isBare && !this.hasDice && !this.rolling) this.change(this.valuesFor());
    this.redraw();
    await shown;
  }

  leave() {
    this.#hasLeft = true;
    super.leave();
  }

  get sheet() {
    return this.card.sheet ?? SHEET_KINDS.mini.blank;
  }

  get rival() {
    return party("mini").find(({ id }) => id === this.rivalId);
  }

  /**
   * What the card, and a saved rival's, give a roll of one attribute.
   * @param {string} attribute
   * @returns {import("../../core/link.js").Values}
   */
  valuesFor(attribute = this.values.attribute) {
    const all = abilities(this.sheet);
    const { values } = all.find((one) => one.values.attribute === attribute) ?? all[0];
    const { rival } = this;
    return rival ? { ...values, against: rival.attributes?.[values.attribute] ?? 0 } : values;
  }

  /** @param {string} attribute */
  rollAttribute(attribute) {
    this.values = { ...this.values, ...NO_DICE, ...this.valuesFor(attribute) };
    return this.roll();
  }

  /** @param {Skill} skill */
  isFocus({ name, rating }) {
    return this.values.focus === rating && [this.focusName, this.values.label].includes(name);
  }

  /** @param {Skill} skill */
  toggleFocus(skill) {
    const { label } = this.values;
    const isOurs = !label || this.sheet.skills.some(({ name }) => name === label);
    const on = !this.isFocus(skill);
    this.focusName = on ? skill.name : "";
    this.change({ focus: on ? skill.rating : 0, label: isOurs ? this.focusName || null : label });
  }

  toggleMagic() {
    const label = this.values.label === MAGIC ? this.focusName || null : MAGIC;
    this.change({ label, focus: this.values.focus });
  }

  /** @param {string} id A saved character's, or "" for the card that is not saved. */
  #hold(id) {
    this.card = new Draft(id || LOOSE_CARD);
    remember("card", id);
  }

  /** @param {string} id */
  pickCard(id) {
    this.#hold(id);
    if (!this.#hasLeft) this.closeEditor();
  }

  openEditor() {
    this.editing = true;
    this.redraw();
  }

  closeEditor() {
    const label = this.values.label === this.focusName ? null : this.values.label;
    [this.editing, this.cardProblem, this.focusName] = [false, undefined, ""];
    if (this.rivalId === this.card.id) this.rivalId = "";
    this.change({ ...this.valuesFor(), focus: 0, label });
  }

  async saveCard() {
    if (this.#saving) return;
    this.#saving = true;
    const saved = await this.card.save(this.sheet);
    if (saved) this.pickCard(saved.id);
    this.cardProblem = this.card.saving.problem ?? undefined;
    this.redraw();
    this.#saving = false;
  }
}

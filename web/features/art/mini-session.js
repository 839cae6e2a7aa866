// A minimalist roll, and the card that it is made from. What is lit on the card follows from the
// link, so a reload, Back or a friend's link never leaves a number counting unseen.

import { recallInTab, rememberInTab } from "../../core/local.js";
import { observed } from "../../core/view.js";
import { RollSession } from "../../roll/session.js";
import { party } from "../../storage/campaigns.js";
import { abilities, SHEET_KINDS } from "../../storage/sheets.js";
import { ready } from "../../storage/store.js";
import { Draft, LOOSE_CARD } from "../saves/drafts.js";

/** @import { saves } from "#contract" */
/** @import { Values } from "../../core/link.js" */

export const MAGIC = "Improvised magic";

export class CardSession extends RollSession {
  card = new Draft(String(recallInTab("card") || LOOSE_CARD));
  editing = false;
  /** @type {Record<string, string>} The focus ability or rival behind a number, which no link holds. */
  sources = { ...recallInTab("card-sources") };
  #visits = 0;

  /** @param {ConstructorParameters<typeof RollSession>} args */
  constructor(...args) {
    super(...args);
    observed(this);
  }

  /** @returns {saves.Sheet} */
  get sheet() {
    return this.card.sheet ?? SHEET_KINDS[this.mode].blank;
  }

  /** @param {import("../../core/router.js").Route} route */
  async open(route) {
    const [isBare, visit] = [!/^#v1\//i.test(route.link), ++this.#visits];
    const opened = super.open(route);
    if (isBare) this.setUp();
    await ready;
    if (visit !== this.#visits) return opened;
    const saved = party(this.mode);
    const named = !isBare && !this.isOwn && saved.find(({ name }) => name === this.values.who);
    if (named) this.#hold(named.id);
    else if (!this.card.isEdited && !saved.some(({ id }) => id === this.card.id)) {
      this.#hold(saved[0]?.id ?? LOOSE_CARD);
    }
    if (isBare && !this.hasDice && !this.rolling && !this.isOwn) this.setUp();
    return opened;
  }

  close() {
    this.#visits += 1;
    super.close();
  }

  /** @param {string} [attribute] What the card gives a roll of it. */
  #valuesOf(attribute) {
    const all = abilities(this.sheet).map(({ values }) => values);
    return all.find((values) => values.attribute === attribute) ?? all[0];
  }

  /** Whether the set-up is this card's, and not somebody else's. */
  get isOwn() {
    const { who, rating } = this.#valuesOf(this.values.attribute);
    return (this.values.who ?? null) === who && (Boolean(who) || this.values.rating === rating);
  }

  /** @type {(name: string, values: Values) => string} */
  #keyOf = (name, values) =>
    [this.card.id, name, values[name], name === "against" && values.attribute].join(" ");

  /** @type {(name: string, values: Values, source?: string) => void} */
  #note = (name, values, source = "") => {
    this.sources = { ...this.sources, [this.#keyOf(name, values)]: source };
    rememberInTab("card-sources", this.sources);
  };

  /** The card's focus ability that gives the link its bonus, if one does. */
  get focus() {
    const fitting = this.sheet.skills.filter(
      ({ rating }) => this.isOwn && rating === this.values.focus,
    );
    const names = [this.values.label, this.sources[this.#keyOf("focus", this.values)]];
    return names.map((wanted) => fitting.find(({ name }) => name === wanted)).find(Boolean);
  }

  get rivals() {
    return party(this.mode).filter(({ id }) => id !== this.card.id);
  }

  /** The saved character whose rating the link's opposition is, if it is one's. */
  get rival() {
    const id = this.isOwn && this.sources[this.#keyOf("against", this.values)];
    return this.rivals.find((rival) => rival.id === id);
  }

  /**
   * Make the set-up this card's. Somebody else's focus and label go.
   * @param {Values} [patch]
   * @param {saves.Character | null} [rival]
   */
  setUp(patch = {}, rival = this.rival) {
    /** @type {Values} */
    const values = {
      ...(this.isOwn ? {} : { focus: 0, label: null }),
      ...patch,
      ...this.#valuesOf(patch.attribute ?? this.values.attribute),
    };
    if (rival) values.against = rival.attributes?.[values.attribute] ?? 0;
    this.#note("against", { ...this.values, ...values }, rival?.id);
    return this.change(values);
  }

  /** @param {number | null} against a rating that is no saved character's, or null for the world */
  oppose(against) {
    this.#note("against", { ...this.values, against });
    return this.change({ against });
  }

  /** @param {string} attribute While real dice are being tapped in, they are its roll. */
  rollAttribute(attribute) {
    this.setUp({ attribute });
    if (!this.entry.isOpen) this.roll();
  }

  /** The label, unless it is only the name of a focus ability, or somebody else's. */
  get #ownLabel() {
    const { label } = this.values;
    return this.isOwn && !this.sheet.skills.some(({ name }) => name === label) ? label : null;
  }

  /** @param {saves.Skill} skill */
  toggleFocus(skill) {
    const on = this.focus === skill ? undefined : skill;
    const focus = on?.rating ?? 0;
    this.#note("focus", { focus }, on?.name);
    this.setUp({ focus, label: this.#ownLabel ?? on?.name ?? null });
  }

  toggleMagic() {
    this.setUp({ label: this.values.label === MAGIC ? (this.focus?.name ?? null) : MAGIC });
  }

  /** @param {string} id */
  #hold(id) {
    if (id !== this.card.id) this.card = new Draft(id);
    rememberInTab("card", id);
  }

  /**
   * Take up a card, or the same one after it was edited. Its focus abilities start off.
   * @param {string} id
   */
  play(id = this.card.id) {
    const { rival } = this;
    const label = id === this.card.id && !this.focus ? this.#ownLabel : null;
    this.#hold(id);
    this.editing = false;
    if (rival?.id === id) this.setUp({ focus: 0, label, against: null }, null);
    else this.setUp({ focus: 0, label }, rival ?? null);
  }

  async saveCard() {
    const visit = this.#visits;
    const saved = await this.card.save(this.sheet);
    if (saved && visit === this.#visits) this.play(saved.id);
    else if (saved) this.#hold(saved.id);
  }
}

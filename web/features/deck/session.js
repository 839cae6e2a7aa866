// The deck on the screen: the device's own list, or someone's link, and the rule to judge it by.

import { glanceAt, knowParams, withValues, writeLink } from "../../core/link.js";
import { LinkSession } from "../../core/link-session.js";
import { Request } from "../../core/request.js";
import { observed } from "../../core/view.js";
import controls from "../../generated/deck.json";
import { announce } from "../../ui/notices.js";
import { cacheNow, device, hasRows, save } from "./device.js";
import { Lookup } from "./lookup.js";

/** @import { deck } from "#contract" */
/** @import { Values } from "../../core/link.js" */
/** @import { Ask } from "../../core/request.js" */

knowParams("deck", controls.params);

/** Milliseconds of rest after a key, before checking and before sending names to Scryfall. */
const [CHECK_AFTER, LOOK_UP_AFTER] = [250, 1_500];

/** @param {unknown} link */
const listIn = (link) => /[?&;]list=([^&]*)/i.exec(String(link))?.[1].replace(/%2C/gi, ",");

/** @extends {LinkSession<deck.DeckView>} */
export class DeckSession extends LinkSession {
  /** @type {deck.Visit | null} set while someone's link shows */
  visit = null;
  /** @type {string[]} cards that were just given a rarity, which stay where they are */
  settled = [];
  /** @type {Record<string, number>} how many rows each list of cards shows, if more were asked for */
  pages = {};
  /** @type {Values} the league's rule, for coming back to it from a named one */
  league = {};
  /** Whether League was chosen here, even if its limits are still those of a named rule. */
  isLeagueOpen = false;
  /** Reading a file or a league's link. */
  reading = new Request();
  lookup = new Lookup(this);
  #typing = 0;
  #announced = "";

  constructor() {
    super("deck", (link, ask) => this.#check(link, ask));
    observed(this);
  }

  get text() {
    return this.visit ? (this.view?.sharedText ?? "") : String(device.draft.text ?? "");
  }

  /** @returns {Record<string, string>} */
  get chosen() {
    return this.visit?.chosen ?? device.chosen;
  }

  /** @param {string} address */
  open(address) {
    const link = /^#v/i.test(address) ? address : writeLink("deck", { ...device.draft.values });
    const isShared = listIn(link) !== undefined && listIn(link) !== listIn(device.draft.link);
    this.close();
    this.visit = isShared ? { link, chosen: {}, afresh: false } : null;
    this.settled = [];
    this.isLeagueOpen = false;
    if (!isShared) this.lookup.expect(0);
    return this.show(link);
  }

  close() {
    clearTimeout(this.#typing);
    this.reading.stop();
    this.lookup.stop();
    this.leave();
  }

  /** @param {string} link @param {Ask} ask */
  async #check(link, ask) {
    const source = this.visit ?? this.text;
    if (hasRows(device.table)) {
      save("index", await ask("deck.index", { rarities: device.table }));
      save("table", {});
    }
    const { index, chosen } = device;
    const keys = hasRows(index) ? await ask("deck.keys", { source }) : [];
    const table = Object.fromEntries(keys.map((key) => [key, index[key]]));
    const known = { chosen, table, ...cacheNow() };
    return ask("deck.open", { link: withValues(link, { list: null }), source, device: known });
  }

  /** @param {deck.DeckView} view */
  accept({ link, check }) {
    const values = { ...glanceAt("deck", link), list: null };
    if (!this.visit) save("draft", { text: this.text, values, link });
    if (check && check.summary !== this.#announced) announce(check.summary);
    this.#announced = check?.summary ?? "";
    this.lookup.checked();
  }

  /** Check again, with the cards sorted afresh. @param {Values} patch */
  set(patch) {
    this.settled = [];
    const isOtherPrinting = "printing" in patch && patch.printing !== this.values.printing;
    if (isOtherPrinting && !this.visit) this.lookup.expect(0);
    return this.change(patch);
  }

  /** @param {string} text what the box now holds */
  type(text) {
    this.#adopt(text);
    this.#typing = setTimeout(() => {
      this.lookup.expect(LOOK_UP_AFTER);
      this.set({});
    }, CHECK_AFTER);
  }

  /** Take another list. The one that it replaces can be brought back. @param {string} text */
  replace(text) {
    setDraftAside(text);
    this.#adopt(text);
    this.view = null;
    this.lookup.expect(0);
    return this.set({ seed: null });
  }

  /** An edit makes a shared deck the device's own, without the link's rarities. @param {string} text */
  #adopt(text) {
    clearTimeout(this.#typing);
    this.reading.stop();
    this.lookup.stop();
    const { visit } = this;
    if (visit) setDraftAside(text);
    save("draft", { ...device.draft, text });
    if (!visit) return;
    save("chosen", { ...device.chosen, ...visit.chosen });
    this.visit = null;
    this.change({ list: null, label: null, who: null }, { push: true });
  }

  /** @param {string} key @param {string} [rarity] left out, the choice is taken back */
  choose(key, rarity) {
    const { [key]: _, ...others } = this.chosen;
    const chosen = rarity ? { ...others, [key]: rarity } : others;
    if (this.visit) this.visit = { ...this.visit, chosen };
    else save("chosen", chosen);
    return this.change({});
  }

  /** Put the device's word on a shared deck's rarities before the link's. */
  async lookUpAfresh() {
    if (this.visit) this.visit = { ...this.visit, afresh: true };
    if (await this.set({})) this.lookup.start();
  }
}

/** @param {string} next the text that is about to take the draft's place */
function setDraftAside(next) {
  const { text } = device.draft;
  if (typeof text === "string" && text.trim() && text !== next) save("previous", { text });
}

// The deck on the screen: its text and options, and what the rules last said of it.

import { problemFrom } from "../../core/problems.js";
import { setAddress } from "../../core/router.js";
import { call } from "../../engine/engine.js";
import { announce } from "../../ui/notices.js";
import { cacheNow, Lookup } from "./lookup.js";
import { load, save } from "./storage.js";

/** @import { Values } from "../../core/link.js" */
/** @import { Problem } from "../../core/problems.js" */
/** @import { About, Result } from "./types.js" */

/** Milliseconds of rest after a key, before checking and before sending names to Scryfall. */
const [CHECK_AFTER, LOOK_UP_AFTER] = [250, 1_500];

export class Session {
  /** @type {About | undefined} */ about;
  /** @type {Result | undefined} */ result;
  /** @type {Problem | undefined} */ problem;
  /** @type {{ link: string, summary: string } | undefined} */ league;
  /** How far a long check has come. @type {number | undefined} */ progress;
  text = "";
  /** A deck link's parameters, without its list. @type {Values} */ values = {};
  /** The shared deck that this one began as, for its rarities. @type {string | null} */
  packed = null;
  /**
   * Set while someone's link shows. The device's list and rarities play no part until an edit.
   * @type {{ chosen: Record<string, string> } | undefined}
   */
  visit;
  /** Cards that were just given a rarity, which stay where they are. @type {string[]} */
  settled = [];
  /** What the views remember for as long as the screen is open. @type {Record<string, any>} */
  shown = {};
  unsaved = false;

  #closed = false;
  #asking = new AbortController();
  #timer = 0;

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = () => void (this.#closed || draw());
    this.lookup = new Lookup(this);
    this.#restore();
    call("deck.describe").then(
      (about) => {
        this.about = about;
        this.draw();
      },
      (error) => this.fail(error),
    );
  }

  /** @param {string} link */
  async open(link) {
    const signal = this.#askAfresh();
    this.lookup.stop();
    this.#restore();
    this.draw();
    if (!/^#v/i.test(link) || link === load("draft").link) return this.#start(0);
    try {
      const { values, packed, text } = await call("deck.open", { link }, { signal });
      const { rule, limits, printing } = values;
      if (packed) Object.assign(this, { values, packed, text, visit: { chosen: {} } });
      else this.values = { ...this.values, rule, limits, printing };
      this.#start(0);
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  close() {
    this.#closed = true;
    this.#askAfresh();
    this.lookup.stop();
  }

  #restore() {
    const { text, values, packed } = load("draft");
    this.text = typeof text === "string" ? text : "";
    this.values = values?.constructor === Object ? values : {};
    this.packed = typeof packed === "string" ? packed : null;
    this.visit = this.result = this.problem = undefined;
  }

  /** @param {string} text what the box now holds */
  type(text) {
    this.#adopt(text);
    this.#askAfresh();
    this.#timer = setTimeout(() => this.#start(LOOK_UP_AFTER), CHECK_AFTER);
    this.draw();
  }

  /**
   * Take another list. The one it replaces can be brought back.
   * @param {string} text
   * @param {string | null} packed
   */
  replace(text, packed = null) {
    setDraftAside(text);
    this.packed = packed;
    this.values = { ...this.values, label: null, who: null, seed: null };
    this.#adopt(text);
    this.result = undefined;
    return this.#start(0);
  }

  /** @param {string} text */
  #adopt(text) {
    if (this.visit) {
      setDraftAside(text);
      save("chosen", { ...load("chosen"), ...this.visit.chosen });
      this.visit = undefined;
    }
    this.text = text;
    if (!text.trim()) this.packed = null;
    this.lookup.stop();
    this.#keep({ text, packed: this.packed });
  }

  /** @param {Record<string, unknown>} patch */
  #keep(patch) {
    if (!this.visit) this.unsaved = !save("draft", { ...load("draft"), ...patch });
  }

  /** @param {Values} patch */
  change(patch) {
    const { printing } = this.values;
    this.values = { ...this.values, ...patch };
    this.settled = [];
    if (this.values.printing !== printing) this.lookup.expect(0);
    return this.check();
  }

  /**
   * @param {string} key
   * @param {string | undefined} rarity `undefined` takes the choice back
   */
  choose(key, rarity) {
    const entries = Object.entries({ ...this.chosen, [key]: rarity });
    const chosen = Object.fromEntries(entries.filter(([, choice]) => choice));
    if (this.visit) this.visit = { chosen: /** @type {Record<string, string>} */ (chosen) };
    else if (!save("chosen", chosen)) this.unsaved = true;
    return this.check();
  }

  /** @returns {Record<string, string>} */
  get chosen() {
    return this.visit?.chosen ?? load("chosen");
  }

  /** @param {number} lookUpAfter */
  #start(lookUpAfter) {
    this.settled = [];
    this.lookup.expect(lookUpAfter);
    return this.check();
  }

  async check() {
    const signal = this.#askAfresh();
    const { values, packed, visit } = this;
    this.draw();
    try {
      this.league = await call("deck.league", { values }, { signal });
      this.#keep({ values });
      const args = {
        text: visit ? null : this.text,
        values,
        packed,
        chosen: this.chosen,
        rarities: visit ? null : load("table"),
        ...cacheNow(),
      };
      const onProgress = (/** @type {number} */ share) => {
        this.progress = Math.max(share, this.progress ?? 0);
        this.draw();
      };
      const hasList = this.text.trim();
      this.#show(hasList ? await call("deck.check", args, { signal, onProgress }) : undefined);
    } catch (error) {
      if (signal.aborted) return;
      this.result = undefined;
      this.#point();
      await this.fail(error);
    }
  }

  /** @param {Result | undefined} result */
  #show(result) {
    if (result && result.summary !== this.result?.summary) announce(result.summary);
    this.result = result;
    this.problem = this.progress = undefined;
    this.#point();
    this.lookup.checked();
    this.draw();
  }

  /** Put the link in the address bar, and note that it is this device's own list. */
  #point() {
    const link = this.result?.link ?? this.league?.link;
    if (!link || (this.visit && !this.result)) return;
    this.#keep({ link });
    setAddress(link, { replace: true });
  }

  /** @param {unknown} error */
  async fail(error) {
    this.progress = undefined;
    this.problem = await problemFrom(error);
    this.draw();
  }

  /** Drop any check that is due or under way. */
  #askAfresh() {
    clearTimeout(this.#timer);
    this.#asking.abort();
    this.#asking = new AbortController();
    this.progress = undefined;
    return this.#asking.signal;
  }
}

/** @param {string} next the text that is about to take the draft's place */
function setDraftAside(next) {
  const { text, packed } = load("draft");
  if (typeof text === "string" && text.trim() && text !== next) save("previous", { text, packed });
}

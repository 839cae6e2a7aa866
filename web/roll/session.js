// What a dice screen holds: a set-up, its result and its odds, kept in step with the address bar.

import { glanceAt, paramsOf, writeLink } from "../core/link.js";
import { problemFrom } from "../core/problems.js";
import { setAddress } from "../core/router.js";
import { tapEndedASeed } from "../core/typing.js";
import { call } from "../engine/engine.js";
import { goOffline } from "../engine/updates.js";
import { NAMING } from "../storage/bookmarks.js";
import { onRulesChange, startingValues } from "../storage/campaigns.js";
import { announce } from "../ui/notices.js";
import { additions } from "./additions.js";
import { Odds } from "./odds.js";

/** @typedef {import("../core/link.js").Values} Values */
/** @typedef {import("../ui/result.js").Result} Result */
/** @typedef {"rolled" | "entered" | "typed" | "adjusted" | "opened"} How how dice came to show */

export const NO_DICE = { seed: null, dice: null, aside: null, shifts: null };

/** @type {Map<string, Values>} where each screen was left, for coming back to it */
const lastSeen = new Map();
onRulesChange(() => lastSeen.clear());

export class RollSession {
  /** @type {Result | null} null until Python has answered for the present dice */
  result = null;
  /** @type {import("../core/problems.js").Problem[]} */
  problems = [];
  /** @type {How} */
  how = "opened";
  /** @type {{ faces: number[], more: number } | null} real dice, while they are being tapped in */
  entry = null;
  /** A tap on Roll that Python has yet to answer. */
  rolling = false;
  /** Counts the throws shown, so that each can tumble in once. */
  throws = 0;
  #request = new AbortController();

  /**
   * @param {string} mode
   * @param {Values} initial the set-up that the screen opens with
   * @param {() => void} redraw
   */
  constructor(mode, initial, redraw) {
    const defaults = Object.entries(paramsOf(mode)).map(([name, param]) => [name, param.default]);
    this.mode = mode;
    /** @type {Values} */
    this.initial = { ...Object.fromEntries(defaults), ...initial };
    this.values = this.initial;
    this.redraw = redraw;
    this.odds = new Odds(redraw);
  }

  get link() {
    return writeLink(this.mode, this.values);
  }

  get setupLink() {
    return writeLink(this.mode, { ...this.values, ...NO_DICE });
  }

  get hasDice() {
    return Boolean(this.values.seed || this.values.dice);
  }

  /** What the odds are asked for. */
  get oddsLink() {
    return writeLink(this.mode, { ...this.values, ...NO_DICE, label: null, who: null });
  }

  /** @returns {Values} what the screen opens with next time */
  get keepsake() {
    return { ...this.values, ...NO_DICE };
  }

  /** @param {string} field */
  isInvalid(field) {
    return this.problems.some((problem) => problem.field === field);
  }

  /** @param {import("../core/router.js").Route} route */
  async show({ link, roll }) {
    const bare = !/^#v1\//i.test(link);
    const starting = bare ? (lastSeen.get(this.mode) ?? startingValues(this.mode)) : {};
    this.values = { ...this.initial, ...starting, ...glanceAt(this.mode, link) };
    this.result = this.entry = null;
    this.problems = [];
    this.rolling = false;
    if (bare) setAddress(this.link, { replace: true });
    const answered = await this.ask("opened", { link: bare ? this.link : link, adopt: true });
    if (answered && roll && !this.problems.length) this.roll();
  }

  /**
   * Change the set-up. Dice that were showing go, so that they never pass for a roll of the new one.
   * @param {Values} patch
   */
  change(patch) {
    const mending = this.problems.length > 0 && !this.rolling;
    const keep = mending || Object.keys(patch).every((name) => NAMING.includes(name));
    const leavingRoll = this.hasDice && !keep;
    this.values = { ...this.values, ...(keep ? {} : NO_DICE), ...patch };
    if (leavingRoll) this.result = null;
    if (!keep) this.entry = null;
    setAddress(this.link, { replace: !leavingRoll });
    return this.ask(this.rolling ? "rolled" : mending ? "opened" : "adjusted");
  }

  async roll() {
    if (tapEndedASeed() && this.values.seed) return false;
    this.rolling = true;
    this.entry = null;
    return this.ask("rolled", { push: true });
  }

  /** The link that a tap on Roll gives a fresh seed. */
  get linkToRoll() {
    return this.setupLink;
  }

  /**
   * Show given dice with the present set-up.
   * @param {Values} dice
   * @param {How} how
   */
  place(dice, how) {
    this.values = { ...this.values, ...dice };
    this.rolling = false;
    this.entry = null;
    return this.ask(how, { push: how !== "adjusted" });
  }

  /** @param {import("../ui/dice.js").Die} die a six that was tapped */
  toggleSix(die) {
    const aside = this.result?.roll.aside + (die.mark === "aside" ? -1 : 1);
    return this.place({ aside }, "adjusted");
  }

  /**
   * The parameters that real dice give.
   * @param {number[]} faces
   * @returns {Values}
   */
  withFaces(faces) {
    return { ...NO_DICE, dice: faces };
  }

  leave() {
    this.#request.abort();
    this.odds.stop();
    if (!this.problems.length) lastSeen.set(this.mode, this.keepsake);
  }

  /**
   * Ask Python about the present values. A newer request drops this one's reply.
   * @param {How} how
   * @param {{ link?: string, push?: boolean, adopt?: boolean }} options `adopt`: the link came from
   *   outside, so the controls take Python's reading of it
   * @returns {Promise<boolean>} whether the reply was used
   */
  async ask(how, { link = this.link, push = false, adopt = false } = {}) {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    this.redraw();
    const asked = this.rolling
      ? call("roll.throw", { link: this.linkToRoll }, { signal })
      : call("roll.open", { link }, { signal });
    const reply = await asked.catch((error) => ({ problems: [error] }));
    if (signal.aborted) return false;
    const problems = await Promise.all((reply.problems ?? []).map(problemFrom));
    if (signal.aborted) return false;
    this.problems = problems;
    this.rolling = false;
    const before = this.result;
    this.result = reply.view ?? null;
    if (this.result) this.#accept(this.result, how, push || how === "rolled", before);
    else {
      if (adopt && reply.setup) this.#salvage(reply.setup);
      this.odds.clear();
    }
    this.redraw();
    return true;
  }

  /**
   * @param {Result} result
   * @param {How} how
   * @param {boolean} push
   * @param {Result | null} before the result that this one replaces
   */
  #accept(result, how, push, before) {
    this.values = result.setup;
    setAddress(result.link, { replace: !push });
    this.odds.follow(this.oddsLink);
    if (!result.roll) return;
    if (how !== "adjusted") {
      this.how = how;
      this.throws += 1;
    }
    announce(result.summary);
    for (const { onResult } of additions) onResult?.(result, how, before);
    goOffline();
  }

  /** @param {Values} kept what Python could read of a bad link */
  #salvage(kept) {
    const readable = Object.entries(kept).filter(([, value]) => value !== null);
    this.values = { ...this.initial, ...Object.fromEntries(readable) };
  }
}

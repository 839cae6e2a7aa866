// What the batch screen holds: its rolls and their result, kept in step with the address bar.

import { writeLink } from "../../core/link.js";
import { setAddress } from "../../core/router.js";
import { goOffline } from "../../engine/updates.js";
import { announce } from "../../ui/notices.js";
import { onRulesChange, record } from "../saves/hooks.js";
import { asRolls } from "../saves/party.js";
import { freshRows } from "./batch-rows.js";
import { Errand } from "./errand.js";
import { isBare } from "./views.js";

/** @typedef {import("../../ui/result.js").Result} Result */
/** @typedef {import("../saves/party.js").Row} Row */

/** @type {{ rows: Row[], naming: BatchSession["naming"] } | undefined} for coming back */
let lastSeen;
onRulesChange(() => (lastSeen = undefined));

export class BatchSession {
  /** @type {Row[]} */
  rows = [];
  /** @type {{ label?: string | null, who?: string | null }} */
  naming = {};
  /** @type {Result | null} */
  result = null;
  /** Whether each roll shows its own difficulty even while they are all the same. */
  apart = false;
  origin = "";
  throws = 0;
  #rolling = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.errand = new Errand(redraw);
  }

  /** @param {import("../../core/router.js").Route} route */
  async show({ link, roll }) {
    this.result = null;
    this.#rolling = false;
    if (isBare(link)) {
      Object.assign(this, lastSeen ?? { rows: freshRows("pool") });
      await this.#ask(this.#link(), "adjusted");
    } else {
      this.rows = [];
      await this.#ask(link, "opened");
    }
    if (roll && this.result) this.roll();
  }

  /**
   * Dice that were showing go, so that they never pass for a roll of the new set-up.
   * @param {Row[]} rows
   */
  change(rows) {
    const push = Boolean(this.result?.roll);
    this.rows = rows;
    if (push) this.result = null;
    this.#ask(this.#link(), "adjusted", push);
  }

  /**
   * Names never change the dice, so those stay.
   * @param {{ rows?: Row[], naming?: BatchSession["naming"] }} renamed
   */
  rename(renamed) {
    Object.assign(this, renamed);
    this.#ask(this.#link(this.result?.setup.seed), "adjusted");
  }

  roll() {
    this.#rolling = true;
    this.#ask(this.#link(), "rolled");
  }

  /** @param {string} [seed] */
  #link(seed) {
    return writeLink("batch", { ...this.naming, seed, rolls: asRolls(this.rows) });
  }

  /**
   * A tap on Roll that is still waiting for Python goes to the newest set-up.
   * @param {string} link
   * @param {"rolled" | "opened" | "adjusted"} asked
   */
  #ask(link, asked, push = false) {
    const how = this.#rolling ? "rolled" : asked;
    return this.errand.run(async (ask) => {
      const result = await (how === "rolled"
        ? ask("roll.throw", { link }).then((opened) => ask("roll.resolve", { link: opened.link }))
        : ask("roll.resolve", { link })
      ).catch((error) => {
        if (error.code && error.name !== "AbortError") [this.result, this.#rolling] = [null, false];
        throw error;
      });
      this.#rolling = false;
      this.#accept(result, how);
      setAddress(result.link, { replace: !push && how !== "rolled" });
    });
  }

  /**
   * @param {Result} result
   * @param {"rolled" | "opened" | "adjusted"} how
   */
  #accept(result, how) {
    const { label, who } = result.setup;
    /** @type {Result[]} */
    const each = result.results;
    this.result = result;
    this.naming = { label, who };
    this.rows = each.map(({ mode, planned }) => ({ mode, values: planned }));
    lastSeen = { rows: this.rows, naming: this.naming };
    if (!result.roll || how === "adjusted") return;
    this.origin = how === "rolled" ? "Rolled here" : "Replayed from a link";
    this.throws += 1;
    announce(result.summary);
    for (const row of each) {
      record({ ...row, setup: { ...row.setup, label: row.setup.label ?? label } }, how);
    }
    goOffline();
  }
}

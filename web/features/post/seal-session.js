// What the sealed-roll screen holds, and the steps that it can take.

import { setAddress } from "../../core/router.js";
import { goOffline } from "../../engine/updates.js";
import { Odds } from "../../roll/odds.js";
import { find, put, remove } from "../../storage/store.js";
import { announce, toast } from "../../ui/notices.js";
import { record } from "../saves/hooks.js";
import { Errand } from "./errand.js";
import { copyPost, postsFor } from "./post-box.js";
import { keepSeal, keptSeals, markRevealed } from "./seals.js";

/**
 * @import { Ask } from "./errand.js"
 * @typedef {object} View
 * @property {"reply" | "await-reply" | "reveal" | "await-reveal" | "watch" | "done" | "refused"} turn
 * @property {"gm" | "player" | null} role
 * @property {string} link
 * @property {import("../../ui/result.js").Result} result
 * @property {import("./views.js").Flag[]} flags
 * @property {string | null} remembered
 * @property {string | null} recovery
 * @property {import("./post-box.js").Posts} posts
 * @typedef {{ id: string, turn: string, link: string | null, name: string, about: string, code: string | null }} Row
 */

export class SealSession {
  /** @type {View | null} */
  view = null;
  /** @type {Row[] | null} */
  rows = null;
  /** Whether the user has taken a step since the link was opened. */
  acted = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.errand = new Errand(redraw);
    this.odds = new Odds(redraw);
  }

  list() {
    this.view = null;
    return this.errand.run(async (ask) => {
      const seals = await keptSeals();
      this.rows = seals.length ? await ask("post.list_seals", { seals }) : [];
    });
  }

  /** @param {string} link */
  open(link) {
    // A recovery link leaves the address bar at once, without waiting for Python.
    if (/secret=/i.test(link) && !/reply=/i.test(link)) setAddress("#/seal", { replace: true });
    this.view = this.rows = null;
    this.acted = false;
    return this.errand.run((ask) => this.#show(ask, link));
  }

  /** @param {string} text a whole post, or its link */
  paste(text) {
    this.acted = true;
    return this.errand.run(async (ask) =>
      this.#show(ask, await ask("post.last_seal_link", { text }), { replace: false }),
    );
  }

  /** @param {View} view */
  reply({ link }) {
    return this.#step(link, async (ask) => keepSeal(await ask("post.answer_seal", { link })));
  }

  /** @param {View} view */
  reveal({ link, result }) {
    return this.#step(link, () => markRevealed(result.setup.lock));
  }

  /** @param {Row} row */
  async forget({ id }) {
    const kept = find("seals", id);
    await remove("seals", id);
    const run = async () => {
      if (kept) await put("seals", kept);
      if (this.rows) this.list();
    };
    toast("This device has forgotten its part.", { action: { label: "Undo", run } });
    this.list();
  }

  leave() {
    this.rows = null;
    this.errand.stop();
    this.odds.stop();
  }

  /**
   * Keep this device's step before its post can be copied.
   * @param {string} link
   * @param {(ask: Ask) => Promise<unknown>} keep
   */
  #step(link, keep) {
    if (this.errand.busy) return undefined;
    this.acted = true;
    return this.errand.run(async (ask) => {
      await keep(ask);
      const view = await this.#show(ask, link);
      if (view.turn !== "refused") copyPost(view.posts);
    });
  }

  /**
   * @param {Ask} ask
   * @param {string} link
   * @returns {Promise<View>}
   */
  async #show(ask, link, { replace = true } = {}) {
    const look = async () => ask("post.open_seal", { link, seals: await keptSeals() });
    let view = await look();
    if (view.keep) {
      await keepSeal(view.keep);
      view = await look();
    }
    const { result, turn, role } = view;
    this.view = { ...view, posts: await postsFor(ask, result.link) };
    this.rows = null;
    setAddress(view.link, { replace });
    goOffline();
    if (turn === "reply" && !result.results) this.odds.follow(result.link);
    if (result.roll) {
      announce(result.summary);
      record(result, role ? "sealed" : "opened");
    }
    return /** @type {View} */ (this.view);
  }
}

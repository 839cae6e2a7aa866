// What the batch screen holds: a form for each roll, and their result.

import { knowParams, withValues, writeLink } from "../../core/link.js";
import { LinkSession } from "../../core/link-session.js";
import { observed } from "../../core/view.js";
import controls from "../../generated/post.json";
import { onRulesChange, startingValues } from "../../storage/campaigns.js";
import { madeHere, record } from "../../storage/log.js";
import { feel } from "../../ui/feel.js";
import { announce } from "../../ui/notices.js";
import { isBare } from "./views.js";

/** @import { post } from "#contract" */

knowParams("batch", controls.batch);

/** @type {post.Form[]} each game's usual roll */
export const USUAL = controls.forms;

/** @type {(forms: post.Form[]) => string[]} As a batch's link holds them. */
const asRolls = (forms) => forms.map(({ mode, values }) => mode + withValues("", values));

/** @type {{ forms: post.Form[], label: string | null } | undefined} one's own, for coming back to */
let lastOwn;
onRulesChange(() => (lastOwn = undefined));

/**
 * @param {post.Form} usual
 * @param {post.Form[]} before whose names are kept
 */
export function freshForms(usual, before = []) {
  const names = before.length
    ? before.map(({ values }) => values.who)
    : ["Goblin 1", "Goblin 2", "Goblin 3"];
  const values = { ...usual.values, ...startingValues(usual.mode) };
  return names.map((who) => ({ ...usual, values: { ...values, who } }));
}

/** @extends {LinkSession<post.BatchView>} */
export class BatchSession extends LinkSession {
  /** @type {post.Form[]} none until Python has read a link that was opened */
  forms = [];
  /** Whether each roll shows all its fields, even while they are the same. */
  apart = false;
  /** @type {post.BatchView | null} the latest result. It stays, so that the form does not move. */
  rolled = null;
  origin = "";
  rolling = false;
  #own = false;
  /** The seed of the dice that were last logged, and of those last thrown here. */
  #logged = "";
  #thrown = "";

  constructor() {
    super("batch", (link, ask) => ask("post.open_batch", { link }));
    observed(this);
  }

  /** @param {import("../../core/router.js").Route} route */
  open({ link, roll }) {
    const { forms, label } = lastOwn ?? { forms: freshForms(USUAL[0]) };
    this.#own = isBare(link);
    this.#logged = this.#thrown = "";
    this.apart = false;
    this.rolled = null;
    this.forms = this.#own ? forms : [];
    this.show(this.#own ? writeLink("batch", { label, rolls: asRolls(forms) }) : link);
    if (roll) this.roll();
  }

  /**
   * The link loses its dice, so that they never pass for a roll of the new set-up.
   * @param {post.Form[]} forms
   */
  setUp(forms, more = {}) {
    const push = Boolean(this.values.seed);
    this.forms = forms;
    this.change({ ...more, rolls: asRolls(forms), seed: null }, { push });
  }

  /** @param {post.Form[]} forms with other names, which never change the dice */
  rename(forms) {
    this.forms = forms;
    this.change({ rolls: asRolls(forms) });
  }

  async roll() {
    this.rolling = true;
    /** @type {import("../../core/link-session.js").Step<post.BatchView>} */
    const step = async (link, ask) => {
      const opened = await ask("post.throw_batch", { link });
      this.#thrown = opened.setup.seed;
      return opened;
    };
    if (await this.act(step, { push: true })) feel();
    this.rolling = false;
  }

  /** @param {post.BatchView} view */
  accept(view) {
    const { result, rows, forms } = view;
    const { seed, label } = result.setup;
    if (!this.busy) this.forms = forms;
    if (this.#own) lastOwn = { forms, label };
    if (seed) this.rolled = view;
    if (!seed || seed === this.#logged) return;
    this.#logged = seed;
    const how = seed === this.#thrown ? "rolled" : "opened";
    this.#tellOrigin(how, rows[0].link);
    announce(result.summary);
    for (const row of rows) {
      record({ ...row, setup: { ...row.setup, label: row.setup.label ?? label } }, how);
    }
  }

  /**
   * @param {string} how
   * @param {string} link of one of the rolls
   */
  async #tellOrigin(how, link) {
    this.origin =
      how === "rolled" || (await madeHere(link)) ? "Rolled here" : "Replayed from a link";
  }
}

// An asked roll: the GM's request, and the player's tap that reveals it.

import { html, nothing, render } from "lit-html";
import { writeLink } from "../../core/link.js";
import { setAddress } from "../../core/router.js";
import { goOffline } from "../../engine/updates.js";
import { Odds } from "../../roll/odds.js";
import { recall } from "../../storage/local.js";
import { fold, stepper } from "../../ui/controls.js";
import { alert, announce } from "../../ui/notices.js";
import { record } from "../saves/hooks.js";
import { Errand } from "./errand.js";
import { postBox, postsFor } from "./post-box.js";
import { isBare, proofView, startView, termsView, thrownView, whyView } from "./views.js";

/** @typedef {import("../../ui/result.js").Result} Result */

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {{ result: Result, posts: import("./post-box.js").Posts } | null} */
  let shown = null;
  /** @type {number | string | null} the player's skill, where the GM left it open */
  let filled = null;
  let bare = true;
  const redraw = () => void render(view(), root);
  const errand = new Errand(redraw);
  const odds = new Odds(redraw);

  /**
   * @param {import("./errand.js").Ask} ask
   * @param {Result} result
   * @param {"asked" | "opened"} how
   */
  async function accept(ask, result, how) {
    shown = { result, posts: await postsFor(ask, result.link) };
    filled = result.setup.filled ?? null;
    setAddress(result.link, { replace: true });
    goOffline();
    if (!result.roll) return followOdds(result);
    announce(result.summary);
    record(result, how);
  }

  /** @param {Result} result */
  function followOdds({ link, setup, results }) {
    const whole = setup.open ? writeLink("ask", { ...setup, filled }) : link;
    if (setup.open && filled === null) odds.clear();
    else if (!results) odds.follow(whole);
  }

  /** @param {Result} result */
  async function reveal({ link }) {
    await errand.run(async (ask) =>
      accept(ask, await ask("post.reveal_ask", { link, filled }), "asked"),
    );
    /** @type {HTMLElement | null} */ (root.querySelector(".post-card .primary"))?.focus({
      preventScroll: true,
    });
  }

  /** @param {Result} result */
  function skillField(result) {
    const { name, low, high } = result.blank;
    return stepper({
      label: `Your ${name}`,
      value: filled ?? "",
      low,
      high,
      invalid: errand.problem?.field === "filled",
      onChange(value) {
        filled = value === "" ? null : value;
        followOdds(result);
        redraw();
      },
    });
  }

  /** @param {NonNullable<typeof shown>} request */
  function requestView({ result, posts }) {
    const gm = postBox(posts, redraw, { label: "Copy request" });
    const isBlank = result.blank && filled === null;
    const player = html`${result.blank ? skillField(result) : nothing}
      ${result.results || isBlank ? nothing : odds.view(null)}
      ${isBlank && errand.problem ? alert(`Enter your ${result.blank.name} first.`) : errand.alert()}
      <div class="roll-row">
        <button class="button primary roll" @click=${() => reveal(result)}>Reveal my roll</button>
      </div>`;
    const gmFirst = html`<section class="card stack"><h2>Post your request</h2>
        <p>Paste it where you play. The player opens it and taps to see the dice.</p>${gm}</section>
      ${fold("What the player sees", player)}`;
    return html`<section class="tray waiting" aria-label="The request">${termsView(result)}
        <p class="muted small">The dice are already fixed, and lie face down.</p></section>
      ${recall("asked-here") === result.link ? gmFirst : [player, fold("Copy the request", gm)]}`;
  }

  /** @param {NonNullable<typeof shown>} roll */
  function revealedView({ result, posts }) {
    return html`<section class="tray" aria-label="Result">${thrownView(result, "Asked for by the GM")}</section>
      <section class="card stack post-card"><h2>Post the result</h2>${postBox(posts, redraw)}</section>
      ${whyView(result)}`;
  }

  function view() {
    const body = () => {
      if (shown) return shown.result.roll ? revealedView(shown) : requestView(shown);
      if (bare) return startView();
      return errand.busy ? html`<p class="muted">Opening the request…</p>` : errand.alert();
    };
    return html`<div class="narrow stack"><h1>Asked roll</h1>
      ${body()}
      ${proofView(
        "that the player did not roll until they liked the dice. The GM’s link fixed them, so every tap gives the same ones.",
        "that the GM did not choose those dice, or that the player did not peek before deciding what to do. A sealed roll closes both gaps.",
      )}
    </div>`;
  }

  return {
    /** @param {import("../../core/router.js").Route} route */
    show({ link }) {
      [shown, bare] = [null, isBare(link)];
      odds.clear();
      errand.run(
        async (ask) => bare || accept(ask, await ask("post.open_ask", { link }), "opened"),
      );
    },
    leave() {
      errand.stop();
      odds.stop();
    },
  };
}

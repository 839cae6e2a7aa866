// Sealed rolls: one of them step by step, or the list of those this device has a part in.

import { html, nothing, render } from "lit-html";
import { listView } from "./seal-list.js";
import { SealSession } from "./seal-session.js";
import { pasteField, turnView } from "./seal-turns.js";
import { isBare, proofView, startView } from "./views.js";

const HOW = html`<h2>How it works</h2>
  <p>The GM’s device thinks of a secret number, and the request holds it like a sealed envelope.
    The player’s reply adds a random number in the open. Then the GM opens the envelope, and the two
    numbers together make the dice.</p>`;
const PROOF = proofView(
  "that neither side chose the dice or tried twice: each gave a number without knowing the other’s. Opening the envelope shows if its number, or the roll, was changed.",
  "that the GM will reveal. The GM sees the dice first and could keep quiet, so a request stays listed as open until it is revealed. The reply must also be the player’s own: see who posted it, and that its code is on the reveal.",
  HOW,
);

/** @param {HTMLElement} root */
export function mount(root) {
  let turn = "";
  const redraw = () => {
    render(view(session), root);
    // The button that was pressed goes with its step, so the keyboard moves on to the next one.
    const moved = session.acted && session.view && session.view.turn !== turn;
    turn = session.view?.turn ?? "";
    if (moved)
      /** @type {HTMLElement | null} */ (root.querySelector(".turn h2"))?.focus({
        preventScroll: true,
      });
  };
  const session = new SealSession(redraw);
  return {
    /** @param {import("../../core/router.js").Route} route */
    show: ({ link }) => (isBare(link) ? session.list() : session.open(link)),
    leave: () => session.leave(),
  };
}

/** @param {SealSession} session */
function view(session) {
  const { view: seal, rows, errand } = session;
  const all = html`<div class="actions"><a class="button" href="#/seal">My sealed rolls</a>
    <a class="button" href="#/check">Check links</a></div>`;
  const body = () => {
    if (seal) return turnView(session, seal);
    if (rows) {
      return html`${listView(session, rows)}${pasteField(session, "Paste a post or a recovery link")}
        ${errand.alert()}${startView()}`;
    }
    return errand.busy ? html`<p class="muted">Opening…</p>` : errand.alert();
  };
  return html`<div class="narrow stack"><h1>${rows ? "Sealed rolls" : "Sealed roll"}</h1>
    ${body()}${PROOF}${rows ? nothing : all}</div>`;
}

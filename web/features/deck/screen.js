// The deck checker: a list goes in, and the verdict comes first.

import { html, nothing, render } from "lit-html";
import { adoptStyles } from "../../ui/device.js";
import { cardsView } from "./cards.js";
import sheet from "./deck.css";
import { drawsView } from "./draws.js";
import { fitView, shareView, smallPrint } from "./fit.js";
import { acceptDrops, backToTop, listView } from "./list.js";
import { Session } from "./session.js";
import { verdictView } from "./verdict.js";

adoptStyles(sheet);

/**
 * @param {HTMLElement} root
 * @returns {import("../../core/router.js").Screen}
 */
export function mount(root) {
  const session = new Session(() => keepingFocusStill(() => render(view(session), root)));
  acceptDrops(root, session);
  return {
    show({ link }) {
      if (root.hasChildNodes()) backToTop();
      return session.open(link);
    },
    leave: () => session.close(),
  };
}

/** @param {Session} session */
function view(session) {
  const { about, result } = session;
  const ready = about && result;
  return html`<h1 tabindex="-1">Deck checker</h1>
    <div class="deck">
      <div class="deck-verdict stack">
        ${verdictView(session)}${ready ? cardsView(session, result, about) : nothing}
      </div>
      <div class="deck-list stack">${listView(session)}</div>
      <div class="deck-effects stack">
        ${ready ? [fitView(result), drawsView(session, result, about), shareView(result)] : nothing}
      </div>
      <div class="deck-small-print stack">${about ? smallPrint(about) : nothing}</div>
    </div>`;
}

/**
 * The verdict grows and shrinks above the controls, and must not move the one in use.
 * @param {() => void} draw
 */
function keepingFocusStill(draw) {
  const control = document.activeElement?.closest(".deck :is(input, select, textarea, button)");
  const before = control?.getBoundingClientRect();
  draw();
  if (!control?.isConnected || !before || before.bottom < 0 || before.top > innerHeight) return;
  scrollBy(0, control.getBoundingClientRect().top - before.top);
}

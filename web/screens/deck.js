// The deck checker: a list goes in, and the verdict comes first.

import { html, nothing, render } from "lit-html";
import { adoptStyles } from "../widgets/device.js";
import { cardsView } from "./deck/cards.js";
import sheet from "./deck/deck.css";
import { drawsView } from "./deck/draws.js";
import { fitView, shareView, smallPrint } from "./deck/fit.js";
import { acceptDrops, BOX, listView } from "./deck/list.js";
import { Session } from "./deck/session.js";
import { verdictView } from "./deck/verdict.js";

adoptStyles(sheet);

/**
 * @param {HTMLElement} root
 * @returns {import("../router.js").Screen}
 */
export function mount(root) {
  const session = new Session(() => keepingTheBoxStill(() => render(view(session), root)));
  acceptDrops(root, session);
  return { show: ({ link }) => session.open(link), leave: () => session.close() };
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
 * On a phone the verdict is above the box, and must not push it about during typing.
 * @param {() => void} draw
 */
function keepingTheBoxStill(draw) {
  const box = document.activeElement?.id === BOX ? document.activeElement : null;
  const top = box?.getBoundingClientRect().top ?? 0;
  draw();
  if (box) scrollBy(0, box.getBoundingClientRect().top - top);
}

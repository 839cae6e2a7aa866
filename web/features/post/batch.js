// Several labelled rolls in one tap, one link and one post.

import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { onShortcut } from "../../roll/keys.js";
import { onChange } from "../../storage/store.js";
import { textField } from "../../ui/controls.js";
import { stepsView } from "../../ui/result.js";
import { shareBar } from "../../ui/share.js";
import { setupView } from "./batch-rows.js";
import { BatchSession } from "./batch-session.js";
import { postActions } from "./hooks.js";
import { thrownView } from "./views.js";

/** @param {HTMLElement} root */
export function mount(root) {
  let throwsSeen = 0;
  const redraw = () => {
    render(view(session), root);
    if (session.throws === throwsSeen) return;
    throwsSeen = session.throws;
    root.querySelector(".tray")?.scrollIntoView({ block: "nearest" });
  };
  const session = new BatchSession(redraw);
  const stopKeys = onShortcut((key) => {
    if (key === "r") session.roll();
    return key === "r";
  });
  const stopListening = onChange((kinds) => kinds.includes("characters") && redraw());
  return {
    /** @param {import("../../core/router.js").Route} route */
    show: (route) => session.show(route),
    leave() {
      stopKeys();
      stopListening();
      session.errand.stop();
    },
  };
}

/** @param {BatchSession} session */
function view(session) {
  const { result, errand } = session;
  const thrown = result?.roll
    ? keyed(session.throws, thrownView(result, session.origin))
    : html`<div class="unthrown"><p class="tray-prompt">Tap Roll all, and the dice land here.</p></div>`;
  return html`<div class="play">
    <div class="play-setup stack"><h1>Several rolls</h1>
      ${textField({
        label: "What for",
        placeholder: "Optional, such as Ambush",
        value: session.naming.label,
        invalid: errand.problem?.field === "label",
        onChange: (label) =>
          session.rename({ naming: { ...session.naming, label: label || null } }),
      })}
      ${setupView(session)}
      ${errand.alert()}
      <div class="roll-row"><button class="button primary roll" aria-keyshortcuts="R" title="Or press R"
        @click=${() => session.roll()}>Roll all</button></div>
    </div>
    <div class="play-result stack">
      <section class="tray" aria-label="Result">${thrown}
        ${result ? shareBar(result.link, result.summary) : nothing}</section>
      <div class="actions">${postActions(session)}</div>
      ${result?.roll ? html`<section class="card"><h2>Each roll</h2>${stepsView(result.steps)}</section>` : nothing}
    </div>
  </div>`;
}

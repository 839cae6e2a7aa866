// One sealed roll: where it stands, and the one thing to do next on this device.

import { html, nothing } from "lit-html";
import { fullUrl } from "../../core/router.js";
import { storageFault } from "../../storage/store.js";
import { fold, textOf } from "../../ui/controls.js";
import { copyText } from "../../ui/device.js";
import { alert, problemsView } from "../../ui/notices.js";
import { pastedText } from "./pasted.js";
import { postBox, styleChoices } from "./post-box.js";
import { flagsView, termsView, thrownView } from "./views.js";

/** @import { post } from "#contract" */
/** @import { SealSession } from "./seal-session.js" */

/**
 * @param {SealSession} session
 * @param {post.SealView} view
 */
export function turnView(session, view) {
  const { result, flags, turn, advice, remembered } = view;
  const faults = flags.filter(({ level }) => level === "fault");
  const known = html`<a class="button" href=${remembered}>Open the roll as this device knows it</a>`;
  return html`${turn === "refused" ? alert(...faults.map(({ text }) => text)) : stagesView(view)}
    ${result.roll ? thrownView(view, "Sealed: the secret fits") : termsView(view)}
    ${flagsView(flags.filter((flag) => !faults.includes(flag)))}
    <section class="card stack turn"><h2 tabindex="-1">${advice.title}</h2>
      ${advice.text ? html`<p>${advice.text}</p>` : nothing}
      ${turn === "reply" ? stepView("Reply and copy", () => session.reply()) : nothing}
      ${turn === "reveal" ? stepView("Reveal and copy", () => session.reveal(view.lock)) : nothing}
      ${advice.copy ? postBox(view.posts, advice.copy) : nothing}
      ${advice.paste ? pasteField(session, advice.paste) : nothing}
      ${turn === "refused" && remembered ? known : nothing}
      ${problemsView(session)}
    </section>
    ${view.odds ? session.odds.view() : nothing}
    ${view.recovery ? recoveryView(view.recovery) : nothing}`;
}

/** @type {(label: string, take: () => void) => unknown} */
const stepView = (label, take) =>
  html`${styleChoices()}<button class="button primary roll" data-copies @click=${take}>${label}</button>`;

/** @param {post.SealView} view */
function stagesView({ codes, result }) {
  const stages = [
    { name: "1. GM seals", made: true, note: html`<code>${codes.request}</code>` },
    { name: "2. Player replies", made: codes.reply, note: html`<code>${codes.reply}</code>` },
    { name: "3. GM reveals", made: result.roll, note: html`<span>Done</span>` },
  ];
  const next = stages.find(({ made }) => !made);
  /** @param {(typeof stages)[0]} stage */
  const stageView = (stage) =>
    html`<li class=${stage.made ? "made" : ""} aria-current=${stage === next ? "step" : nothing}>
      <b>${stage.name}</b>${stage.made ? stage.note : html`<span>${stage === next ? "Next" : "Last"}</span>`}</li>`;
  return html`<ol class="seal-steps">${stages.map(stageView)}</ol>`;
}

/**
 * @param {SealSession} session
 * @param {string} label
 */
export function pasteField(session, label) {
  /** @param {Event} event */
  const typed = (event) => textOf(event) && session.paste(textOf(event));
  return html`<label class="field"><span class="label">${label}</span>
    <input type="text" autocomplete="off" autocapitalize="none" spellcheck="false" @change=${typed}
      @paste=${(/** @type {ClipboardEvent} */ event) => session.paste(pastedText(event))}></label>`;
}

/** @param {string} link */
function recoveryView(link) {
  const copy = () => copyText(fullUrl(link), "Recovery link copied. Keep it to yourself.");
  const unsaved = Boolean(storageFault());
  // Only iOS has this property, in Safari and in an installed app alike.
  const onIos = "standalone" in navigator && navigator.maxTouchPoints > 0;
  const ios = html`<p class="notice">On an iPhone or iPad, Safari may clear the secret after seven days
    without a visit, and the installed app and Safari each have storage of their own. Keep the
    recovery link.</p>`;
  const words = html`${onIos ? ios : nothing}
    <p class="small">Only this browser holds the secret. To reveal from another one, or after its data
      is cleared, keep this link in your own notes. <b>Never post it:</b> a player who had it could
      choose the dice.</p>
    <button class="button" data-copies @click=${copy}>Copy recovery link</button>`;
  return html`${alert(unsaved && "This browser cannot save the secret. Copy the recovery link before you leave.")}
    ${fold("Private recovery link", words, { open: unsaved || onIos })}`;
}

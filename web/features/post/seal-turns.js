// One sealed roll: where it stands, and the one thing to do next on this device.

import { html, nothing } from "lit-html";
import { fullUrl } from "../../core/router.js";
import { storageFault } from "../../storage/store.js";
import { fold, textOf } from "../../ui/controls.js";
import { copyText } from "../../ui/device.js";
import { alert } from "../../ui/notices.js";
import { postBox, styleChoices } from "./post-box.js";
import { flagsView, termsView, thrownView, whyView } from "./views.js";

/** @import { SealSession, View } from "./seal-session.js" */

/**
 * @param {SealSession} session
 * @param {View} view
 */
export function turnView(session, view) {
  const { result, flags, turn } = view;
  const faults = flags.filter(({ level }) => level === "fault");
  const [title, body] = TURNS[turn](session, view);
  const tray = result.roll
    ? html`<section class="tray" aria-label="Result">${thrownView(result, "Sealed: the secret fits")}</section>`
    : html`<section class="tray waiting" aria-label="The request">${termsView(result)}</section>`;
  return html`${turn === "refused" ? nothing : stepsView(view)}
    ${alert(...faults.map(({ text }) => text))}
    ${tray}
    ${flagsView(flags.filter((flag) => !faults.includes(flag)))}
    ${turn === "reply" && !result.results ? session.odds.view(null) : nothing}
    <section class="card stack turn"><h2 tabindex="-1">${title}</h2>${body}${session.errand.alert()}</section>
    ${view.recovery ? recoveryView(view.recovery) : nothing}
    ${result.roll ? whyView(result) : nothing}`;
}

/** @param {View} view */
function stepsView({ result: { codes, roll } }) {
  const steps = [
    { name: "1. GM seals", made: true, note: html`<code>${codes.request}</code>` },
    { name: "2. Player replies", made: codes.reply, note: html`<code>${codes.reply}</code>` },
    { name: "3. GM reveals", made: roll, note: html`<span>Done</span>` },
  ];
  const next = steps.find(({ made }) => !made);
  return html`<ol class="seal-steps">${steps.map(
    (
      step,
    ) => html`<li class=${step.made ? "made" : ""} aria-current=${step === next ? "step" : nothing}>
      <b>${step.name}</b>${step.made ? step.note : html`<span>${step === next ? "Next" : "Last"}</span>`}</li>`,
  )}</ol>`;
}

/** @type {(label: string, act: () => unknown) => unknown} */
const bigButton = (label, act) =>
  html`<div class="roll-row"><button class="button primary roll" @click=${act}>${label}</button></div>`;

/** @type {Record<View["turn"], (session: SealSession, view: View) => [string, unknown]>} */
const TURNS = {
  "await-reply": (session, { posts }) => [
    "Post your request",
    html`<p>Paste it where you play. When the player replies, open their link on this device.</p>
      ${postBox(posts, session.redraw, { label: "Copy request" })}
      ${pasteField(session, "Or paste their reply here")}`,
  ],
  reply: (session, view) => [
    "Your turn, player",
    html`<p>Tap Reply to add your share of the luck, then paste it where you play. Nobody knows the
        dice yet.</p>
      ${styleChoices(session.redraw)}${bigButton("Reply and copy", () => session.reply(view))}`,
  ],
  "await-reveal": (session, { posts }) => [
    "Post your reply",
    html`<p>Paste it where you play. The GM then posts the dice: open that link on this device, and
        it checks that nothing was swapped.</p>
      ${postBox(posts, session.redraw, { label: "Copy reply" })}
      ${pasteField(session, "Or paste the GM’s reveal here")}`,
  ],
  reveal: (session, view) => [
    "Your turn, GM",
    html`<p>The player has replied. Tap Reveal to see the dice, then paste them where you play.</p>
      ${styleChoices(session.redraw)}${bigButton("Reveal and copy", () => session.reveal(view))}`,
  ],
  watch: (session) => [
    "Waiting for the GM",
    html`<p>Only the device that made the request can reveal it. If you are the GM, open this link
        there, or paste your recovery link here and then open the reply again.</p>
      ${pasteField(session, "Recovery link")}`,
  ],
  done: (session, { role, posts }) => [
    { gm: "Post the reveal", player: "All is in order", none: "Copy as post" }[role ?? "none"],
    html`${role === "player" ? html`<p>This is the request that you answered, and your own reply.</p>` : nothing}
      ${postBox(posts, session.redraw)}`,
  ],
  refused: (_, { remembered }) => [
    "This link does not count",
    html`<p>No dice are shown for it. If it was only copied wrongly, ask for it again.</p>
      ${remembered ? html`<a class="button" href=${remembered}>Open the roll as this device knows it</a>` : nothing}`,
  ],
};

/**
 * @param {SealSession} session
 * @param {string} label
 */
export function pasteField(session, label) {
  /** @param {ClipboardEvent} event */
  const pasted = (event) => {
    event.preventDefault();
    session.paste(event.clipboardData?.getData("text/plain") ?? "");
  };
  /** @param {Event} event */
  const typed = (event) => textOf(event) && session.paste(textOf(event));
  return html`<label class="field"><span class="label">${label}</span>
    <input type="text" autocomplete="off" autocapitalize="none" spellcheck="false"
      @paste=${pasted} @change=${typed}></label>`;
}

/** @param {string} link */
function recoveryView(link) {
  const copy = () => copyText(fullUrl(link), "Recovery link copied. Keep it to yourself.");
  const unsaved = Boolean(storageFault());
  const warning = "This browser cannot save the secret. Copy the recovery link before you leave.";
  return html`${alert(unsaved && warning)}
    ${fold(
      "Private recovery link",
      html`<p class="small">Only this browser holds the secret. To reveal from another one, or after
          its data is cleared, keep this link in your own notes. <b>Never post it:</b> a player who
          had it could choose the dice.</p>
        <button class="button" @click=${copy}>Copy recovery link</button>`,
      { open: unsaved },
    )}`;
}

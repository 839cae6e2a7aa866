// A roll as it lies in the tray, and the steps that explain it.

import { html, nothing } from "lit-html";
import { handsView } from "./dice.js";

/** @typedef {{ text: string, ruling: boolean }} Step */
/**
 * What `resolve` gives for a dice mode. Each mode may add keys of its own.
 * @typedef {{ link: string, mode: string, summary: string, steps: Step[], roll: any, title: string,
 *   setting: string, house_rules: string[], setup: import("../core/link.js").Values,
 *   slots: { name: string, count: number }[], source: "seed" | "hand" | null,
 *   verdict: string | null, tone: string | null, thrown: string | null,
 *   hands: import("./dice.js").Hand[], bar: string | null } & Record<string, any>} Result
 */

/**
 * The verdict, the dice and the summary. Put it in an element with the class "tray".
 * @param {Result} result
 * @param {{ onSix?: (die: import("./dice.js").Die) => void, aside?: unknown }} options
 *   `aside` stands beside the verdict
 */
export function resultView(result, { onSix, aside } = {}) {
  const long = (result.verdict ?? "").length > 22;
  return html`<div class="verdict-row">
      <p class="verdict tone-${result.tone} ${long ? "long" : ""}">${result.verdict}</p>
      ${aside}
    </div>
    ${handsView(result.hands, { onSix })}
    <p class="summary">${result.summary}</p>`;
}

/** @param {Step[]} steps */
export function stepsView(steps) {
  const mark = html` <span class="ruling" title="Our reading, where the author is silent">ruling</span>`;
  return html`<ol class="steps">
    ${steps.map((step) => html`<li>${step.text}${step.ruling ? mark : nothing}</li>`)}
  </ol>`;
}

// A figure in a narrow place: a fraction stands on two lines.

import { html } from "lit-html";

const SHORT = 7;

/** @param {string[]} lines */
export function figureView([above, below]) {
  if (above.endsWith("%")) {
    return html`<span>${above.slice(0, -1)}<span class="percent-sign">%</span></span>`;
  }
  if (below === undefined) return above;
  return html`<span class="fraction ${below.length > SHORT ? "long" : ""}"
    ><span>${above}</span><span class="unseen">/</span><span>${below}</span></span>`;
}

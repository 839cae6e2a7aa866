// A figure in a narrow place: a fraction stands on two lines.

import { html } from "lit-html";

const MOST_DIGITS = 48;
const SHORT = 7;

/**
 * @param {string} text
 * @returns {string[]} one line, or a fraction's two, cut short if they are too long to read
 */
export function linesOf(text) {
  return text
    .split("/")
    .map((part) => (part.length > MOST_DIGITS ? `${part.slice(0, MOST_DIGITS / 4)}…` : part));
}

/** @param {string} text */
export function figureView(text) {
  const [above, below] = linesOf(text);
  if (text.endsWith("%"))
    return html`<span>${text.slice(0, -1)}<span class="percent-sign">%</span></span>`;
  if (below === undefined) return above;
  return html`<span class="fraction ${below.length > SHORT ? "long" : ""}"
    ><span>${above}</span><span class="unseen">/</span><span>${below}</span></span>`;
}

/** @param {string[]} texts */
export function cutNote(texts) {
  const cut = texts.some((text) => linesOf(text).join("/") !== text);
  return cut ? "The longest fractions are cut short here, and whole in the CSV." : "";
}

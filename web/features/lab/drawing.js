// A view as an SVG file that stands alone: its own colours, a title, and no styles or scripts.

import { html, render, svg } from "lit-html";

/** @typedef {{ width: number, height: number, body: unknown, notes: string[] }} Drawing */

/** A file is always drawn on light paper. */
export const PAPER = {
  card: "#fffbf2",
  ink: "#241f19",
  muted: "#61574a",
  line: "#d9ccb2",
  accent: "#ad3c12",
  series: ["#0067a5", "#c65200", "#00805c", "#b0488c", "#241f19", "#8f7400"],
};
const MARGIN = 24;
const LETTER_WIDTH = 0.58;

/**
 * @param {any} opened the view's title and setting
 * @param {Drawing} drawing
 */
export function svgFile(opened, { width, height, body, notes }) {
  let y = MARGIN;
  /** @type {(words: string, size: number, fill: string) => unknown} */
  const paragraph = (words, size, fill) =>
    wrapped(words, width, size).map((line) => {
      y += size * 1.4;
      return svg`<text x=${MARGIN} y=${y} font-size=${size} fill=${fill}>${line}</text>`;
    });
  const rules = opened.house_rules.map((/** @type {string} */ rule) => `House rule: ${rule}`);
  const head = [
    paragraph(opened.title, 20, PAPER.ink),
    [opened.setting, ...rules].map((line) => paragraph(line, 13, PAPER.muted)),
  ];
  const top = y + 16;
  y = top + height + 8;
  const foot = notes.map((note) => paragraph(note, 13, PAPER.ink));
  const size = [width + 2 * MARGIN, Math.ceil(y + MARGIN)];
  const holder = document.createElement("div");
  render(
    html`<svg viewBox="0 0 ${size.join(" ")}" width=${size[0]} height=${size[1]} role="img"
      font-family="system-ui, sans-serif" font-size="13" fill=${PAPER.ink}>
      <title>${opened.title}</title><rect width="100%" height="100%" fill=${PAPER.card} />
      ${head}<g transform="translate(${MARGIN} ${top})">${body}</g>${foot}</svg>`,
    holder,
  );
  const text = new XMLSerializer().serializeToString(holder.children[0]);
  return `${text.replace(/<!--.*?-->/g, "")}\n`;
}

/**
 * Break text into lines, going by the usual width of a letter.
 * @param {string} words
 * @param {number} width
 * @param {number} size the font's
 * @returns {string[]}
 */
export function wrapped(words, width, size) {
  const most = Math.floor(width / (size * LETTER_WIDTH));
  return words.match(new RegExp(String.raw`\S.{0,${most - 1}}(?=\s|$)|\S{${most}}`, "gu")) ?? [];
}

// A QR code, drawn from the rows that Python gives.

import { html } from "lit-html";

const QR_MARGIN = 4;

/** @param {string[]} rows */
export function qrCode(rows, label = "QR code of the link") {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const size = rows.length + 2 * QR_MARGIN;
  return html`<svg class="qr qr-code" role="img" aria-label=${label}
    viewBox="${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}"><path d=${runs.join("")} /></svg>`;
}

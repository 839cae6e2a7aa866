// Draws the icons for tabs and home screens: `node icons.js <icon.svg> <background colour> <folder>`.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const [drawing, background, folder] = process.argv.slice(2);
const icon = readFileSync(drawing);

/**
 * The icon on a full square, for systems that cut out a shape of their own.
 * @param {number} margin in hundredths of the side
 */
function padded(margin) {
  const side = 100 - 2 * margin;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    <rect width="100" height="100" fill="${background}"/>
    <image x="${margin}" y="${margin}" width="${side}" height="${side}"
      href="data:image/svg+xml;base64,${icon.toString("base64")}"/>
  </svg>`;
}

/**
 * @param {string} name
 * @param {string | Uint8Array} svg
 * @param {number} width
 */
function draw(name, svg, width) {
  const image = new Resvg(svg, { fitTo: { mode: "width", value: width } }).render();
  writeFileSync(path.join(folder, name), image.asPng());
}

const renderer = createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm");
await initWasm(readFileSync(renderer));
draw("icon-64.png", icon, 64);
draw("icon-192.png", icon, 192);
draw("icon-512.png", icon, 512);
draw("icon-maskable.png", padded(10), 512);
draw("icon-apple.png", padded(4), 180);

// The typeface of verdicts and headings. It is fetched once it can no longer delay an answer.

import file from "@fontsource/young-serif/files/young-serif-latin-400-normal.woff2";
import { effect } from "@preact/signals-core";
import { onStatus } from "../engine/engine.js";
import { isStored } from "../engine/release.js";
import { lastRoll } from "../roll/last-roll.js";

// Its one weight is heavy already, and stands for bold too.
const face = new FontFace("Young Serif", `url(${new URL(file, import.meta.url)})`, {
  weight: "400 700",
});

function load() {
  if (face.status !== "unloaded") return;
  face.load().then(
    () => document.fonts.add(face),
    (error) => console.info(error),
  );
}

export function loadTypeface() {
  if (isStored()) load();
  onStatus(({ state }) => state === "ready" && load());
  effect(() => {
    if (lastRoll.throws) setTimeout(load);
  });
}

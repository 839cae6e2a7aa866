// The other tools, kept apart from the dice.

import { html, render } from "lit-html";
import { screens } from "../../core/router.js";
import { adoptStyles } from "../../ui/device.js";
import { icon } from "../../ui/icons.js";
import sheet from "./more.css";

adoptStyles(sheet);

/** Under each heading: a screen, its icon, and what it is for. */
const GROUPS = {
  "Play by post": [
    ["batch", "stack", "Five goblins or the whole party, in one tap and one link."],
    ["seal", "seal", "Dice that neither the GM nor the player can pick."],
    ["check", "check", "Paste a link or a whole thread, and replay every roll."],
  ],
  Odds: [
    ["lab", "chart", "Heat maps, comparisons and a GM screen, for any game."],
    ["fair", "scales", "Your own rolls, against what chance predicts."],
  ],
  "From Wayne Imlach's other notes": [
    ["deck", "cards", "Hold a Magic deck to 4 commons, 3 uncommons, 2 rares and 1 mythic."],
    ["field", "plant", "Mine an alien field whose plants and crystals show what they have left."],
  ],
  Reading: [
    ["rules", "book", "Both games, short enough to read at the table."],
    ["about", "info", "Credits, privacy, use offline and licences."],
  ],
};

/** @param {HTMLElement} root */
export function mount(root) {
  const groups = Object.entries(GROUPS).map(
    ([heading, tools]) => html`<h2>${heading}</h2>
      <ul class="tools">${tools.map(
        ([
          name,
          picture,
          purpose,
        ]) => html`<li><a class="card tool" href="#/${name}">${icon(picture)}
          <span><strong>${screens()[name].title}</strong> <span class="small muted">${purpose}</span></span></a></li>`,
      )}</ul>`,
  );
  return {
    show: () => render(html`<div class="stack"><h1 class="unseen">More</h1>${groups}</div>`, root),
  };
}

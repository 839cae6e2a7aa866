/** What surrounds the scene: the choice of rules, the counters and map, and the seed and link. */

import { html, nothing } from "lit-html";
import { tapEndedASeed } from "../../core/typing.js";
import { headingOf } from "../../core/words.js";
import { choices, textField } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { alert } from "../../ui/notices.js";
import { shareBar } from "../../ui/share.js";
import { MAP_KEY } from "./map.js";
import { RULE_NAMES } from "./strip.js";

/** @import { Scene } from "./scene.js" */
/** @import { Session } from "./session.js" */
/** @import { About, View } from "./types.js" */

/** @param {View} view @param {Session} session */
export function rulesSwitch(view, session) {
  return choices({
    label: "Rules",
    hideLabel: true,
    value: view.values.rules,
    options: RULE_NAMES.map(([value, label]) => ({ value, label })),
    onChange: (rules) => session.set({ rules }),
  });
}

/**
 * @param {View} view @param {About} about @param {Scene} scene
 * @param {Session} session @param {number} chosen
 */
export function consoleView({ totals, values, objects, summary }, about, scene, session, chosen) {
  const { name, condition } = objects[chosen];
  const naming = headingOf(values);
  /** @param {string} label @param {string | number} count */
  const counter = (label, count) =>
    html`<div class="figure"><dt>${label}</dt><dd>${count}</dd></div>`;
  return html`${naming ? html`<p><b><bdi>${naming}</bdi></b></p>` : nothing}
    <section class="field-frame card" aria-label="The field and its counters">
      ${scene.stage}
      <p class="field-caption" aria-hidden="true">
        ${values.mine ? html`<b>${name}</b> ${condition}` : "Tap or hold a plant or crystal to mine it"}
      </p>
      <div class="field-console">
        <dl class="figures">
          ${counter("Gathered", totals.gathered)} ${counter("Energy", totals.energy)}
          ${counter("Husks", totals.husks)} ${counter("Drones", totals.drones)}
        </dl>
        <div class="field-trail">${scene.map}${MAP_KEY}</div>
        <div class="actions">
          <button class="button" aria-disabled=${!session.canUndo} @click=${() => session.undo()}>
            ${icon("undo")}Undo
          </button>
          <button class="button" aria-disabled=${!values.mine} @click=${() => session.reset()}>Reset</button>
        </div>
      </div>
    </section>
    <div class="small">
      <p><b>${about.rules[values.rules]}</b> <span class="field-summary">${summary}</span></p>
      <p class="muted">${about.drones} <span class="ruling">ruling</span></p>
      <p id="field-help" class="muted">Swipe or drag to explore. By keyboard, ← and → choose, and Enter or Space mines.</p>
    </div>`;
}

/** @param {View} view @param {(seed?: string) => void} regrow @param {string} problem  With the seed typed. */
export function sharing({ link, summary, values }, regrow, problem) {
  return html`<section class="card stack" aria-labelledby="field-share">
    <h2 id="field-share">Share this field</h2>
    <p class="muted small">The link holds the seed, the tuning and your strokes.</p>
    ${shareBar(link, summary)}
    <div class="pair">
      ${textField({ label: "Seed", name: "seed", value: values.seed, exact: true, invalid: Boolean(problem), onChange: regrow })}
      <button class="button" @click=${() => tapEndedASeed() || regrow()}>${icon("plant")}New field</button>
    </div>
    ${alert(problem)}
  </section>`;
}

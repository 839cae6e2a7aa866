// Playing a task: where it stands, the pace of the next roll, and the buttons.

import { html, nothing } from "lit-html";
import { capitalised, signed } from "../../core/words.js";
import { rollButtons } from "../../roll/screen.js";
import { choices } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";

/** @typedef {import("./task-session.js").TaskSession} TaskSession */

/** @param {TaskSession} session */
export function progressView({ result }) {
  if (!result) return nothing;
  const { progress, goal, spent, left } = result.tracker;
  return html`<div class="standing">
    <p><span>${spent} spent${left ? `, ${left} left` : ""}</span>
      <strong>${signed(progress)} / ${goal}</strong></p>
    <progress aria-label="Progress" max=${goal} .value=${Math.max(0, progress)}></progress>
  </div>`;
}

/** @param {TaskSession} session */
export function lockedView(session) {
  const onward = session.result?.tracker.onward;
  const goOn = html`<button class="button" @click=${() => session.goOn(onward)}>Wound or new character</button>`;
  return html`<section class="card stack" aria-label="Set-up">
    <p class="locked">${icon("seal")}<span>${capitalised(session.result?.setting ?? "")}</span></p>
    <div class="actions">
      ${onward ? goOn : nothing}
      <button class="button" @click=${() => session.restart({})}>New task</button>
    </div>
  </section>`;
}

/** @param {TaskSession} session */
export function paceAndButtons(session) {
  const { shifts, values } = session;
  const undo = html`<button class="button" @click=${() => session.undo()}>${icon("undo")}Undo roll ${shifts.length}</button>`;
  const buttons = rollButtons(session, {
    label: shifts.length ? "Roll again" : "Roll",
    seeded: !values.dice,
    real: !(values.seed && shifts.length),
  });
  return html`${paceField(session)}
    ${session.shift === null ? nothing : buttons}
    ${session.locked && session.result ? undo : nothing}`;
}

/** @param {TaskSession} session */
function paceField(session) {
  const { paces, shift, odds } = session;
  if (!paces?.length || shift === null) return nothing;
  const chances = odds.picture?.extra?.paces ?? {};
  const options = paces
    .filter((pace) => pace.fits)
    .map((pace) => {
      const { outcomes, in_time: inTime, best } = chances[pace.shift] ?? {};
      const [success, , fumble] = outcomes ?? [];
      const lines = [
        `RD ${pace.rd} · ${pace.time}`,
        `${success?.percent ?? "…"} success`,
        `${fumble?.percent ?? "…"} fumble`,
        inTime && html`<strong>${inTime} in time</strong>`,
      ];
      return {
        value: pace.shift,
        label: html`${pace.name}${best ? html` <span class="badge">best</span>` : nothing}`,
        hint: lines.filter(Boolean).map((line) => html`<span>${line}</span> `),
      };
    });
  const onChange = (/** @type {number} */ to) => session.choose(to);
  return choices({
    label: "Pace of the next roll",
    layout: "paces",
    value: shift,
    options,
    onChange,
  });
}

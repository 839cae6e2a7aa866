// The D6 pool's task, played roll by roll.

import { html } from "lit-html";
import { paramsOf } from "../../core/link.js";
import controls from "../../generated/roll.json";
import { difficultyField, numberField } from "../../roll/fields.js";
import { diceScreen } from "../../roll/screen.js";
import { fold } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import sheet from "./task.css";
import { TaskSession } from "./task-session.js";
import { deadlineField, ladderField, stepField } from "./task-times.js";
import { lockedView, paceAndButtons, progressView } from "./task-tracker.js";

adoptStyles(sheet);

export const mount = diceScreen({
  mode: "task",
  title: "D6 pool: task",
  rules: "#/rules/pool",
  Session: TaskSession,
  setup: (session) => (session.locked ? lockedView(session) : setupView(session)),
  buttons: paceAndButtons,
  trayTop: progressView,
  houseRules: ladderField,
  locked: (session) => session.locked,
});

/** @param {TaskSession} session */
function setupView(session) {
  const { goal, start } = session.values;
  const presets = Object.entries(controls.taskPresets).map(([label, preset]) => {
    const apply = () =>
      session.change({ ...preset, label, start: 0, ladder: paramsOf("task").ladder.default });
    return html`<button class="button" @click=${apply}>Preset: ${label}</button>`;
  });
  return html`<div class="pair">
      ${numberField(session, "skill", "Skill")}${numberField(session, "bonus", "Bonus dice")}
    </div>
    ${difficultyField(session)}
    <div class="pair">${stepField(session)}${deadlineField(session)}</div>
    ${fold(
      "Goal and presets",
      html`<div class="pair">${numberField(session, "start", "Start")}${numberField(session, "goal", "Goal")}</div>
        <div class="actions">${presets}</div>`,
      { badge: `Progress ${start} to ${goal}` },
    )}`;
}

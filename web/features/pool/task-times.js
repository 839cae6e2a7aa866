// Times: the Time Step, the deadline and the ladder. Links hold them in seconds.

import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { paramsOf } from "../../core/link.js";
import controls from "../../generated/pool.json";
import { picker, textOf } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";

/** @typedef {import("./task-session.js").TaskSession} TaskSession */

const UNITS = Object.entries(controls.timeUnits).reverse();
const MINUTE = controls.timeUnits.minute;

/** The unit last picked in each time field. */
const picked = signal(/** @type {Record<string, number>} */ ({}));

/** @param {any} seconds */
function largestUnit(seconds) {
  return UNITS.findLast(([, length]) => seconds > 0 && seconds % length === 0) ?? UNITS[0];
}

/** @param {number} seconds */
function inWords(seconds) {
  const [unit, length] = largestUnit(seconds);
  return `${seconds / length} ${unit}${seconds === length ? "" : "s"}`;
}

/**
 * @param {string} typed such as "1.5" or "1,5"
 * @param {number} unit its length in seconds
 * @returns {number | string | null} what is no amount stays as typed, for Python to refuse
 */
function inSeconds(typed, unit) {
  const amount = typed.trim().replace(/,(?=\d{1,2}$)/, ".");
  if (!/^\d*\.?\d+$/.test(amount)) return typed.trim() || null;
  // 1.1 hours is 3960.0000000000005 seconds in floating point.
  return Number((Number(amount) * unit).toPrecision(12));
}

/**
 * An amount and its unit.
 * @param {{ label: string, seconds: any, invalid: boolean, placeholder?: string, hideLabel?: boolean,
 *   onChange(seconds: any): void }} options an empty amount gives null
 */
function timeField({ label, seconds, invalid, placeholder, hideLabel, onChange }) {
  const isTime = typeof seconds === "number";
  const wanted = picked.value[label] ?? (isTime ? largestUnit(seconds)[1] : MINUTE);
  const unit = isTime && (100 * seconds) % wanted ? largestUnit(seconds)[1] : wanted;
  /** @type {(text: string, length: number) => void} */
  const set = (text, length) => {
    picked.value = { ...picked.value, [label]: length };
    if (text.trim() || seconds !== null) onChange(inSeconds(text, length));
  };
  const amount = String(isTime ? seconds / unit : (seconds ?? ""));
  return html`<div class="time">
    <label class="field"><span class=${hideLabel ? "unseen" : "label"}>${label}</span>
      <input inputmode="decimal" autocomplete="off" placeholder=${placeholder ?? nothing} .value=${amount}
        aria-invalid=${invalid ? "true" : nothing}
        @change=${(/** @type {Event} */ event) => set(textOf(event), unit)}></label>
    ${picker({
      label: `Unit of ${label}`,
      hideLabel: true,
      value: unit,
      options: UNITS.map(([name, value]) => ({ value, label: `${name}s` })),
      onChange: (length) => set(amount, length),
    })}
  </div>`;
}

/** @param {TaskSession} session */
export function stepField(session) {
  /** @type {any[]} */
  const ladder = session.values.ladder ?? paramsOf("task").ladder.default;
  return picker({
    label: "Time Step",
    value: session.values.step,
    options: ladder.filter(Number.isInteger).map((value) => ({ value, label: inWords(value) })),
    onChange: (step) => session.change({ step }),
  });
}

/** @param {TaskSession} session */
export function deadlineField(session) {
  return timeField({
    label: "Deadline",
    placeholder: "None",
    seconds: session.values.deadline ?? null,
    invalid: session.isInvalid("deadline"),
    onChange: (deadline) => session.change({ deadline }),
  });
}

/** @param {TaskSession} session */
export function ladderField(session) {
  /** @type {any[]} */
  const ladder = session.values.ladder ?? paramsOf("task").ladder.default;
  const usual = paramsOf("task");
  /** @param {import("../../core/link.js").Values} patch */
  const rearrange = (patch) => {
    picked.value = {};
    session.change(patch);
  };
  const rows = ladder.map((seconds, index) => {
    const isStep = seconds === session.values.step;
    /** @param {any} to */
    const onChange = (to) =>
      session.change({
        ladder: ladder.map((each, at) => (at === index ? (to ?? "") : each)),
        ...(isStep ? { step: to ?? "" } : {}),
      });
    const label = `Ladder step ${index + 1}`;
    const invalid = session.isInvalid("ladder");
    return html`<li>${timeField({ label, hideLabel: true, seconds, invalid, onChange })}
      <button class="button quiet square" aria-label="Remove ladder step ${index + 1}" ?disabled=${isStep}
        @click=${() => rearrange({ ladder: ladder.filter((_, at) => at !== index) })}>${icon("close")}</button></li>`;
  });
  const slower = Math.min(2 * ladder.at(-1), usual.ladder.high ?? Infinity);
  return html`<fieldset class="choices stack" ?disabled=${session.locked}>
    <legend class="label">Time ladder, fastest first <span class="ruling">ruling</span></legend>
    <ol class="ladder">${rows}</ol>
    <div class="actions">
      <button class="button" ?disabled=${ladder.length >= controls.longestLadder}
        @click=${() => rearrange({ ladder: [...ladder, slower] })}>${icon("plus")}Add a step</button>
      <button class="button" ?disabled=${String(ladder) === String(usual.ladder.default)}
        @click=${() => rearrange({ ladder: usual.ladder.default, step: usual.step.default })}>Use the usual ladder</button>
    </div>
  </fieldset>`;
}

// The list of characters in an opposed or co-operative roll.

import { html, nothing } from "lit-html";
import { paramsOf } from "../../core/link.js";
import controls from "../../generated/roll.json";
import { picker, stepper, textField } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import { RD_OPTIONS } from "../../ui/difficulties.js";
import { icon } from "../../ui/icons.js";
import { sidePicker } from "../saves/hooks.js";
import sheet from "./participants.css";

adoptStyles(sheet);

/** @typedef {import("../../roll/session.js").RollSession} RollSession */
/** @typedef {{ name: string, skill: any, bonus: any, rd: any }} Participant an empty name is unnamed */

/** A group's rows stay short until somebody has bonus dice or asks for them. */
let bonusesWanted = false;

/** @param {Participant[]} rows */
function showsBonuses(rows) {
  bonusesWanted ||= rows.some((row) => row.bonus !== 0);
  return bonusesWanted;
}

/**
 * @param {RollSession} session
 * @param {number} index
 */
function standIn(session, index) {
  return `${/** @type {Record<string, string>} */ (controls.standIns)[session.mode]} ${index + 1}`;
}

/**
 * A bad link's lists may differ in length. Every entry gets a row, so that none is lost.
 * @param {RollSession} session
 * @returns {Participant[]}
 */
function participantsOf(session) {
  const { names, skills, bonuses, rds } = session.values;
  const length = Math.max(...[names, skills, bonuses, rds].map((list) => list?.length ?? 0));
  return Array.from({ length }, (_, index) => ({
    name: names?.[index] === standIn(session, index) ? "" : (names?.[index] ?? ""),
    skill: skills[index] ?? session.initial.skills.at(-1),
    bonus: bonuses?.[index] ?? 0,
    rd: rds?.[index] ?? controls.usualRd,
  }));
}

/**
 * @param {RollSession} session
 * @param {Participant[]} rows
 */
function namesOf(session, rows) {
  const named = rows.some((row) => row.name);
  return named ? rows.map((row, index) => row.name || standIn(session, index)) : null;
}

/**
 * @param {RollSession} session
 * @param {Participant[]} rows
 */
function save(session, rows) {
  return session.change({
    names: namesOf(session, rows),
    skills: rows.map((row) => row.skill),
    bonuses: rows.map((row) => row.bonus),
    ...("rds" in session.values ? { rds: rows.map((row) => row.rd) } : {}),
  });
}

/**
 * @param {RollSession} session
 * @param {string} addLabel
 */
export function participantsField(session, addLabel) {
  const rows = participantsOf(session);
  const newcomer = {
    name: "",
    skill: session.initial.skills.at(-1),
    bonus: 0,
    rd: controls.usualRd,
  };
  /** @param {{ name: string, skill: number }} saved takes the first unnamed place, or a new one */
  const pick = ({ name, skill }) => {
    const now = participantsOf(session);
    const vacant = now.findIndex((row) => !row.name);
    const place = vacant < 0 ? now.length : vacant;
    now[place] = { ...(now[place] ?? newcomer), name, skill };
    save(session, now);
  };
  const offerBonuses = () => {
    bonusesWanted = true;
    session.redraw();
  };
  return html`<ul class="participants">${rows.map((_, index) => rowView(session, rows, index))}</ul>
    <div class="actions">
      <button class="button" ?disabled=${rows.length >= controls.limits.most}
        @click=${() => save(session, [...rows, newcomer])}>${icon("plus")}${addLabel}</button>
      ${"rds" in session.values || showsBonuses(rows) ? nothing : html`<button class="button" @click=${offerBonuses}>Bonus dice</button>`}
      ${sidePicker(session, pick)}
    </div>`;
}

/**
 * @param {RollSession} session
 * @param {Participant[]} rows
 * @param {number} index
 */
function rowView(session, rows, index) {
  const row = rows[index];
  const placeholder = standIn(session, index);
  const who = row.name || placeholder;
  /** @param {Partial<Participant>} patch */
  const edited = (patch) => rows.map((each) => (each === row ? { ...row, ...patch } : each));
  /** @type {(key: "skill" | "bonus", label: string) => unknown} */
  const number = (key, label) => {
    const { low, high } = paramsOf(session.mode).skills;
    const onChange = (/** @type {any} */ to) => save(session, edited({ [key]: to }));
    return stepper({ label, name: `${label} of ${who}`, value: row[key], low, high, onChange });
  };
  const rd = picker({
    label: "RD",
    name: `RD of ${who}`,
    value: row.rd,
    options: RD_OPTIONS,
    onChange: (rd) => save(session, edited({ rd })),
  });
  const remove = html`<button class="button quiet square" aria-label="Remove ${who}"
    @click=${() =>
      save(
        session,
        rows.filter((each) => each !== row),
      )}>${icon("close")}</button>`;
  const ownRd = "rds" in session.values;
  return html`<li class="participant card">
    <div class="pair">
      ${textField({
        label: placeholder,
        placeholder: "Name",
        value: row.name,
        onChange: (name) => session.change({ names: namesOf(session, edited({ name })) }),
      })}
      ${number("skill", "Skill")}
      ${ownRd ? rd : nothing}
      ${ownRd || showsBonuses(rows) ? number("bonus", "Bonus dice") : nothing}
    </div>
    ${rows.length > controls.limits.fewest ? remove : nothing}
  </li>`;
}

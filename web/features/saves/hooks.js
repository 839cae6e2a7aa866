// Where saved characters meet the dice screens.

import { html, nothing } from "lit-html";
import { recallInTab, rememberInTab } from "../../core/local.js";
import { signed } from "../../core/words.js";
import controls from "../../generated/saves.json";
import { party } from "../../storage/campaigns.js";
import { watchStorage } from "../../storage/safety.js";
import { abilities, kindOf, variantOf } from "../../storage/sheets.js";
import { picker, textOf } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import sheet from "./hooks.css";

/** @import { RollSession } from "../../roll/session.js" */
/** @typedef {{ name: string, skill: number }} Side */

/** @type {Record<"plans" | "sheetFor", Record<string, string>>} */
const { plans, sheetFor } = controls;

adoptStyles(sheet);
watchStorage();

/** @param {RollSession} session Those of any version of a designer's game can roll in this one. */
function playersOf(session) {
  const variant = variantOf(session.mode, session.values);
  if (!variant) return sheetFor[session.mode] ? party(sheetFor[session.mode]) : [];
  const title = party(session.mode).length && kindOf({ game: session.mode, variant })?.title;
  return party(session.mode)
    .filter((character) => title && kindOf(character)?.title === title)
    .map((character) => ({ ...character, variant }));
}

/**
 * One character's skills: a tap sets one up, and Roll is the second.
 * @param {RollSession} session
 */
export function savedStrip(session) {
  const isUnderWay = plans[session.mode] && session.hasDice;
  const characters = isUnderWay ? [] : playersOf(session).filter(({ skills }) => skills.length);
  if (!characters.length) return nothing;
  const playing = `playing-${characters[0].game}`;
  const named = characters.filter(({ name }) => name === session.values.who);
  const likely = named.length ? named : characters;
  const character = likely.find(({ id }) => id === recallInTab(playing)) ?? likely[0];
  const cleared = kindOf(character)?.cleared;
  const who = picker({
    label: "Character",
    hideLabel: true,
    value: character,
    options: characters.map((value) => ({ value, label: value.name })),
    onChange(chosen) {
      rememberInTab(playing, chosen.id);
      session.change({ ...cleared, ...abilities(chosen)[0].values });
    },
  });
  const skills = abilities(character).map(({ name, rating, values }) => {
    const pressed = Object.entries(values).every(([key, value]) => session.values[key] === value);
    const isAnother = session.values.who && !named.length;
    return html`<button class="button" aria-pressed=${pressed}
      @click=${() => session.change({ ...(isAnother && cleared), ...values })}>
      ${name} <b>${signed(rating)}</b></button>`;
  });
  return html`<div class="saved-strip" role="group" aria-label="Saved skills">
    ${who}<div class="saved-skills">${skills}</div></div>`;
}

/**
 * @param {RollSession} _session
 * @param {(side: Side) => void} pick
 * @param {string} [place] the name of the one whom the pick replaces
 */
export function sidePicker(_session, pick, place) {
  const characters = party("pool").filter(({ skills }) => skills.length);
  if (!characters.length) return nothing;
  /** @param {Event} event */
  const picked = (event) => {
    const [who, what] = textOf(event).split(":").map(Number);
    /** @type {HTMLSelectElement} */ (event.target).value = "";
    pick({ name: characters[who].name, skill: characters[who].skills[what].rating });
  };
  const groups = characters.map(
    ({ name, skills }, who) =>
      html`<optgroup label=${name}>${skills.map(
        (skill, what) =>
          html`<option value="${who}:${what}">${name}: ${skill.name} ${signed(skill.rating)}</option>`,
      )}</optgroup>`,
  );
  return html`<select class="side-picker" aria-label="Pick a saved character${place ? ` for ${place}` : ""}"
    @change=${picked}>
    <option value="">Pick a saved character…</option>${groups}</select>`;
}

// Where saved characters and the log meet the dice screens.

import { html, nothing } from "lit-html";
import { signed } from "../../core/words.js";
import {
  addFavourite,
  favouriteOf,
  followTask,
  isSameRoll,
  isTaskKept,
  isUnfinished,
} from "../../storage/bookmarks.js";
import { abilities, party } from "../../storage/campaigns.js";
import { recall, remember } from "../../storage/local.js";
import { record as log, rename } from "../../storage/log.js";
import { toastSaved, watchStorage } from "../../storage/safety.js";
import { onChange, remove } from "../../storage/store.js";
import { picker, textOf } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import sheet from "./hooks.css";

export { handOn, NAMING } from "../../storage/bookmarks.js";
export { onRulesChange, startingValues } from "../../storage/campaigns.js";

/** @typedef {import("../../roll/session.js").RollSession} RollSession */
/** @typedef {{ name: string, skill: number }} Side */

/** @type {Record<string, string | undefined>} The game whose characters each mode offers. */
const GAME_OF = { pool: "pool", task: "pool", art: "art" };

/** @type {RollSession | undefined} The session that was drawn last. */
let showing;

adoptStyles(sheet);
watchStorage();
onChange((kinds) => kinds.some((kind) => kind !== "log") && showing?.redraw());

/**
 * One character's skills: a tap sets one up, and Roll is the second.
 * @param {RollSession} session
 */
export function savedStrip(session) {
  showing = session;
  const game = GAME_OF[session.mode];
  const underWay = session.mode === "task" && session.hasDice;
  const characters = game && !underWay ? party(game).filter(({ skills }) => skills.length) : [];
  if (!characters.length) return nothing;
  const playing = recall(`playing-${game}`);
  const named = characters.filter(({ name }) => name === session.values.who);
  const likely = named.length ? named : characters;
  const character = likely.find(({ id }) => id === playing) ?? likely[0];
  const who = picker({
    label: "Character",
    hideLabel: true,
    value: character,
    options: characters.map((value) => ({ value, label: value.name })),
    onChange(chosen) {
      remember(`playing-${game}`, chosen.id);
      session.change(abilities(chosen)[0].values);
    },
  });
  const skills = abilities(character).map(({ name, rating, values }) => {
    const pressed = Object.entries(values).every(([key, value]) => session.values[key] === value);
    return html`<button class="button" aria-pressed=${pressed} @click=${() => session.change(values)}>
      ${name} <b>${signed(rating)}</b></button>`;
  });
  return html`<div class="saved-strip" role="group" aria-label="Saved skills">
    ${who}<div class="saved-skills">${skills}</div></div>`;
}

/**
 * @param {RollSession} session
 * @param {(side: Side) => void} pick
 */
export function sidePicker(session, pick) {
  showing = session;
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
  return html`<select class="side-picker" aria-label="Pick a saved character" @change=${picked}>
    <option value="">Pick a saved character…</option>${groups}</select>`;
}

/** @param {RollSession} session */
export function saveActions(session) {
  showing = session;
  const { result } = session;
  const favourite = result && favouriteOf(result);
  const toggle = async () => {
    if (favourite) await remove("favourites", favourite.id);
    else if (result) toastSaved(await addFavourite(result), "Kept with your characters");
  };
  const keep = async () => toastSaved(await followTask(result), "Kept with your characters");
  const isLoose = result && session.how === "opened" && isUnfinished(result) && !isTaskKept(result);
  return html`<button class="button" aria-pressed=${Boolean(favourite)} aria-disabled=${!result}
      @click=${toggle}><span aria-hidden="true">${favourite ? "★" : "☆"}</span>Favourite</button>
    ${isLoose ? html`<button class="button" @click=${keep}>Keep this task</button>` : nothing}`;
}

/**
 * @param {any} result
 * @param {import("../../storage/log.js").How} how
 * @param {any} [before] the result that it replaces on the screen
 */
export function record(result, how, before) {
  if (how === "adjusted" && before && isSameRoll(before, result)) rename(before.link, result);
  else log(result, how);
  const played = !["opened", "asked", "sealed"].includes(how);
  if (played && result?.mode === "task" && result.roll) followTask(result);
}

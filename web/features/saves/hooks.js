// Where saved characters and the log meet the dice screens.

import { html, nothing } from "lit-html";
import { signed } from "../../core/words.js";
import controls from "../../generated/saves.json";
import { addFavourite, favouriteOf, keepUnfinished } from "../../storage/bookmarks.js";
import { party } from "../../storage/campaigns.js";
import { recallInTab, rememberInTab } from "../../storage/local.js";
import { toastSaved, watchStorage } from "../../storage/safety.js";
import { abilities, answerTo, kindOf } from "../../storage/sheets.js";
import { find, onChange, remove } from "../../storage/store.js";
import { picker, textOf } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import sheet from "./hooks.css";

export { NAMING } from "../../storage/bookmarks.js";
export { onRulesChange, startingValues } from "../../storage/campaigns.js";
export { handOn, record } from "../../storage/log.js";

/** @import { RollSession } from "../../roll/session.js" */
/** @typedef {{ name: string, skill: number }} Side */

/** @type {Record<"plans" | "sheetFor", Record<string, string>> & { choosers: Record<string, string[]> }} */
const { plans, sheetFor, choosers } = controls;

adoptStyles(sheet);
watchStorage();

/** @type {any} The session that was drawn last. */
let showing;
onChange((kinds) => kinds.some((kind) => kind !== "log") && showing?.redraw?.());

/**
 * The values that choose a designer's game, as its characters' sheets hold them.
 * @param {RollSession} session
 */
function variantOf({ mode, result }) {
  const chosen = (choosers[mode] ?? []).filter((name) => result?.setup[name]);
  return chosen.length
    ? Object.fromEntries(chosen.map((name) => [name, result?.setup[name]]))
    : undefined;
}

/** @param {RollSession} session Those of any version of a designer's game can roll in this one. */
function playersOf(session) {
  const variant = variantOf(session);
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
 */
export function sidePicker(_session, pick) {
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
  const { mode, result } = /** @type {any} */ (session);
  const favourite = result && favouriteOf(result);
  const toggle = async () => {
    if (favourite) await remove("favourites", favourite.id);
    else if (result) toastSaved(await addFavourite(result), "Kept with your characters");
  };
  const isLoose = plans[mode] && result?.roll && session.how === "opened";
  const played = isLoose ? answerTo("saves.played", { link: result.link }) : undefined;
  const keep = async () =>
    played && toastSaved(await keepUnfinished(played), "Kept with your characters");
  const isKept =
    !played?.unfinished || find("tasks", played.unfinished.id)?.link === played.unfinished.link;
  const variant = variantOf(session);
  const takesSheets = variant && kindOf({ game: mode, variant });
  return html`<button class="button" aria-pressed=${Boolean(favourite)} aria-disabled=${!result}
      @click=${toggle}><span aria-hidden="true">${favourite ? "★" : "☆"}</span>Favourite</button>
    ${isKept ? nothing : html`<button class="button" @click=${keep}>Keep this task</button>`}
    ${takesSheets ? html`<a class="button" href="#/character?${new URLSearchParams({ new: mode, ...variant })}">New character</a>` : nothing}`;
}

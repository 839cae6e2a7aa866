/**
 * The campaign being played, with its house rules and its party.
 *
 * @import { Campaign, Kind, Records, Sheet } from "./records.js"
 * @typedef {{name: string, rating: number, mode: string, values: Record<string, any>}} Ability
 */

import { capitalised } from "../core/words.js";
import controls from "../generated/roll.json";
import { recall, remember } from "./local.js";
import { isSound, same } from "./records.js";
import { find, list, onChange, storageFault, update } from "./store.js";

/** @type {Campaign} The campaign that is there before any is made. */
export const HOME = { id: "home", name: "My table", rules: {}, bands: {} };

// A copy is remembered outside the database, so that the first roll has its house rules at once.
const remembered = recall("campaign");
/** @type {Campaign} */
let current = isSound("campaigns", remembered?.id, remembered) ? remembered : HOME;

onChange((kinds) => {
  if (!kinds.includes("campaigns")) return;
  const saved = find("campaigns", current.id);
  if (saved || !storageFault()) play(saved ?? find("campaigns", HOME.id) ?? HOME);
});

export const campaign = () => current;

/** @type {(() => void)[]} */
const rulesListeners = [];

/** @param {() => void} listener Hears when the campaign in play, or its house rules, change. */
export function onRulesChange(listener) {
  rulesListeners.push(listener);
}

/** @param {Campaign} chosen */
export function play(chosen) {
  const changed = !same(
    [current.id, current.rules, current.bands],
    [chosen.id, chosen.rules, chosen.bands],
  );
  current = chosen;
  if (changed) for (const listener of rulesListeners) listener();
  remember("campaign", chosen === HOME ? undefined : chosen);
}

/** @type {(one: {name: string}, other: {name: string}) => number} */
const byName = (one, other) => one.name.localeCompare(other.name, undefined, { numeric: true });

/** Every campaign, the first one first. */
export function campaigns() {
  const others = list("campaigns").filter(({ id }) => id !== HOME.id);
  return [find("campaigns", HOME.id) ?? HOME, ...others.sort(byName)];
}

/**
 * @param {Campaign} known
 * @param {(old: Campaign) => Partial<Campaign>} patch
 */
export function changeCampaign(known, patch) {
  return update("campaigns", known.id, (old = known) => ({ ...old, ...patch(old) }));
}

/** Tells whether a record is the current campaign's. One whose campaign is gone goes to the first. */
export function inCampaign() {
  const known = new Set(list("campaigns").map(({ id }) => id));
  const { id } = current;
  /** @param {{campaign: string}} record */
  return (record) => record.campaign === id || (id === HOME.id && !known.has(record.campaign));
}

/**
 * The current campaign's records, by name.
 * @template {Extract<Kind, "characters" | "favourites" | "tasks">} K
 * @param {K} kind
 * @returns {Records[K][]}
 */
export function kept(kind) {
  return list(kind).filter(inCampaign()).sort(byName);
}

/** @param {string} [game] */
export function party(game) {
  return kept("characters").filter((character) => !game || character.game === game);
}

/**
 * The campaign's house rules that a mode takes, as values for its link.
 * @param {string} mode
 * @param {string} [column] The 2D6 table's column, whose bands the campaign may have changed.
 * @returns {Record<string, any>}
 */
export function startingValues(mode, column = controls.table.columns[0].key) {
  const params = /** @type {Record<string, object>} */ (controls.params)[mode] ?? {};
  const rules = Object.entries({ ...current.rules, bands: current.bands[column] });
  return Object.fromEntries(rules.filter(([name, value]) => value && name in params));
}

/**
 * Everything that a character can roll.
 * @param {Sheet} character
 * @returns {Ability[]}
 */
export function abilities({ game: mode, name: who, skills, attributes = {} }) {
  if (mode === "mini") {
    return Object.keys(controls.mini.attributes).map((attribute) => {
      const rating = attributes[attribute] ?? 0;
      return {
        name: capitalised(attribute),
        rating,
        mode,
        values: { who: who || null, attribute, rating },
      };
    });
  }
  const param = mode === "pool" ? "skill" : "rating";
  return skills.map(({ name, rating }) => ({
    name,
    rating,
    mode,
    values: { who, label: name, [param]: rating },
  }));
}

/**
 * The campaign being played, with its house rules and its party.
 *
 * @import { saves } from "#contract"
 */
import { signal } from "@preact/signals-core";
import { paramsOf } from "../core/link.js";
import { recallInTab, rememberInTab } from "../core/local.js";
import { isSound, same } from "./records.js";
import { find, list, onChange, storageFault, update } from "./store.js";

/** @type {saves.Campaign} The campaign that is there before any is made. */
export const HOME = { id: "home", name: "My table", rules: {}, bands: {} };

// A copy is remembered outside the database, so that the first roll has its house rules at once.
const remembered = recallInTab("campaign");
const current = signal(isSound("campaigns", remembered?.id, remembered) ? remembered : HOME);

onChange((kinds) => {
  if (!kinds.includes("campaigns")) return;
  const saved = find("campaigns", campaign().id);
  if (saved || !storageFault()) play(saved ?? find("campaigns", HOME.id) ?? HOME);
});

/** @returns {saves.Campaign} */
export const campaign = () => current.value;

/** @type {(() => void)[]} */
const rulesListeners = [];

/** @param {() => void} listener Hears when the campaign in play, or its house rules, change. */
export function onRulesChange(listener) {
  rulesListeners.push(listener);
}

/** @param {saves.Campaign} chosen */
export function play(chosen) {
  const before = campaign();
  if (same(before, chosen)) return;
  current.value = chosen;
  if (!same(before, { ...chosen, name: before.name })) for (const tell of rulesListeners) tell();
  rememberInTab("campaign", chosen);
}

/** @type {(one: {name: string}, other: {name: string}) => number} */
const byName = (one, other) => one.name.localeCompare(other.name, undefined, { numeric: true });

/** Every campaign, the first one first. */
export function campaigns() {
  const others = list("campaigns").filter(({ id }) => id !== HOME.id);
  return [find("campaigns", HOME.id) ?? HOME, ...others.sort(byName)];
}

/**
 * @param {saves.Campaign} known
 * @param {(old: saves.Campaign) => Partial<saves.Campaign>} patch
 */
export function changeCampaign(known, patch) {
  return update("campaigns", known.id, (old = known) => ({ ...old, ...patch(old) }));
}

/** @type {(record: {campaign: string}) => saves.Campaign} One that is gone leaves it to the first. */
export const campaignOf = (record) =>
  find("campaigns", record.campaign) ?? find("campaigns", HOME.id) ?? HOME;

/** @type {(record: {campaign: string}) => boolean} */
export const inCampaign = (record) =>
  [record.campaign, campaignOf(record).id].includes(campaign().id);

/**
 * The current campaign's records, by name.
 * @template {"characters" | "favourites" | "tasks" | "scenes"} K
 * @param {K} kind
 * @returns {saves.Records[K][]}
 */
export function kept(kind) {
  return list(kind).filter(inCampaign).sort(byName);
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
export function startingValues(mode, column = paramsOf(mode).column?.choices?.[0]) {
  const { rules, bands } = campaign();
  const values = Object.entries({ ...rules, bands: bands[column ?? ""] });
  return Object.fromEntries(values.filter(([name, value]) => value && name in paramsOf(mode)));
}

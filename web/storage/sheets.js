/**
 * What a character can roll, from what Python says of its game.
 *
 * @import { Requests, saves } from "#contract"
 * @typedef {{name: string, rating: number, values: Record<string, any>}} Ability
 */
import { signal } from "@preact/signals-core";
import { capitalised } from "../core/words.js";
import { call } from "../engine/engine.js";
import controls from "../generated/saves.json";

/** @type {Record<string, saves.SheetKind>} */
export const SHEET_KINDS = /** @type {any} */ (controls.sheets);

/** @type {Map<string, { value: any }>} */
const answers = new Map();

/**
 * An answer that depends on its question alone, for a view to read: it is redrawn once that comes.
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name]["args"]} args
 * @returns {Requests[Name]["reply"] | undefined | null} null if Python refuses
 */
export function answerTo(name, args) {
  const key = JSON.stringify([name, args]);
  const answer = answers.get(key) ?? signal(undefined);
  if (!answers.has(key)) {
    call(name, args)
      .catch(() => null)
      .then((value) => Object.assign(answer, { value }));
  }
  answers.set(key, answer);
  return answer.value;
}

/** @param {Pick<saves.Sheet, "game" | "variant">} sheet A designer's game has to wait for Python. */
export function kindOf({ game, variant }) {
  const isBuiltIn = !variant && Object.hasOwn(SHEET_KINDS, game);
  return isBuiltIn ? SHEET_KINDS[game] : answerTo("saves.sheet_kind", { game, variant });
}

/**
 * The values of a link that choose a designer's game, as its characters' sheets hold them.
 * @param {string} mode
 * @param {Record<string, any>} values
 */
export function variantOf(mode, values) {
  const choosers = /** @type {Record<string, string[]>} */ (controls.choosers)[mode] ?? [];
  const chosen = choosers.filter((name) => values[name]).map((name) => [name, values[name]]);
  return chosen.length ? Object.fromEntries(chosen) : undefined;
}

/**
 * @param {saves.Sheet} sheet
 * @returns {Ability[]}
 */
export function abilities(sheet) {
  const kind = kindOf(sheet);
  if (!kind) return [];
  const attributes = Object.keys(kind.blank.attributes ?? {});
  const rolled = attributes.map((name) => ({ name, rating: sheet.attributes?.[name] ?? 0 }));
  return (attributes.length ? rolled : sheet.skills).map(({ name, rating }) => ({
    name: attributes.length ? capitalised(name) : name,
    rating,
    values: { who: sheet.name || null, [kind.name_param]: name, [kind.rating_param]: rating },
  }));
}

/**
 * The kinds of saved record. The checks here find damage that would break a screen; whether a value
 * is within the rules is for `pyengine.app.saves` to say.
 *
 * @typedef {{name: string, rating: number}} Skill
 * @typedef {{name: string, game: string, notes: string, skills: Skill[], race?: string,
 *   race_note?: string, class?: string, class_note?: string, attributes?: Record<string, number>,
 *   equipment?: string[]}} Sheet
 * @typedef {Sheet & {id: string, campaign: string}} Character
 * @typedef {{id: string, name: string, rules: Record<string, string>,
 *   bands: Record<string, number[]>}} Campaign
 * @typedef {{id: string, campaign: string, name: string, note: string, link: string}} Bookmark
 * @typedef {{id: string, time: number, campaign: string, how: string, mode: string, who: string,
 *   label: string, summary: string, verdict: string, tone: string, link: string, faces: number[],
 *   draw: string, device: string}} Entry
 * @typedef {{id: string, kind: string, reason: string, text: string}} SetAside
 * @typedef {{campaigns: Campaign, characters: Character, favourites: Bookmark, tasks: Bookmark,
 *   seals: {id: string, [key: string]: any}, log: Entry, set_aside: SetAside}} Records
 * @typedef {keyof Records} Kind
 * @typedef {(value: any) => boolean} Check
 */

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {Check} */
const whole = Number.isSafeInteger;
/** @type {Check} */
const time = (value) => whole(value) && !Number.isNaN(new Date(value).getTime());
/** @type {Check} */
const link = (value) => text(value) && value.startsWith("#v");
/** @type {Check} */
const object = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(each: Check) => Check} */
const listOf = (each) => (value) => Array.isArray(value) && Array.from(value).every(each);
/** @type {(each: Check) => Check} */
const mapOf = (each) => (value) => object(value) && Object.values(value).every(each);
/** @type {(fields: Record<string, Check>) => Check} */
const having = (fields) => {
  const checks = Object.entries(fields);
  return (value) => object(value) && checks.every(([name, check]) => check(value[name]));
};

const sheet = having({
  name: text,
  notes: text,
  skills: listOf(having({ name: text, rating: whole })),
});
const card = having({
  race: text,
  race_note: text,
  class: text,
  class_note: text,
  attributes: mapOf(whole),
  equipment: listOf(text),
});
const bookmark = having({ campaign: text, name: text, note: text, link });

/** @type {Check} */
export const isSheet = (value) =>
  sheet(value) && (value.game === "mini" ? card(value) : ["pool", "art"].includes(value.game));

/** @type {Record<Kind, Check>} */
const SHAPES = {
  campaigns: having({ name: text, rules: mapOf(text), bands: mapOf(listOf(whole)) }),
  characters: (value) => isSheet(value) && text(value.campaign),
  favourites: bookmark,
  tasks: bookmark,
  seals: object,
  log: having({
    time,
    campaign: text,
    how: text,
    mode: text,
    who: text,
    label: text,
    summary: text,
    verdict: text,
    tone: text,
    link,
    faces: listOf(whole),
    draw: text,
    device: text,
  }),
  set_aside: having({ kind: text, reason: text, text }),
};

export const KINDS = /** @type {Kind[]} */ (Object.keys(SHAPES));

/** @type {(kind: Kind, key: unknown, value: any) => boolean} */
export const isSound = (kind, key, value) => SHAPES[kind](value) && text(key) && value.id === key;

/** @type {(one: unknown, other: unknown) => boolean} Equal as data, whatever the order of keys. */
export const same = (one, other) => JSON.stringify(one, sorted) === JSON.stringify(other, sorted);

/** @type {(key: string, value: any) => unknown} */
const sorted = (_, value) =>
  object(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/**
 * What is kept of a damaged record: all of it, as text.
 * @param {Kind} kind
 * @param {unknown} value
 * @returns {SetAside}
 */
export function setAside(kind, value) {
  const seen = new Set();
  const kept = JSON.stringify(value ?? null, (_, part) => {
    if (typeof part === "bigint") return String(part);
    if (typeof part !== "object" || part === null) return part;
    if (seen.has(part)) return "(repeated)";
    seen.add(part);
    return part instanceof Map || part instanceof Set ? [...part] : part;
  });
  return { id: newId(), kind, reason: "It could not be read from this browser.", text: kept };
}

let made = 0;

/** An id that no other tab or device will make. One tab's ids sort in the order they were made. */
export function newId() {
  const random = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36));
  return [Date.now().toString(36), (made++).toString(36).padStart(4, "0"), ...random].join("-");
}

/**
 * Narrowing the log: by words, and to an evening.
 *
 * @import { saves } from "#contract"
 */
import controls from "../../generated/saves.json";

/** A longer break between two rolls ends an evening. */
const BREAK_MS = 4 * 60 * 60 * 1000;
const NUMBER = /^-?\d+$/;

/** @type {(text: string) => string} Without capitals or accents, and with a plain minus. */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("−", "-")
    .toLowerCase();

/** @type {(entry: saves.LogEntry) => string} What says that it was not a plain roll, if anything does. */
export const markOf = ({ how }) => new Map(Object.entries(controls.marks)).get(how) ?? "";

/** @type {WeakMap<saves.LogEntry, string>} */
const searchable = new WeakMap();

/** @param {saves.LogEntry} entry */
function textOf(entry) {
  const { who, label, summary, link } = entry;
  const seed = /[?&]seed=([^&]+)/.exec(link)?.[1];
  const text =
    searchable.get(entry) ?? folded([who, label, summary, markOf(entry), seed].join("\n"));
  searchable.set(entry, text);
  return text;
}

/** @type {(word: string) => string} A number matches only the whole of one. */
const patternFor = (word) =>
  NUMBER.test(word) ? `(?<![\\d-])${word}(?!\\d)` : word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * The entries that hold every word. A number stays beside its neighbour where the log has that word
 * beside numbers, so "1 success" and "skill 3" are phrases, and "Mira 2" is not.
 * @param {saves.LogEntry[]} entries
 * @param {string} query
 */
export function matching(entries, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const phrases = words.slice(1).flatMap((word, at) => {
    const pair = [words[at], word];
    if (!pair.some((one) => NUMBER.test(one))) return [];
    const kind = new RegExp(
      pair.map((one) => (NUMBER.test(one) ? "-?\\d+" : patternFor(one))).join(" "),
    );
    return entries.some((entry) => kind.test(textOf(entry))) ? pair.map(patternFor).join(" ") : [];
  });
  const wanted = [...phrases, ...words.map(patternFor)].map((pattern) => new RegExp(pattern));
  return entries.filter((entry) => wanted.every((pattern) => pattern.test(textOf(entry))));
}

/**
 * Each run of rolls without a long break, which may pass midnight.
 * @param {saves.LogEntry[]} entries newest first
 */
export function evenings(entries) {
  /** @type {{ from: number, to: number, count: number }[]} */
  const found = [];
  for (const { time } of entries) {
    const latest = found.at(-1);
    if (!latest || latest.from - time > BREAK_MS) found.push({ from: time, to: time, count: 1 });
    else Object.assign(latest, { from: time, count: latest.count + 1 });
  }
  return found;
}

/**
 * The kinds of saved record, as Python's save schema gives them. The check here finds damage that
 * would break a screen; whether a value is within the rules is for Python to say.
 *
 * @import { saves } from "#contract"
 * @typedef {keyof saves.Records} Kind
 */
import controls from "../generated/saves.json";

export const KINDS = /** @type {Kind[]} */ (Object.keys(controls.kinds));

/** @type {(kind: Kind) => string | null} The field by which a numerous kind is read. */
export const indexOf = (kind) => controls.kinds[kind].index;

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {any} schema in JSON Schema's terms
 * @returns {(value: any) => boolean}
 */
function checkFor({ type, pattern = "", minimum = -Infinity, maximum = Infinity, ...schema }) {
  if (type === "string") {
    const expression = new RegExp(pattern);
    return (value) => typeof value === "string" && expression.test(value);
  }
  if (type === "boolean") return (value) => typeof value === "boolean";
  if (type === "integer") {
    return (value) => Number.isSafeInteger(value) && value >= minimum && value <= maximum;
  }
  if (!schema.properties) {
    const each = checkFor(schema.items ?? schema.additionalProperties);
    if (schema.items) return (value) => Array.isArray(value) && Array.from(value).every(each);
    return (value) => isObject(value) && Object.values(value).every(each);
  }
  const fields = Object.entries(schema.properties).map(([name, field]) => {
    const [check, isRequired] = [checkFor(field), schema.required.includes(name)];
    // Storage keeps a field that is undefined, which in JSON would be left out.
    return (/** @type {any} */ value) =>
      value[name] === undefined ? !isRequired : check(value[name]);
  });
  return (value) => isObject(value) && fields.every((check) => check(value));
}

const CHECKS = Object.fromEntries(
  KINDS.map((kind) => [kind, checkFor(controls.kinds[kind].schema)]),
);

/** @type {(kind: Kind, key: unknown, value: any) => boolean} */
export const isSound = (kind, key, value) => CHECKS[kind](value) && value.id === key;

/** @type {(one: any, other: any) => boolean} Equal as data, whatever the order of keys. */
export function same(one, other) {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  const keys = Object.keys({ ...one, ...other });
  return keys.every((key) => same(one[key], other[key]));
}

/**
 * What is kept of a damaged record: all of it, as text.
 * @param {Kind} kind
 * @param {unknown} value
 * @returns {saves.SetAside}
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

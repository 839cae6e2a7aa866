// Links as the page handles them before Python has a say. Python alone judges a link.

import controls from "../generated/controls.json";

/** @typedef {Record<string, any>} Values each parameter's value by name; null leaves it out */
/** @typedef {{ kind: string, default: any, low?: number, high?: number, choices?: string[] }} Param */

/**
 * The parameters of one of the two games' modes. Other modes have none here.
 * @param {string} mode
 * @returns {Record<string, Param>}
 */
export function paramsOf(mode) {
  return /** @type {Record<string, any>} */ (controls.params)[mode] ?? {};
}

/**
 * @param {string} mode
 * @param {Values} values
 */
export function writeLink(mode, values) {
  const params = paramsOf(mode);
  const names = new Set([...Object.keys(params), ...Object.keys(values)]);
  const pairs = [...names].flatMap((name) => {
    const items = [values[name] ?? []].flat();
    const isDefault = String(items) === String(params[name]?.default ?? undefined);
    return items.length && !isDefault ? `${name}=${items.map(encode).join(",")}` : [];
  });
  return `#v1/${mode}${pairs.length ? "?" : ""}${pairs.join("&")}`;
}

/** @param {unknown} item */
function encode(item) {
  // Half of a surrogate pair cannot be escaped. Left as it is, it gets its error from Python.
  return String(item).replace(/[^\p{Surrogate}]+/gu, encodeURIComponent);
}

/**
 * A first look at a link, so that the controls can show it while Python loads.
 * @param {string} mode
 * @param {string} link
 * @returns {Values}
 */
export function glanceAt(mode, link) {
  /** @type {Values} */
  const values = {};
  const params = paramsOf(mode);
  for (const [, name, text] of link.matchAll(/[?&;](\w+)=([^&]+)/g)) {
    const kind = params[name.toLowerCase()]?.kind;
    try {
      if (kind) values[name.toLowerCase()] = readAs(kind, text);
    } catch {
      // Python names the broken escape.
    }
  }
  return values;
}

/**
 * @param {string} kind
 * @param {string} text
 */
function readAs(kind, text) {
  if (kind === "texts") return text.split(",").map(decodeURIComponent);
  const plain = decodeURIComponent(text);
  if (kind === "numbers") return plain.split(",").map(asNumber);
  if (kind === "number") return asNumber(plain);
  return kind === "keyword" ? plain.toLowerCase() : plain;
}

/**
 * A whole number if the text is one, else the text as typed.
 * @param {string} text
 */
export function asNumber(text) {
  const digits = text.trim().replace("−", "-");
  return /^[+-]?\d{1,15}$/.test(digits) ? Number(digits) : text;
}

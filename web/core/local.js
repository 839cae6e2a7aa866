// Drafts and preferences, kept where they can be read at once.

/** Sites on one GitHub Pages origin share its storage, so each names its own after its path. */
export const SCOPE = `sixfold:${new URL(".", location.href).pathname}`;

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {Map<string, string | undefined>} What the browser refused, which lasts as long as the page. */
const refused = new Map();

/** @type {(area: Area, name: string, text?: string) => boolean} */
function keep(area, name, text) {
  try {
    if (text === undefined) window[area].removeItem(SCOPE + name);
    else window[area].setItem(SCOPE + name, text);
    refused.delete(`${area}:${name}`);
    return true;
  } catch {
    refused.set(`${area}:${name}`, text);
    return false;
  }
}

/** @type {(area: Area, name: string) => any} `undefined` for nothing that can be read */
function kept(area, name) {
  try {
    const key = `${area}:${name}`;
    const text = refused.has(key) ? refused.get(key) : window[area].getItem(SCOPE + name);
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Keep something for every tab.
 * @param {string} name
 * @param {unknown} value `undefined` forgets it.
 * @returns {boolean} Whether it will outlast the page.
 */
export const remember = (name, value) => keep("localStorage", name, JSON.stringify(value));

/** @type {(name: string) => any} What was remembered, in a shape to be checked; or `undefined`. */
export const recall = (name) => kept("localStorage", name) ?? undefined;

/**
 * Keep something that is this tab's own, over a reload too. A new tab starts from the latest.
 * @param {string} name
 * @param {unknown} value `undefined` forgets it, but not what another tab has kept since.
 * @returns {boolean} Whether it will outlast the page.
 */
export function rememberInTab(name, value) {
  const isLatest = JSON.stringify(recallInTab(name)) === JSON.stringify(recall(name));
  if (value !== undefined || isLatest) remember(name, value);
  return keep("sessionStorage", name, JSON.stringify(value ?? null));
}

/** @type {(name: string) => any} */
export function recallInTab(name) {
  const own = kept("sessionStorage", name);
  if (own !== undefined) return own ?? undefined;
  keep("sessionStorage", name, JSON.stringify(recall(name) ?? null));
  return recall(name);
}

/**
 * @param {string} start
 * @returns {string[]} The names that start so, of all that is remembered.
 */
export function rememberedNames(start) {
  const keys = [...refused.keys()].map((key) => key.replace("localStorage:", SCOPE));
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // Storage is blocked, so there is only what it refused.
  }
  const names = keys.filter((key) => key.startsWith(SCOPE + start));
  return [...new Set(names.map((key) => key.slice(SCOPE.length)))].filter(recall);
}

/** @type {(start: string) => boolean} Whether anything whose name starts so would go with the page. */
export const isAtRisk = (start) =>
  [...refused].some(([key, text]) => text && key.startsWith(`localStorage:${start}`));

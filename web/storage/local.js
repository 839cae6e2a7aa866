/** Sites on one GitHub Pages origin share its storage, so each names its own after its path. */
export const SCOPE = `sixfold:${new URL(".", location.href).pathname}`;

/**
 * Keep a draft or a preference where it can be read at once.
 * @param {string} name
 * @param {unknown} value `undefined` forgets it.
 * @returns {boolean} Whether it was kept.
 */
export function remember(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(SCOPE + name);
    else localStorage.setItem(SCOPE + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @returns {any} What was remembered, in a shape to be checked; or `undefined`.
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(SCOPE + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

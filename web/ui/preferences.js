// What this device's user likes to have open or switched on.

import { signal } from "@preact/signals-core";
import { recall, remember } from "../core/local.js";

/** @type {Map<string, import("@preact/signals-core").Signal<boolean>>} */
const known = new Map();

/**
 * A signal that is remembered from visit to visit.
 * @param {string} name
 * @param {boolean} usual its value until the user has chosen
 */
export function preference(name, usual = false) {
  const held = known.get(name);
  if (held) return held;
  const fresh = signal(Boolean(recall(`prefers-${name}`) ?? usual));
  let last = fresh.peek();
  fresh.subscribe((wanted) => {
    if (wanted !== last) remember(`prefers-${name}`, wanted);
    last = wanted;
  });
  known.set(name, fresh);
  return fresh;
}

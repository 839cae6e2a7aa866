// State that redraws by itself: a view is drawn again whenever something that it read changes.

import { effect, signal } from "@preact/signals-core";
import { render } from "lit-html";

/**
 * Make each of an object's fields a signal, which reads and is assigned as a plain field is.
 * Replace a list or an object to change it. A subclass with fields of its own calls this again.
 * @template {object} T
 * @param {T} state
 * @returns {T}
 */
export function observed(state) {
  for (const [name, field] of Object.entries(Object.getOwnPropertyDescriptors(state))) {
    if (!field.writable) continue;
    const held = signal(field.value);
    Object.defineProperty(state, name, {
      get: () => held.value,
      set: (value) => void Object.assign(held, { value }),
    });
  }
  return state;
}

/**
 * Draw a view, and keep it drawn. Changes made together cost one redraw, in a microtask.
 * @param {HTMLElement} root
 * @param {() => unknown} view
 * @param {() => void} [after] runs after each drawing, and what it reads is not watched
 * @returns {() => void} stops it
 */
export function draw(root, view, after) {
  let stopped = false;
  let unwatch = () => {};
  const run = () => {
    if (stopped) return;
    unwatch();
    let first = true;
    unwatch = effect(() => {
      if (!first) return queueMicrotask(run);
      first = false;
      render(view(), root);
    });
    after?.();
  };
  run();
  return () => {
    stopped = true;
    unwatch();
  };
}

/** Settles once the changes made so far are on the page, for moving the focus or scrolling. */
export const drawn = () => Promise.resolve();

// Single-key shortcuts, which stay out of the way of typing.

/**
 * @param {(key: string) => boolean} press gets the key in lower case, and says whether it used it
 * @returns {() => void} stops listening
 */
export function onShortcut(press) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const typing = target.closest("input:not([type=radio], [role]), textarea, select, dialog");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (press(event.key.toLowerCase())) event.preventDefault();
  };
  document.addEventListener("keydown", listener);
  return () => document.removeEventListener("keydown", listener);
}

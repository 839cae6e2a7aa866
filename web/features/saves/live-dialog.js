import { draw } from "../../core/view.js";
import { dialog } from "../../ui/notices.js";

/**
 * A dialog that is redrawn when what it reads changes.
 * @param {string} title
 * @param {() => unknown} view
 * @returns {() => void} closes it
 */
export function liveDialog(title, view) {
  const body = Object.assign(document.createElement("div"), { className: "stack" });
  const stop = draw(body, view);
  const { close } = dialog(title, body);
  body.closest("dialog")?.addEventListener("close", stop);
  return close;
}

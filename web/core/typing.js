// A tap on a button can be what ends the typing in a field. The button must then act on the new
// text, so its click waits for Python's answer to that text and for the page to be redrawn.

import { latestAnswer } from "../engine/engine.js";
import { pause, within } from "./waiting.js";

const LONGEST_WAIT_MS = 500;

/** @type {HTMLInputElement | undefined} the field with typing that is not yet over */
let typing;
/** @type {HTMLInputElement | undefined} that field, as the latest tap began */
let ended;
/** @type {Promise<unknown> | undefined} */
let answering;

/** @param {Event} event */
const fieldOf = ({ target }) =>
  target instanceof HTMLInputElement && target.type === "text" ? target : undefined;

/** Whether this tap ended the typing of a seed, which a button must then not replace. */
export function tapEndedASeed() {
  const field = ended;
  ended = undefined;
  return field?.name === "seed" && field.value !== "";
}

/** Settles once the page shows Python's answer to what was last typed. */
export const typingAnswered = async () => void (await answering);

export function watchTyping() {
  /** @type {unknown} */
  let before;
  /** @type {(type: string, listener: (event: Event) => unknown) => void} */
  const first = (type, listener) => document.addEventListener(type, listener, { capture: true });
  first("input", (event) => (typing = fieldOf(event)));
  first("keydown", () => (ended = undefined));
  first("pointerdown", () => (ended = typing === document.activeElement ? typing : undefined));
  first("change", () => ([typing, before] = [undefined, latestAnswer()]));
  document.addEventListener("change", async (event) => {
    if (!fieldOf(event) || latestAnswer() === before) return;
    const wait = within(LONGEST_WAIT_MS, latestAnswer()).then(() => pause(0));
    answering = wait;
    await wait;
    if (answering === wait) answering = undefined;
  });
  first("click", holdClick);
}

/** @param {Event} event */
function holdClick(event) {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  // Safari leaves the focus in the field when a button is tapped.
  typing?.blur();
  // A button that copies cannot be held back, as the clipboard opens only within the tap.
  if (!answering || "copies" in button.dataset) return;
  event.preventDefault();
  event.stopPropagation();
  const words = button.textContent?.trim();
  answering.then(() => {
    const redrawn = () =>
      [...document.querySelectorAll("button")].find((each) => each.textContent?.trim() === words);
    (button.isConnected || !words ? button : redrawn())?.click();
  });
}

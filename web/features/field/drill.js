/** Turns taps, holds and keys on the objects into strokes, and a drag on the ground into a walk. */

import { pause } from "../../core/waiting.js";

/** A finger that stays down this long is holding, and not starting a swipe. */
const TOUCH_MS = 200;
const FIRST_REPEAT_MS = 320;
const REPEAT_MS = 130;
const ECHO_MS = 500;
/** The alpha, out of 255, above which a pixel is an object and not its glow. */
const SOLID = 235;

/** @param {{ target: EventTarget | null }} event @returns {number | undefined} */
export function objectAt({ target }) {
  const button = /** @type {Element} */ (target).closest(".field-object");
  return button ? Number(button.getAttribute("data-index")) : undefined;
}

/**
 * Objects overlap, so the pointer means the nearest one that is painted under it, or failing that
 * the one whose button it is in.
 * @param {HTMLElement} scroller @param {PointerEvent} event
 */
function objectUnder(scroller, event) {
  const painted = [...scroller.querySelectorAll("canvas")].filter((canvas) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [across, down] = [(event.clientX - left) / width, (event.clientY - top) / height];
    if (Math.min(across, down) < 0 || Math.max(across, down) >= 1) return false;
    const pixel = canvas
      .getContext("2d")
      ?.getImageData(across * canvas.width, down * canvas.height, 1, 1);
    return (pixel?.data[3] ?? 0) > SOLID;
  });
  painted.sort((a, b) => Number(getComputedStyle(b).zIndex) - Number(getComputedStyle(a).zIndex));
  return objectAt({ target: painted[0] ?? event.target });
}

/**
 * @param {HTMLElement} scroller
 * @param {(index: number, isFirst: boolean) => Promise<boolean>} strike  Says if a hold may go on.
 */
export function attachDrill(scroller, strike) {
  /** Counts presses and releases, so that a hold can tell that it is over. */
  let turn = 0;
  /** A touch that may yet be a tap, a hold or a swipe. @type {number | undefined} */
  let touched;
  /** @type {HTMLButtonElement | undefined} */
  let pressed;
  let isPointerDown = false;
  let releasedAt = Number.NEGATIVE_INFINITY;

  /** @param {number} index */
  async function hold(index) {
    const mine = ++turn;
    scroller.dataset.holding = "true";
    for (let isFirst = true; mine === turn && scroller.isConnected; isFirst = false) {
      const beat = pause(isFirst ? FIRST_REPEAT_MS : REPEAT_MS);
      if (!(await strike(index, isFirst))) break;
      await beat;
    }
    if (mine === turn) release();
  }

  function release() {
    turn++;
    scroller.dataset.holding = "false";
    touched = undefined;
  }

  /** @param {PointerEvent} down */
  function walk(down) {
    const from = scroller.scrollLeft + down.clientX;
    scroller.setPointerCapture(down.pointerId);
    scroller.onpointermove = (move) => scroller.scrollTo(from - move.clientX, 0);
  }

  scroller.addEventListener("pointerdown", (event) => {
    const index = objectUnder(scroller, event);
    if (event.button !== 0) return;
    isPointerDown = true;
    pressed = undefined;
    if (index === undefined) {
      if (event.pointerType === "mouse") walk(event);
      return;
    }
    pressed = scroller.querySelectorAll("button")[index];
    pressed.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") {
      hold(index);
      return;
    }
    touched = index;
    const mine = ++turn;
    setTimeout(() => {
      if (mine !== turn) return;
      touched = undefined;
      hold(index);
    }, TOUCH_MS);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    scroller.addEventListener(ending, (event) => {
      if (ending === "pointerup" && touched !== undefined) strike(touched, true);
      scroller.onpointermove = null;
      isPointerDown = false;
      releasedAt = event.timeStamp;
      release();
    });
  }
  // A press focuses the button that it is in, which may be another object's.
  scroller.addEventListener("focusin", ({ target }) => {
    if (isPointerDown && pressed && target !== pressed) pressed.focus({ preventScroll: true });
  });
  // A screen reader or voice control sends a click with no press before it.
  scroller.addEventListener("click", (event) => {
    const index = objectAt(event);
    const isEcho = event.detail > 0 && event.timeStamp - releasedAt < ECHO_MS;
    if (index !== undefined && !isEcho) strike(index, true);
  });
  scroller.addEventListener("contextmenu", (event) => {
    if (objectAt(event) !== undefined) event.preventDefault();
  });
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    scroller.addEventListener(type, (event) => {
      const index = objectAt(event);
      if (index === undefined || (event.key !== " " && event.key !== "Enter")) return;
      event.preventDefault();
      if (type === "keyup") release();
      else if (!event.repeat) hold(index);
    });
  }
  // A key that is let go elsewhere sends no keyup here.
  scroller.addEventListener("focusout", () => {
    if (!isPointerDown) release();
  });
}

/** Turns taps, holds and keys on the objects into strokes, and a drag on the ground into a walk. */

/** A finger that stays down this long is holding, and not starting a swipe. */
const TOUCH_MS = 200;
const FIRST_REPEAT_MS = 320;
const REPEAT_MS = 130;
const ECHO_MS = 500;

/** @param {Event} event @returns {number | undefined} */
export function objectAt({ target }) {
  const button = /** @type {Element} */ (target).closest(".field-object");
  return button ? Number(button.getAttribute("data-index")) : undefined;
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
  let isPointerDown = false;
  let releasedAt = Number.NEGATIVE_INFINITY;

  /** @param {number} index */
  async function hold(index) {
    const mine = ++turn;
    for (let isFirst = true; mine === turn && scroller.isConnected; isFirst = false) {
      const pause = new Promise((done) => setTimeout(done, isFirst ? FIRST_REPEAT_MS : REPEAT_MS));
      if (!(await strike(index, isFirst))) return;
      await pause;
    }
  }

  function release() {
    turn++;
    touched = undefined;
  }

  /** @param {PointerEvent} down */
  function walk(down) {
    const from = scroller.scrollLeft + down.clientX;
    scroller.setPointerCapture(down.pointerId);
    scroller.onpointermove = (move) => scroller.scrollTo(from - move.clientX, 0);
  }

  scroller.addEventListener("pointerdown", (event) => {
    const index = objectAt(event);
    if (event.button !== 0) return;
    isPointerDown = true;
    if (index === undefined) {
      if (event.pointerType === "mouse") walk(event);
      return;
    }
    // The shape under the pointer may be redrawn away, so the button takes the pointer over.
    /** @type {Element} */ (event.target).closest("button")?.setPointerCapture(event.pointerId);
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

// "I rolled real dice": tap the faces, and get the same judgement.

import { html, nothing } from "lit-html";
import { writeLink } from "../core/link.js";
import { call } from "../engine/engine.js";
import { dieFace, handsView } from "../ui/dice.js";
import { icon } from "../ui/icons.js";

/** @typedef {import("./session.js").RollSession} RollSession */

const FACES = [1, 2, 3, 4, 5, 6];

/** @param {RollSession} session */
export function startEntry(session) {
  session.entry = { faces: [], more: 0 };
  session.redraw();
  document.querySelector(".tray")?.scrollIntoView({ block: "nearest" });
  /** @type {HTMLElement | null} */ (document.querySelector(".keypad button"))?.focus();
}

/**
 * Add a face. Python says when there are enough, since double 6s on the 2D6 table call for more.
 * @param {RollSession} session
 * @param {number} face
 */
export async function enterFace(session, face) {
  if (!session.entry) return;
  const entry = { ...session.entry, faces: [...session.entry.faces, face] };
  session.entry = entry;
  session.redraw();
  const dice = session.withFaces(entry.faces);
  const link = writeLink(session.mode, { ...session.values, ...dice });
  const { problems } = await call("roll.open", { link }).catch((error) => ({ problems: [error] }));
  if (session.entry !== entry) return;
  if (problems[0]?.code !== "too-few") {
    await session.place(dice, "entered");
    /** @type {HTMLElement | null} */ (document.querySelector(".real-dice"))?.focus();
  } else if (entry.faces.length >= places(session) + entry.more) {
    entry.more += places(session);
    session.redraw();
  }
}

/** @param {RollSession} session */
function places(session) {
  return (session.result?.slots ?? []).reduce((sum, slot) => sum + slot.count, 0);
}

/**
 * @param {RollSession} session
 * @param {NonNullable<RollSession["entry"]>} entry
 */
export function entryView(session, { faces, more }) {
  const left = [...faces];
  const slots = session.result?.slots ?? [{ name: "", count: faces.length + 1 }];
  const hands = slots.map(({ name, count }) => {
    const dice = Array.from({ length: count + more }, () => {
      const face = left.shift() ?? 0;
      return { face, mark: face ? "plain" : "empty" };
    });
    return { name, dice, note: "", tone: "plain" };
  });
  /** @param {RollSession["entry"]} entry */
  const set = (entry) => {
    session.entry = entry;
    session.redraw();
  };
  return html`<p class="tray-prompt">${more ? "Roll again, and tap those too." : "Tap the faces you rolled."}</p>
    ${handsView(hands)}
    <div class="keypad" role="group" aria-label="Faces">${FACES.map(
      (face) => html`<button aria-label="Rolled a ${face}" @click=${() => enterFace(session, face)}>
        ${dieFace({ face, mark: "plain" })}</button>`,
    )}</div>
    <div class="share">
      <button class="button" aria-disabled=${faces.length ? nothing : "true"}
        @click=${() => set({ faces: faces.slice(0, -1), more: 0 })}>${icon("undo")}Take back</button>
      <button class="button" @click=${() => set(null)}>Cancel</button>
    </div>`;
}

// Dice drawn as dice. Each mark has its own badge or shape as well as its colour.

import { html, nothing, svg } from "lit-html";

/** @import { common } from "#contract" */
/** @typedef {Pick<common.DieView, "face" | "mark"> & Partial<common.DieView>} Die */
/** @typedef {Omit<common.HandView, "dice"> & { dice: Die[] }} Hand */

/** For each face, its pips on a 3 by 3 grid, counted in reading order. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const MANY_DICE = 12;
const MOST_KEYS = 20;

/** @type {Record<string, { words: string, badge?: string }>} */
const MARKS = {
  success: { words: "a success", badge: "M-3.5 0l2.5 2.5 4.5-5" },
  capped: { words: "over the cap", badge: "M-3.5-2.5h7M0 3.5v-3" },
  aside: { words: "set aside", badge: "M0-3.5v7M-3 .5l3 3 3-3" },
  fumble: { words: "fumbled", badge: "M0-3.5v3.5M0 3.3v.2" },
  extra: { words: "extra", badge: "M0-3.5v7M-3.5 0h7" },
  discarded: { words: "discarded" },
};

/**
 * One die. A die with other than six sides shows a numeral, and face 0 is an empty place.
 * @param {Die} die
 */
export function dieFace({ face, mark, sides = 6, text }) {
  const badge = MARKS[mark]?.badge;
  const pips = () =>
    [...PIPS[face]].map(Number).map((at) => {
      return svg`<circle class="pip" cx=${14 + (at % 3) * 10} cy=${14 + Math.floor(at / 3) * 10} r="3.9" />`;
    });
  const numeral = svg`<text class="pip numeral digits-${String(text ?? face).length}" x="24" y="25">${text ?? face}</text>`;
  return html`<svg class="die die-${mark}" viewBox="0 0 48 48" aria-hidden="true">
    <rect class="die-edge" x="3" y="5.5" width="42" height="42" rx="10" />
    <rect class="die-body" x="3" y="3" width="42" height="42" rx="10" />
    ${sides === 6 && text === undefined && face < PIPS.length ? pips() : numeral}
    ${mark === "discarded" ? svg`<path class="die-strike" d="M5 43 43 5" />` : nothing}
    ${badge ? svg`<g class="die-badge" transform="translate(43 5)"><circle r="7.5" /><path d=${badge} /></g>` : nothing}
  </svg>`;
}

/**
 * @param {Die} die
 * @param {((die: Die) => void) | undefined} onSix makes each six a button
 */
function dieView(die, onSix) {
  if (onSix && die.toggle !== undefined) {
    return html`<button class="die-place" aria-label="Set this 6 aside" title="Set aside or take back"
      aria-pressed=${die.mark === "aside"} @click=${() => onSix(die)}>${dieFace(die)}</button>`;
  }
  const words = [die.text ?? (die.face || "empty"), MARKS[die.mark]?.words]
    .filter(Boolean)
    .join(", ");
  return html`<span class="die-place" role="img" aria-label=${words} title=${words}>${dieFace(die)}</span>`;
}

/**
 * Each participant's dice, side by side. The members of a team stand together.
 * @param {Hand[]} hands
 * @param {{ onSix?: (die: Die) => void, groups?: common.GroupView[] }} options
 */
export function handsView(hands, { onSix, groups } = {}) {
  const count = hands.reduce((sum, hand) => sum + hand.dice.length, 0);
  const named = hands.some((hand) => hand.name);
  /** @param {Hand} hand */
  const handView = (hand) => html`<div class="hand">
    ${hand.name ? html`<p class="hand-name"><bdi>${hand.name}</bdi></p>` : nothing}
    <div class="dice">${hand.dice.map((die) => dieView(die, onSix))}</div>
    ${hand.note ? html`<p class="hand-note ${named ? `tone-${hand.tone}` : ""}">${hand.note}</p>` : nothing}
  </div>`;
  const teams = groups?.map(({ name, note, tone }, index) => {
    const members = hands.filter((hand) => hand.group === index);
    if (members.length < 2) return members.map(handView);
    return html`<div class="team">
      <p class="team-name"><bdi>${name}</bdi> <span class="tone-${tone}">${note}</span></p>
      ${members.map(handView)}</div>`;
  });
  return html`<div class="hands ${named ? "named" : ""} ${count > MANY_DICE ? "many" : ""}">
    ${teams?.length ? teams : hands.map(handView)}</div>`;
}

/**
 * Places for dice, filled with the faces that are known so far.
 * @param {common.Slot[]} slots
 * @param {Omit<Die, "mark">[]} known
 */
export function placesView(slots, known = []) {
  const left = known.map((die) => ({ ...die, mark: "plain" }));
  const place = () => left.shift() ?? { face: 0, mark: "empty" };
  return handsView(
    slots.map(({ name, count }) => ({
      name,
      dice: Array.from({ length: count }, place),
      note: "",
      tone: "plain",
    })),
  );
}

/**
 * A button for each face of a die, or a box to type it in if there are too many.
 * @param {(face: number) => void} onFace
 * @param {string[] | null} [texts] what the faces show, if not their numbers
 */
export function keypad(onFace, sides = 6, texts = null) {
  if (sides > MOST_KEYS) return faceField(onFace, sides);
  const faces = Array.from({ length: sides }, (_, index) => index + 1);
  return html`<div class="keypad" role="group" aria-label="Faces">${faces.map(
    (
      face,
    ) => html`<button aria-label="Rolled a ${texts?.[face - 1] ?? face}" @click=${() => onFace(face)}>
      ${dieFace({ face, mark: "plain", sides, text: texts?.[face - 1] })}</button>`,
  )}</div>`;
}

/** @type {(onFace: (face: number) => void, sides: number) => unknown} */
function faceField(onFace, sides) {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    onFace(Number(new FormData(form).get("face")));
    form.reset();
  };
  return html`<form class="pair" @submit=${submit}>
    <label class="field"><span class="label">Face, from 1 to ${sides}</span>
      <input name="face" type="number" inputmode="numeric" min="1" max=${sides} required></label>
    <button class="button">Add this face</button></form>`;
}

// Minimalist 2D6: a one-card character, rolled against the world or another character.

import { html, nothing } from "lit-html";
import { paramsOf } from "../../core/link.js";
import { capitalised } from "../../core/words.js";
import controls from "../../generated/roll.json";
import { numberField } from "../../roll/fields.js";
import { diceScreen } from "../../roll/screen.js";
import { party } from "../../storage/campaigns.js";
import { fold, picker, stepper } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import styles from "./mini.css";
import { cardPicker, cardView } from "./mini-card.js";
import { CardSession } from "./mini-session.js";

adoptStyles(styles);

const [WORLD, ANYONE] = [{ id: "" }, { id: "" }];

export const mount = diceScreen({
  mode: "mini",
  title: "Minimalist 2D6",
  initial: {},
  Session: CardSession,
  setup: (session) => html`${cardPicker(session)}${cardView(session)}${opposition(session)}`,
  beside: byHand,
});

/** @param {CardSession} session */
function opposition(session) {
  const rivals = party("mini").filter(({ id }) => id !== session.card.id);
  const { against } = session.values;
  const isContest = against !== null && against !== undefined;
  const who = picker({
    label: "Against",
    value: isContest ? (rivals.find(({ id }) => id === session.rivalId) ?? ANYONE) : WORLD,
    options: [
      { value: WORLD, label: "The world" },
      { value: ANYONE, label: "Another character" },
      ...rivals.map((value) => ({ value, label: value.name })),
    ],
    onChange(chosen) {
      session.rivalId = chosen.id;
      const rating = chosen === WORLD ? null : (against ?? 0);
      session.change({ against: rating, ...(chosen.id && session.valuesFor()) });
    },
  });
  const { low, high } = paramsOf("mini").against;
  const theirs = stepper({
    label: "Their rating",
    value: against ?? 0,
    low,
    high,
    invalid: session.isInvalid("against"),
    onChange(rating) {
      session.rivalId = "";
      session.change({ against: rating });
    },
  });
  return html`<div class="pair">${who}${isContest ? theirs : nothing}
    ${numberField(session, "difficulty", "Difficulty modifier")}</div>`;
}

/**
 * The numbers that the card fills in, for real dice or a roll that is not the card's.
 * @param {CardSession} session
 */
function byHand(session) {
  const names = Object.keys(controls.mini.attributes);
  const attribute = picker({
    label: "Attribute",
    value: session.values.attribute ?? null,
    options: [
      { value: null, label: "None" },
      ...names.map((value) => ({ value, label: capitalised(value) })),
    ],
    onChange: (name) => session.change(name ? session.valuesFor(name) : { attribute: null }),
  });
  const numbers = [
    numberField(session, "rating", "Rating"),
    numberField(session, "focus", "Focus"),
  ];
  return fold("Set up without rolling", html`<div class="pair">${attribute}${numbers}</div>`);
}

// Controls tied to a session's parameters.

import { html, nothing } from "lit-html";
import { paramsOf } from "../core/link.js";
import controls from "../generated/roll.json";
import { choices, fold, stepper, textField } from "../ui/controls.js";
import { houseRuleField } from "../ui/house-rule.js";
import { NO_DICE } from "./session.js";

/** @typedef {import("./session.js").RollSession} RollSession */

/**
 * @param {RollSession} session
 * @param {string} name the parameter
 * @param {string} label
 */
export function numberField(session, name, label) {
  const { low, high } = paramsOf(session.mode)[name];
  const [value, invalid] = [session.values[name] ?? 0, session.isInvalid(name)];
  return stepper({
    label,
    value,
    low,
    high,
    invalid,
    onChange: (to) => session.change({ [name]: to }),
  });
}

/** @param {RollSession} session */
export function difficultyField(session) {
  return choices({
    label: "Roll Difficulty (RD): dice above it succeed",
    layout: "difficulties",
    value: session.values.rd,
    options: controls.difficulties.map(({ rd, name }) => ({ value: rd, label: rd, hint: name })),
    onChange: (rd) => session.change({ rd }),
  });
}

/** @param {RollSession} session */
export function namingFields(session) {
  /** @type {(name: string, label: string, placeholder: string) => unknown} */
  const field = (name, label, placeholder) =>
    textField({
      label,
      placeholder,
      value: session.values[name],
      invalid: session.isInvalid(name),
      onChange: (text) => session.change({ [name]: text || null }),
    });
  return html`<div class="card stack">
    <div class="pair">${field("who", "Who rolls", "Optional")}${field("label", "What for", "Optional")}</div>
    ${textField({
      label: "Seed: the same seed gives the same dice",
      name: "seed",
      placeholder: "Roll picks one, or type your own",
      exact: true,
      value: session.values.seed,
      invalid: session.isInvalid("seed"),
      onChange: (seed) => session.place({ ...NO_DICE, seed: seed || null }, "typed"),
    })}
  </div>`;
}

/**
 * Every ruling option of the mode, folded away.
 * @param {RollSession} session
 * @param {unknown} more further house rules of the screen's own
 * @param {boolean} disabled
 */
export function houseRules(session, more, disabled) {
  const params = paramsOf(session.mode);
  const options = Object.entries(controls.houseRules).filter(([name]) => name in params);
  if (!options.length) return nothing;
  const fields = options.map(([name, option]) =>
    houseRuleField(option, {
      disabled,
      value: session.values[name],
      onChange: (value) => session.change({ [name]: value }),
    }),
  );
  const inUse = session.result?.house_rules.length;
  return fold("House rules", [fields, more], { badge: inUse && `${inUse} in use` });
}

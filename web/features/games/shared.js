// What playing a game and designing one have in common.

import { html } from "lit-html";
import controls from "../../generated/games.json";
import { list } from "../../storage/store.js";
import { choices, picker, stepper } from "../../ui/controls.js";
import { adoptStyles } from "../../ui/device.js";
import sheet from "./games.css";

/** @import { games, saves } from "#contract" */
/**
 * A game on this device. `link` is its latest version that could be played, `original` the file
 * that it started from, and `received` marks somebody else's that is still as it came.
 * @typedef {saves.SavedGame & { link?: string, original?: string, received?: boolean }} Saved
 */

adoptStyles(sheet);

const MOST_LETTERS_IN_A_ROW = 32;

/** @type {games.Description[]} */
export const PRESETS = controls.presets;

/** @returns {Saved[]} */
export const savedGames = () => [...list("games")].sort((a, b) => a.name.localeCompare(b.name));

/** @param {string} link */
export const labLink = (link) => `#v1/lab?setup=${encodeURIComponent(link.replace("#v1/", ""))}`;

/**
 * @param {games.InputView[]} inputs
 * @param {import("../../core/link.js").Values} values
 * @param {(patch: Record<string, string | number>) => unknown} onChange
 * @param {(name: string) => boolean} [isInvalid]
 */
export function inputControls(inputs, values, onChange, isInvalid) {
  /** @param {games.InputView} input */
  const control = ({ name, title, options, low, high, default: usual }) => {
    /** @param {string | number} to */
    const change = (to) => onChange({ [name]: to });
    const field = { label: title, value: values[name] ?? usual, onChange: change };
    if (!options.length) {
      return stepper({ ...field, low: low ?? 0, high: high ?? 0, invalid: isInvalid?.(name) });
    }
    const fits = options.map(({ label }) => label).join("").length <= MOST_LETTERS_IN_A_ROW;
    return (fits ? choices : picker)({ ...field, options });
  };
  return html`<div class="game-inputs">${inputs.map(control)}</div>`;
}

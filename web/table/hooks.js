// Where saved characters and the log meet the dice screens.

import { nothing } from "lit-html";

/** @typedef {import("../dice/session.js").RollSession} RollSession */
/** @typedef {{ name: string, skill: number }} Side */

/** @param {RollSession} _session */
export const savedStrip = (_session) => nothing;

/**
 * @param {RollSession} _session
 * @param {(side: Side) => void} _pick
 */
export const sidePicker = (_session, _pick) => nothing;

/** @param {RollSession} _session */
export const saveActions = (_session) => nothing;

/**
 * @param {string} _mode
 * @returns {import("../link.js").Values}
 */
export const startingValues = (_mode) => ({});

/**
 * @param {import("../widgets/result.js").Result} _result
 * @param {string} _how
 */
export function record(_result, _how) {}

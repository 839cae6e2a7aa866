// What other features add to Play, so that Play names none of them.

/** @import { Table } from "./table.js" */
/**
 * @typedef {object} Addition
 * @property {(table: Table) => unknown} [status] drawn in the top bar
 * @property {(table: Table) => unknown} [panel] drawn above the scene
 * @property {(table: Table) => void} [opened] hears of each scene that Play shows
 */

/** @type {Addition[]} */
export const additions = [];

/** @param {Addition} addition */
export const addToPlay = (addition) => void additions.push(addition);

/** The shapes of what the engine's `field.*` requests return. */

/**
 * @typedef {object} Deposit  A plant or mineral as it grew.
 * @property {string} species
 * @property {"flora" | "mineral"} kind
 * @property {number} size
 * @property {number} x
 * @property {number} y
 * @property {number} shape
 */

/**
 * @typedef {object} Wear  What mining has done to it.
 * @property {"alive" | "husk" | "gone"} state
 * @property {number} remaining
 * @property {number} saturation
 * @property {number} width
 * @property {number} wilt
 * @property {number} damage
 * @property {number} cleared
 */

/** @typedef {Deposit & Wear & { hits: number, name: string, condition: string }} FieldObject */
/** @typedef {{ x: number, y: number, husks: number[] }} Drone */
/** @typedef {"proposal" | "original"} Rules */
/**
 * @typedef {{ seed: string, rules: Rules, mine: number[][] | null, who: string | null,
 *   label: string | null } & Record<string, any>} Values
 */

/**
 * @typedef {object} View  A field after its strokes.
 * @property {string} link
 * @property {Values} values
 * @property {string} summary
 * @property {{ gathered: string, energy: string, husks: number, drones: number }} totals
 * @property {number} terrain
 * @property {FieldObject[]} objects
 * @property {Drone[]} drones
 * @property {string | null} [gained]
 */

/**
 * @typedef {object} Dial  One number of the tuning.
 * @property {string} name
 * @property {string} group
 * @property {string} label
 * @property {string} unit
 * @property {number} default
 * @property {number} low
 * @property {number} high
 * @property {boolean} ours
 * @property {Deposit["kind"] | null} kind  The only kind that it changes, if it has one.
 */

/**
 * @typedef {object} About
 * @property {string} first
 * @property {number} width
 * @property {number} depth
 * @property {Record<Rules, string>} rules
 * @property {string} drones
 * @property {Dial[]} dials
 */

/** @typedef {{ strokes: number, energy: number, gathered: number }} Ledger */

/**
 * @typedef {object} Study  One object from whole to empty.
 * @property {string} name
 * @property {Deposit} deposit
 * @property {Record<Rules, Wear[]>} strip
 * @property {Wear[]} curve
 * @property {Ledger} mining
 * @property {Ledger} clearing
 * @property {string} verdict
 */

export {};

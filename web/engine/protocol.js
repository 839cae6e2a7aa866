// What the page may ask of the Python worker, one request at a time.

/**
 * @typedef {object} Start
 * @property {string} site the site's URL
 * @property {string} abi the version that Pyodide wants to see in a lock file
 * @property {WebAssembly.Module} wasm
 * @property {ArrayBuffer} core
 * @property {ArrayBuffer} roll
 * @property {ArrayBuffer} [snapshot] memory to start from
 * @property {boolean} [forSnapshot] whether a snapshot will be asked for
 */

/**
 * `answer` and `install` give a `Reply` as JSON.
 * @typedef {object} Methods
 * @property {(start: Start) => Promise<void>} start
 * @property {(op: string, args: string, patience: number) => string} answer
 * @property {(name: string, bytes: ArrayBuffer) => void} addPack
 * @property {(file: string, bytes: ArrayBuffer) => Promise<string>} install
 * @property {() => ArrayBuffer} snapshot
 */

/**
 * It has exactly one of these keys.
 * @typedef {object} Reply
 * @property {any} [ok]
 * @property {{ field: string, code: string, message: string }} [error]
 * @property {string} [needs] a pack or an extra to add before asking again
 * @property {boolean} [slow] the work belongs in the second worker
 */

export {};

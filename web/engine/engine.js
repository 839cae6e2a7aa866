// The page's one way to the rules. Python starts as soon as this is imported.

import { DownloadError, distrustCopies, watchDownloads } from "./downloads.js";
import { Interpreter } from "./interpreter.js";
import { answerSlowly, slowLaneIsOpen } from "./slow-lane.js";

/** @import { Requests } from "#contract" */
/** @typedef {{ state: "loading" | "ready" | "failed", progress: number, message: string }} Status */
/** @typedef {{ signal?: AbortSignal, onProgress?: (share: number) => void }} CallOptions */

/** Seconds of work after which a request moves to the second worker. */
const PATIENCE = 0.03;
/** The same while that worker has yet to start, which takes far longer than middling work. */
const PATIENCE_ALONE = 0.2;
/** The part of the progress bar that the download fills. The rest is Python starting. */
const DOWNLOAD_SHARE = 0.9;
const BROWSERS = "Chrome 112, Firefox 114, Safari 16.4 or later";

/** Bad input, as the rules report it. */
export class InputError extends Error {
  /** @param {{ field: string, code: string, message: string }} problem */
  constructor({ field, code, message }) {
    super(message);
    this.name = "InputError";
    this.field = field;
    this.code = code;
  }
}

/** @type {Status} */
let status = { state: "loading", progress: 0, message: "" };
/** @type {Set<(status: Status) => void>} */
const listeners = new Set();
/** @type {Interpreter | undefined} */
let python;
/** @type {(() => void)[]} */
const waiting = [];
/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/** Settles with the newest request, whether that succeeds or not. */
export const latestAnswer = () => latest;

/**
 * Ask the rules something, waiting for Python if need be. It rejects with an `InputError` for bad
 * input, with the signal's reason once that is aborted, and with a plain `Error` otherwise.
 * @template {keyof Requests} Name
 * @param {Name} op such as "roll.resolve"
 * @param {Requests[Name]["args"]} args
 * @param {CallOptions} options `onProgress` hears from 0 to 1, and only if the work is long
 * @returns {Promise<Requests[Name]["reply"]>}
 */
export function call(op, args, { signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const json = JSON.stringify(args);
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    latest = answer(op, json, {
      signal,
      onProgress: (share) => signal?.aborted || onProgress?.(share),
    })
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}

/**
 * @param {(status: Status) => void} listener called at once, and on each change
 * @returns {() => void} stops the calls
 */
export function onStatus(listener) {
  listeners.add(listener);
  listener(status);
  return () => void listeners.delete(listener);
}

/** Start again after a failure. Calls that were waiting still get their answers. */
export function retry() {
  if (status.state !== "failed") return;
  distrustCopies();
  start();
}

/**
 * @param {string} op
 * @param {string} args
 * @param {CallOptions} options
 */
async function answer(op, args, options) {
  while (!python || python.ended) {
    if (status.state === "ready") start();
    await new Promise((resolve) => waiting.push(() => resolve(undefined)));
  }
  const patience = slowLaneIsOpen() ? PATIENCE : PATIENCE_ALONE;
  let reply = await python.answer(op, args, patience, { signal: options.signal });
  if (reply.slow) {
    options.onProgress?.(0);
    reply = await answerSlowly(op, args, options);
  }
  if (reply.error) throw new InputError(reply.error);
  return reply.ok;
}

async function start() {
  announce("loading", 0, "Fetching the rules…");
  if (!browserWillDo()) {
    announce("failed", 0, `This browser cannot run Sixfold, which needs ${BROWSERS}.`);
    return;
  }
  try {
    python = await Interpreter.start();
  } catch (error) {
    console.warn(error);
    const otherwise = `Sixfold could not start. It needs ${BROWSERS}, and some free memory.`;
    announce("failed", 0, error instanceof DownloadError ? error.message : otherwise);
    return;
  }
  for (const wake of waiting.splice(0)) wake();
  announce("ready", 1, "Ready.");
}

function browserWillDo() {
  const needed = ["Worker", "WebAssembly", "DecompressionStream"];
  return needed.every((name) => Reflect.get(globalThis, name)) && "Tag" in WebAssembly;
}

/**
 * @param {Status["state"]} state
 * @param {number} progress
 * @param {string} message
 */
function announce(state, progress, message) {
  status = { state, progress, message };
  for (const listener of listeners) listener(status);
}

watchDownloads((share) => {
  const progress = Math.floor(Math.min(share, 1) * DOWNLOAD_SHARE * 50) / 50;
  if (status.state !== "loading" || progress <= status.progress) return;
  announce("loading", progress, share < 1 ? "Fetching the rules…" : "Starting up…");
});
start();

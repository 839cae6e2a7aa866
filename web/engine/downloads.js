// Fetches Python's files for the workers: once each, with progress, and never waiting for ever.

import { release, site } from "./release.js";

const STALL_MS = 20_000;
const AT_START = ["wasm", "pyodide", "worker", "core", "roll"];

/** The network failed or stalled. Its message is for the player. */
export class DownloadError extends Error {}

/** @type {Map<string, Promise<any>>} */
const kept = new Map();
/** @type {Map<string, number>} */
const received = new Map();
/** @type {Set<AbortController>} */
const running = new Set();
/** @type {RequestCache} */
let cache = "default";
let stallTimer = 0;
let onProgress = (/** @type {number} */ _share) => {};

/** @param {(share: number) => void} listener hears how much has come of what a start needs */
export function watchDownloads(listener) {
  onProgress = listener;
}

/** Go past every cache from now on, in case a stored copy is what went wrong. */
export function distrustCopies() {
  for (const download of running) download.abort();
  kept.clear();
  received.clear();
  cache = "reload";
}

/** One file may wait on the others, so only silence from all of them is a stall. */
function restartStallTimer() {
  clearTimeout(stallTimer);
  if (running.size === 0) return;
  stallTimer = setTimeout(() => {
    const stalled = new DownloadError("The download has stalled. Check your connection.");
    for (const download of running) download.abort(stalled);
  }, STALL_MS);
}

/**
 * @param {string} name
 * @param {Response} response
 */
async function count(name, response) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  const total = AT_START.reduce((sum, file) => sum + release.files[file].size, 0);
  let bytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.length;
    received.set(name, bytes);
    restartStallTimer();
    onProgress(AT_START.reduce((sum, file) => sum + (received.get(file) ?? 0), 0) / total);
  }
}

/**
 * @template T
 * @param {string} name
 * @param {(response: Response) => Promise<T>} read
 */
async function download(name, read) {
  const control = new AbortController();
  running.add(control);
  restartStallTimer();
  try {
    const url = new URL(release.files[name].path, site);
    const response = await fetch(url, { cache, signal: control.signal });
    if (!response.ok) throw new Error(`${url} gave status ${response.status}.`);
    const counted = count(name, response.clone()).finally(() => running.delete(control));
    return (await Promise.all([read(response), counted]))[0];
  } catch (cause) {
    if (control.signal.reason instanceof DownloadError) throw control.signal.reason;
    if (cause instanceof WebAssembly.CompileError) throw cause;
    const message = "Part of Sixfold could not be downloaded. Check your connection.";
    throw new DownloadError(message, { cause });
  } finally {
    running.delete(control);
    restartStallTimer();
  }
}

/**
 * @template T
 * @param {string} name
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
function once(name, read) {
  const known = kept.get(name);
  if (known) return known;
  const started = download(name, read);
  kept.set(name, started);
  started.catch(() => kept.get(name) === started && kept.delete(name));
  return started;
}

/** Compiled as it arrives, and shared by every worker. */
export function wasm() {
  return once("wasm", async (response) =>
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()),
  );
}

/** Pyodide's script and ours, as one. */
export async function workerScript() {
  const parts = ["pyodide", "worker"].map((name) => once(name, (response) => response.blob()));
  return new Blob(await Promise.all(parts), { type: "text/javascript" });
}

/** @param {string} name */
export function pack(name) {
  return once(name, ({ body }) =>
    new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
}

/** @param {string} name */
export function wheel(name) {
  return once(name, (response) => response.arrayBuffer());
}

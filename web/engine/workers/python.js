// The worker that runs Python. It downloads nothing: the page hands it every file, so it
// works offline whether or not the browser lets a service worker serve a worker from a blob.

import { decode, encode } from "./snapshot-format.js";

/** @typedef {import("../protocol.js").Start} Start */

const ROLL = "/packs/roll.zip";

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {any} host.py */
let host;
let fatal = false;

/**
 * Pyodide only takes its files by URL, so answer its two requests from what is here.
 * @param {Start} start
 */
function serveLocally({ wasm, core }) {
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? core : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    try {
      return { module: wasm, instance: await WebAssembly.instantiate(wasm, imports) };
    } catch (error) {
      // Pyodide would only log this, and wait for ever.
      reportError(error);
      throw error;
    }
  };
}

/** @type {import("../protocol.js").Methods} */
const METHODS = {
  async start(start) {
    serveLocally(start);
    const snapshot = start.snapshot && decode(start.snapshot);
    pyodide = await pyodideRuntime.loadPyodide({
      createPyodideModule: pyodideRuntime.createPyodideModule,
      indexURL: start.site,
      lockFileContents: JSON.stringify({ info: { abi_version: start.abi }, packages: {} }),
      _loadSnapshot: snapshot,
      _makeSnapshot: start.forSnapshot,
    });
    /** @type {any} */ (pyodide)._api.on_fatal = () => {
      fatal = true;
    };
    // For the browser's console, and for the benchmark to weigh.
    Object.assign(self, { pyodide });
    pyodide.FS.mkdirTree("/packs");
    pyodide.FS.writeFile(ROLL, new Uint8Array(start.roll), { canOwn: true });
    if (!snapshot) pyodide.pyimport("sys").path.insert(0, ROLL);
    host = pyodide.pyimport("host");
    if (snapshot) host.wake();
    else host.start(ROLL);
  },

  answer(op, args, patience) {
    return host.answer(op, args, patience, (/** @type {number} */ share) => postMessage({ share }));
  },

  addPack(name, bytes) {
    pyodide.FS.writeFile(`/packs/${name}.zip`, new Uint8Array(bytes), { canOwn: true });
    host.PACKS.add(name, `/packs/${name}.zip`);
  },

  async install(file, bytes) {
    pyodide.FS.writeFile(`/packs/${file}`, new Uint8Array(bytes), { canOwn: true });
    return await host.install(`/packs/${file}`);
  },

  snapshot() {
    host.warm_up();
    return encode(pyodide.makeMemorySnapshot());
  },
};

self.onmessage = async ({ data: { method, args } }) => {
  try {
    const value = await /** @type {any} */ (METHODS)[method](...args);
    postMessage({ value }, value instanceof ArrayBuffer ? [value] : []);
  } catch (error) {
    postMessage({ failure: String(error), fatal });
  }
};

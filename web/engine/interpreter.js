// One Python worker, as the page sees it.

import * as downloads from "./downloads.js";
import { release, site } from "./release.js";
import { dropSnapshot, readSnapshot } from "./snapshot.js";

/** @import { Methods, Reply, Start } from "./protocol.js" */

const START_MS = 60_000;
const RESTORE_MS = 10_000;

export class Interpreter {
  /** True once the worker has been stopped or has crashed. */
  ended = false;
  #worker;
  #url;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {{ resolve(value: any): void, reject(error: Error): void } | undefined} */
  #asked;
  /** @type {((share: number) => void) | undefined} */
  #onProgress;
  /** @type {Map<string, Promise<void>>} */
  #added = new Map();

  /** From the snapshot if there is one and it works, or else from the beginning. */
  static async start() {
    const snapshot = readSnapshot();
    try {
      return await Interpreter.#launch(snapshot);
    } catch (error) {
      if (error instanceof downloads.DownloadError || !(await snapshot)) throw error;
      await dropSnapshot();
      return Interpreter.#launch();
    }
  }

  /** A worker of its own makes it, so that no request leaves a trace in it. */
  static async makeSnapshot() {
    const maker = await Interpreter.#launch(undefined, true);
    return maker.#ask("snapshot", []).finally(() => maker.end());
  }

  /** @param {Promise<ArrayBuffer | undefined>} [stored] */
  static async #launch(stored, forSnapshot = false) {
    const files = [downloads.wasm(), downloads.pack("core"), downloads.pack("roll")];
    const opening = downloads.workerScript().then((script) => new Interpreter(script));
    let deadline = 0;
    try {
      const [python, snapshot, wasm, core, roll] = await Promise.all([opening, stored, ...files]);
      deadline = setTimeout(
        () => python.end("Python took too long to start."),
        snapshot ? RESTORE_MS : START_MS,
      );
      const start = { site: site.href, abi: release.abi, wasm, core, roll, snapshot, forSnapshot };
      await python.#ask("start", [/** @type {Start} */ (start)], snapshot ? [snapshot] : []);
      performance.mark("python started", { detail: snapshot ? "snapshot" : "cold" });
      return python;
    } catch (error) {
      opening.then(
        (python) => python.end(),
        () => {},
      );
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }

  /** @param {Blob} script a blob, because only then does the page's security policy cover it */
  constructor(script) {
    this.#url = URL.createObjectURL(script);
    this.#worker = new Worker(this.#url, { type: "module" });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(event.message);
    };
    this.#worker.onmessage = ({ data }) => {
      if ("share" in data) this.#onProgress?.(data.share);
      else if ("value" in data) this.#asked?.resolve(data.value);
      else if (data.fatal) this.end(data.failure);
      else this.#asked?.reject(new Error(data.failure));
    };
  }

  end(why = "Python has stopped.") {
    this.ended = true;
    this.#worker.terminate();
    URL.revokeObjectURL(this.#url);
    this.#asked?.reject(new Error(why));
  }

  /**
   * Run one request, first adding whatever it turns out to need.
   * @param {string} op
   * @param {string} args as JSON
   * @param {number} patience seconds before the reply is "slow", or 0 for no limit
   * @param {{ signal?: AbortSignal, onProgress?: (share: number) => void }} options
   */
  answer(op, args, patience, { signal, onProgress }) {
    return this.#supplying(() =>
      this.#inTurn(() => {
        signal?.throwIfAborted();
        this.#onProgress = onProgress;
        return this.#ask("answer", [op, args, patience]);
      }),
    );
  }

  /**
   * Other requests go ahead while a file downloads.
   * @param {() => Promise<string>} request
   * @returns {Promise<Reply>}
   */
  async #supplying(request) {
    const supplied = new Set();
    for (;;) {
      /** @type {Reply} */
      const reply = JSON.parse(await request());
      const name = reply.needs;
      if (name === undefined) return reply;
      if (supplied.has(name) || !release.files[name]) throw new Error(`Python lacks ${name}.`);
      supplied.add(name);
      await this.#add(name);
    }
  }

  /** @param {string} name a pack or an extra */
  #add(name) {
    let adding = this.#added.get(name);
    if (!adding) {
      const isWheel = release.files[name].path.endsWith(".whl");
      adding = isWheel ? this.#install(name) : this.#addPack(name);
      this.#added.set(name, adding);
      adding.catch(() => this.#added.delete(name));
    }
    return adding;
  }

  /** @param {string} name */
  async #addPack(name) {
    const bytes = await downloads.pack(name);
    await this.#inTurn(() => this.#ask("addPack", [name, bytes]));
  }

  /** @param {string} name */
  async #install(name) {
    const [bytes] = await Promise.all([downloads.wheel(name), this.#add("installer")]);
    const file = release.files[name].path.replace(/.*\//, "");
    await this.#supplying(() => this.#inTurn(() => this.#ask("install", [file, bytes])));
  }

  /**
   * Requests wait here and not in the worker, so that an outdated one is never sent.
   * @template T
   * @param {() => Promise<T>} task
   */
  #inTurn(task) {
    const turn = this.#queue.then(task);
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /**
   * @template {keyof Methods} M
   * @param {M} method
   * @param {Parameters<Methods[M]>} args
   * @param {Transferable[]} transfer
   * @returns {Promise<Awaited<ReturnType<Methods[M]>>>}
   */
  #ask(method, args, transfer = []) {
    return new Promise((resolve, reject) => {
      if (this.ended) throw new Error("Python has stopped.");
      this.#asked = { resolve, reject };
      this.#worker.postMessage({ method, args }, transfer);
    });
  }
}

// The worker that carries a game, as the page sees it.

import source from "./carrier.worker.js?worker";

/** @import { Methods, News } from "./carrier.worker.js" */

const SCRIPT = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

export class Carrier {
  #worker = new Worker(SCRIPT, { type: "module" });
  /** @type {Map<number, (value: any) => void>} */
  #asked = new Map();
  #count = 0;

  /** @param {(news: News) => void} onNews */
  constructor(onNews) {
    this.#worker.onmessage = ({ data }) => {
      if (data.news) return onNews(data.news);
      this.#asked.get(data.id)?.(data.value);
      this.#asked.delete(data.id);
    };
  }

  /**
   * @template {keyof Methods} M
   * @param {M} method
   * @param {Parameters<Methods[M]>} args
   * @returns {Promise<Awaited<ReturnType<Methods[M]>>>}
   */
  ask(method, ...args) {
    const id = ++this.#count;
    this.#worker.postMessage({ id, method, argument: args[0] });
    return new Promise((resolve) => this.#asked.set(id, resolve));
  }

  /** Phones' clocks can be far off, so take the time from the page's own host. */
  async checkClock() {
    const response = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(
      () => null,
    );
    const now = Date.parse(response?.headers.get("Date") ?? "");
    if (now) await this.ask("setClock", now);
  }

  end() {
    this.#worker.terminate();
  }
}

// One relay: reads all that it holds of the game, follows what comes, and sends what it lacks.
// Nothing is sent on a timer, but for another try at what has failed.

import { AbstractRelay } from "nostr-tools/abstract-relay";
import controls from "../../generated/live.json";

/** @import { Event } from "nostr-tools/pure" */
/** @import { Filter } from "nostr-tools/filter" */
/** @import { Mailbag } from "./mailbag.js" */
/** @import { Packet } from "./packets.js" */
/** @typedef {{ url: string, state: "connecting" | "reading" | "live" | "down", refusal: string }} RelayStatus */
/**
 * @typedef {object} Owner
 * @property {Mailbag} bag
 * @property {() => number} now in seconds
 * @property {(fresh: Packet[]) => void} onNews also when only the relay's state has changed
 */

const CONNECT_MS = 8_000;
const ANSWER_MS = 15_000;
const RETRY_MS = [500, 1_000, 2_000, 4_000, 8_000, 15_000, 30_000];
const PAGE = 500;
const MOST_PAGES = 400;
/** A page of this many, all from one second, may have left more of that second behind. */
const CROWDED = 20;
const SHARDS = [..."0123456789abcdef"];
/** Others' packets wait up to this long to be sent again, so that every seat does not do it. */
const TURN_MS = 2_000;
const REREAD_MS = 30_000;

/** @param {Filter} filter */
const filterFor = (/** @type {Mailbag} */ bag, filter = {}) => ({
  kinds: [controls.kind],
  "#t": [bag.signer.topic],
  ...filter,
});

/**
 * An envelope's own signature is not checked: its key vouches for it, and each packet is signed.
 * @param {string} url
 */
function connect(url) {
  const socket = new AbstractRelay(url, {
    verifyEvent: (event) => typeof event.content === "string",
  });
  socket.onnotice = () => {};
  socket.publishTimeout = ANSWER_MS;
  return socket.connect({ timeout: CONNECT_MS }).then(() => socket);
}

/**
 * @param {AbstractRelay} socket
 * @param {Filter} filter
 * @returns {Promise<Event[]>}
 */
function query(socket, filter) {
  return new Promise((resolve, reject) => {
    if (!socket.connected) throw new Error("the connection closed");
    /** @type {Event[]} */
    const events = [];
    const reading = socket.subscribe([filter], {
      eoseTimeout: ANSWER_MS,
      onevent: (event) => events.length < 20 * PAGE && events.push(event),
      onclose: (reason) => reject(new Error(reason)),
      oneose() {
        resolve(events);
        reading.close();
      },
    });
  });
}

/** @type {(error: any) => string} A relay's own words, which are only ever shown as text. */
const reasonOf = (error) => String(error?.message ?? error).slice(0, 200);

/**
 * Write to a relay and read that back.
 * @param {string} url
 * @param {Owner} owner
 * @returns {Promise<string>} why it will not do, or "" if it will
 */
export async function trial(url, { bag, now }) {
  /** @type {AbstractRelay | undefined} */
  let socket;
  try {
    socket = await connect(url);
    const envelope = bag.signer.wrap([], bag.keys[bag.keys.length - 1], now());
    await socket.publish(envelope);
    const back = await query(socket, filterFor(bag, { ids: [envelope.id] }));
    return back.length ? "" : "it does not keep what it is sent";
  } catch (error) {
    return socket ? `it said “${reasonOf(error)}”` : "it could not be reached";
  } finally {
    socket?.close();
  }
}

export class Relay {
  /** @type {RelayStatus} */
  status;
  /** @type {Set<string>} the packets that it is known to hold */
  holds = new Set();
  /** @type {AbstractRelay | undefined} */
  #socket;
  #owner;
  #failures = 0;
  #refusals = 0;
  #sending = false;
  #mendsOthers = false;
  #readAt = 0;
  #rate = { minute: 0, counts: new Map() };
  /** @type {Record<string, number>} */
  #timers = {};

  /**
   * @param {string} url
   * @param {Owner} owner
   */
  constructor(url, owner) {
    this.status = { url, state: "connecting", refusal: "" };
    this.#owner = owner;
    this.start();
  }

  /** Connect afresh, since a socket that has slept can seem open and be dead. */
  async start() {
    this.#hangUp();
    const connecting = connect(this.status.url);
    this.#attempt = connecting;
    try {
      const socket = await connecting;
      if (this.#attempt !== connecting) return socket.close();
      this.#socket = socket;
      await this.#follow(socket);
    } catch (error) {
      if (this.#attempt === connecting) this.#fail(this.#socket?.connected ? reasonOf(error) : "");
    }
  }
  /** @type {unknown} */
  #attempt;

  /** Send what the relay lacks, an envelope at a time, so that a slow relay gets fuller ones. */
  async send() {
    const socket = this.#socket;
    if (!socket || this.status.state !== "live" || this.#sending || this.#timers.send) return;
    const { bag, now } = this.#owner;
    const lacking = [...bag.packets.values()].filter(
      (packet) => !this.holds.has(packet.id) && bag.keyFor(packet),
    );
    const own = lacking.filter(({ header }) => header.key === bag.signer.key);
    const due = own.length || !this.#mendsOthers ? own : lacking;
    if (!due.length) {
      this.#mendsOthers = false;
      if (lacking.length && !this.#timers.mend) this.#mendLater();
      return;
    }
    const { batch, key } = bag.bundle(due);
    this.#sending = true;
    const refusal = await socket
      .publish(bag.signer.wrap(batch, key, now()))
      .then(() => "", reasonOf);
    if (this.#socket !== socket) return;
    this.#sending = false;
    if (refusal === "publish timed out") return this.#fail("");
    if (refusal) this.#later("send", backOff(this.#refusals++), () => this.send());
    else this.#refusals = 0;
    for (const { id } of refusal ? [] : batch) this.holds.add(id);
    this.#report({ refusal });
    this.send();
  }

  /** An empty envelope asks the seats that are awake to look for what the relay has lost. */
  askForMore() {
    const { bag, now } = this.#owner;
    this.#socket
      ?.publish(bag.signer.wrap([], bag.keys[bag.keys.length - 1], now()))
      .catch(() => {});
  }

  /** @param {AbstractRelay} socket */
  async #follow(socket) {
    const { bag } = this.#owner;
    this.holds = new Set();
    this.#report({ state: "reading", refusal: "" });
    socket.subscribe([filterFor(bag, { limit: 1 })], {
      onevent: (event) => this.#hear(event),
      onclose: (reason) => this.#socket === socket && this.#fail(socket.connected ? reason : ""),
    });
    /** @type {number | undefined} */
    let until;
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const page = await query(socket, filterFor(bag, { limit: PAGE, until }));
      if (!page.length) break;
      this.#take(page);
      const oldest = Math.min(...page.map((event) => event.created_at));
      // Time alone cannot page through one second, so that second is read in sixteen parts.
      for (const shard of oldest === until && page.length >= CROWDED ? SHARDS : []) {
        const part = { limit: PAGE, since: until, until, "#s": [shard] };
        this.#take(await query(socket, filterFor(bag, part)));
      }
      until = oldest === until ? oldest - 1 : oldest;
      if (until <= 0) break;
    }
    if (this.#socket !== socket) return;
    this.#failures = 0;
    this.#readAt = Date.now();
    this.#report({ state: "live" });
    this.send();
  }

  /** @param {Event} event */
  #hear(event) {
    const minute = Math.floor(Date.now() / 60_000);
    if (this.#rate.minute !== minute) this.#rate = { minute, counts: new Map() };
    const count = (this.#rate.counts.get(event.pubkey) ?? 0) + 1;
    this.#rate.counts.set(event.pubkey, count);
    if (count > controls.limits.perMinute) {
      this.#owner.bag.refused.flood++;
      if (!this.#timers.read) this.#later("read", 2 * REREAD_MS, () => this.start());
      return this.#report({});
    }
    const isAsked = this.#take([event]) && event.pubkey !== this.#owner.bag.signer.key;
    if (isAsked && this.status.state === "live" && !this.#timers.read) {
      const isFirst = !this.#wasAsked;
      this.#wasAsked = true;
      this.#later("read", isFirst ? 0 : this.#readAt + REREAD_MS - Date.now(), () => this.start());
    }
  }
  #wasAsked = false;

  /** @param {Event[]} envelopes */
  #take(envelopes) {
    const { held, fresh, asked } = this.#owner.bag.open(envelopes);
    for (const id of held) this.holds.add(id);
    this.#owner.onNews(fresh);
    return asked;
  }

  #mendLater() {
    this.#later("mend", TURN_MS * (0.5 + Math.random()), () => {
      this.#mendsOthers = true;
      this.send();
    });
  }

  /** @param {string} refusal */
  #fail(refusal) {
    this.#hangUp();
    this.#report({ state: "down", refusal });
    this.#later("read", backOff(this.#failures++), () => this.start());
  }

  #hangUp() {
    const socket = this.#socket;
    this.#socket = this.#attempt = undefined;
    this.#sending = false;
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    this.#timers = {};
    socket?.close();
  }

  /**
   * @param {string} name
   * @param {number} milliseconds
   * @param {() => void} work
   */
  #later(name, milliseconds, work) {
    this.#timers[name] = setTimeout(() => {
      delete this.#timers[name];
      work();
    }, milliseconds);
  }

  /** @param {Partial<RelayStatus>} change */
  #report(change) {
    this.status = { ...this.status, ...change };
    this.#owner.onNews([]);
  }
}

/** @param {number} failures */
const backOff = (failures) => RETRY_MS[Math.min(failures, RETRY_MS.length - 1)];

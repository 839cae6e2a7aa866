// One live game in this tab: it joins a scene's table to the carrier, with Python between them.

import { computed, effect, untracked } from "@preact/signals-core";
import { Request } from "../../core/request.js";
import { observed } from "../../core/view.js";
import { call } from "../../engine/engine.js";
import { appendEvents, followEvents } from "../../storage/events.js";
import { same } from "../../storage/records.js";
import { find, put, update } from "../../storage/store.js";
import { tableOf } from "../scene/table.js";
import { witnessRolls } from "./witness.js";

/** @import { live } from "#contract" */
/** @import { Carrier } from "./carrier.js" */
/** @import { News } from "./carrier.worker.js" */

/** Another tab sends its own events. This one waits so long before it steps in. */
const OTHER_TAB_MS = 3_000;
/** After so long out of sight, a connection is not trusted. */
const NAP_MS = 10_000;
const SENDING_MS = 400;

/** @type {Map<string, LiveGame>} */
const games = new Map();

/** @type {(scene: string) => live.SavedSeat | undefined} */
export const savedSeat = (scene) => /** @type {any} */ (find("live", scene));

/** @param {string} scene */
export function liveGame(scene) {
  const game = games.get(scene) ?? new LiveGame(scene);
  games.set(scene, game);
  return game;
}

/**
 * Save a seat over the one this device had. The game is cut off first, so that it connects afresh.
 * @param {Pick<live.SavedSeat, "id" | "secret" | "gm" | "keys" | "relays">} seat
 */
export async function keepSeat(seat) {
  games.get(seat.id)?.disconnect();
  await put("live", { welcomes: true, witness: "", ...savedSeat(seat.id), ...seat, paused: false });
}

export class LiveGame {
  /** @type {News["relays"]} */
  relays = [];
  unsent = 0;
  /** How many packets came before the game was live, for showing a catch-up's progress. */
  received = 0;
  /** @type {live.Standing | null} */
  standing = null;
  /** This seat's public key. */
  key = "";
  /** What the player last asked for: a seat, a removal. */
  request = new Request();
  /** Python's judging of packets, which fails only when Python does. */
  judging = new Request();
  /** @type {Carrier | undefined} */
  #carrier;
  /** @type {(() => void)[]} */
  #stops = [];
  /** @type {live.Packet[]} */
  #packets = [];
  /** How many of `#packets` Python has had, or -1 before it has heard of this game. */
  #judged = -1;
  /** @type {Record<string, any>[]} */
  #events = [];
  /** @type {Record<string, number>} */
  #refused = {};
  #isBehind = false;
  /** @type {Set<string>} */
  #answered = new Set();
  #askedForMore = "";
  #unsentTimer = 0;
  /** As text, so that only a real change counts. It is "" while the game is not to be carried. */
  #wantedRelays = computed(() => {
    const seat = find("scenes", this.scene) && savedSeat(this.scene);
    return seat && !seat.paused ? String(seat.relays) : "";
  });

  /** @param {string} scene */
  constructor(scene) {
    observed(this);
    this.scene = scene;
    this.table = tableOf(scene);
    // Any tab can start, pause, move or delete the game, and this one follows.
    effect(() => {
      if (!this.#wantedRelays.value) return;
      untracked(() => this.connect());
      return () => this.disconnect();
    });
  }

  get saved() {
    return /** @type {live.SavedSeat} */ (savedSeat(this.scene));
  }

  get isGm() {
    return this.key === this.saved.gm;
  }

  /** @returns {"paused" | "live" | "reading" | "connecting" | "down"} */
  get state() {
    if (this.saved.paused) return "paused";
    const states = this.relays.map(({ state }) => state);
    const best = /** @type {const} */ (["live", "reading", "connecting"]).find((one) =>
      states.includes(one),
    );
    return best ?? (states.length ? "down" : "connecting");
  }

  /** @param {Partial<live.SavedSeat>} change */
  save(change) {
    return update("live", this.scene, (old) => old && { ...old, ...change });
  }

  /** Start carrying the game, if that is wanted and not under way. */
  async connect() {
    if (!this.#wantedRelays.value) return;
    const { Carrier } = await import("./carrier.js");
    if (this.#carrier || !this.#wantedRelays.value) return;
    const carrier = new Carrier((news) => this.#hear(news));
    this.#carrier = carrier;
    const { secret, gm, keys, relays } = this.saved;
    const clock = carrier.checkClock();
    [this.key] = await Promise.all([carrier.ask("open", { secret, gm, keys }), this.table.ready]);
    await new Promise((restored) => {
      const restore = (/** @type {any[]} */ stored) =>
        carrier.ask("restore", stored).then(restored);
      this.#stops.push(followEvents("live_events", this.scene, restore));
    });
    if (this.#carrier !== carrier) return;
    this.#stops.push(
      this.table.onEvents((events, from) => {
        if (from === "here") this.#offer(events);
        else if (from === "tab") setTimeout(() => this.#offer(events), OTHER_TAB_MS);
      }),
      witnessRolls(this),
      onWaking(() => carrier.checkClock().then(() => carrier.ask("wake"))),
    );
    this.#offer([]);
    await clock;
    carrier.ask("connect", relays);
  }

  disconnect() {
    for (const stop of this.#stops.splice(0)) stop();
    this.judging.stop();
    this.#carrier?.end();
    this.#carrier = undefined;
    [this.#packets, this.#judged, this.relays, this.received] = [[], -1, [], 0];
  }

  /**
   * @param {string} name
   * @param {string} character its id, or ""
   */
  askForSeat(name, character) {
    return this.request.run(async (ask) =>
      this.#write([await ask("live.ask", { key: this.key, name, character })]),
    );
  }

  /**
   * @param {string} id of an ask
   * @param {boolean} welcome
   */
  async answer(id, welcome) {
    if (this.#answered.has(id)) return;
    this.#answered.add(id);
    const party =
      this.table.view?.cast.filter(({ side, hidden }) => side === "party" && !hidden) ?? [];
    const holders = Object.fromEntries(party.map(({ id, seat }) => [id, seat]));
    const args = { key: this.key, ask: id, holders, seats: this.#seats };
    let answer = await call("live.answer", { ...args, welcome });
    if (answer.intent && !(await this.table.act(/** @type {any} */ (answer.intent)))) {
      answer = await call("live.answer", { ...args, welcome: false });
    }
    await this.#write(answer.drafts);
  }

  /** @param {string} seat Who is cut off, or "" only to change the key. */
  remove(seat) {
    return this.request.run(async (ask) => {
      await this.#write(await ask("live.remove", { key: this.key, seat, seats: this.#seats }));
      if (seat) await this.table.act({ do: "unseat", seat });
    });
  }

  get #seats() {
    return this.table.view?.seats.map(({ id }) => id) ?? [];
  }

  /** @param {live.Draft[]} drafts */
  async #write(drafts) {
    if (drafts.length) await this.#carrier?.ask("write", drafts);
  }

  /** @param {Record<string, any>[]} events */
  #offer(events) {
    this.#events = this.#events.concat(events);
    this.#judge();
  }

  /** @param {News} news */
  #hear({ packets, relays, unsent, refused }) {
    const [before, isRefusedAnew] = [this.state, !same(this.#refused, refused)];
    // Play is redrawn whenever one of these is set, so only what shows is.
    if (!same(this.relays, relays)) this.relays = relays;
    if (before !== "live" || !this.received) this.received += packets.length;
    this.#showUnsent(unsent);
    this.#refused = refused;
    this.#packets = this.#packets.concat(packets.map(({ read }) => read));
    const game = this.scene;
    const stored = packets.filter(({ isStored }) => !isStored);
    if (stored.length)
      appendEvents(
        "live_events",
        stored.map(({ read, text, sig }) => ({ id: `${game}/${read.id}`, game, text, sig })),
      );
    // History comes newest first, so the scene waits for the whole of it.
    if (this.state === "reading" || !this.#stops.length) return;
    if (packets.length || before !== this.state || isRefusedAnew) this.#judge();
  }

  /** @param {number} unsent What a working relay is about to take is not worth a flicker. */
  #showUnsent(unsent) {
    clearTimeout(this.#unsentTimer);
    if (unsent && !this.unsent && this.state === "live") {
      this.#unsentTimer = setTimeout(() => Object.assign(this, { unsent }), SENDING_MS);
    } else this.unsent = unsent;
  }

  async #judge() {
    this.#isBehind = true;
    if (this.judging.busy || !this.#carrier) return;
    await this.judging.run(async (ask) => {
      while (this.#isBehind) {
        this.#isBehind = false;
        await this.#step(ask).catch((error) => {
          // Python has started again, and has forgotten the game.
          this.#judged = -1;
          if (error.code !== "lost") throw error;
          this.#isBehind = true;
        });
      }
    });
  }

  /** @param {import("../../core/request.js").Ask} ask */
  async #step(ask) {
    const { table, key } = this;
    if (this.#judged < 0) {
      const seat = await ask("live.sit", { gm: this.saved.gm, key, keys: this.saved.keys });
      if (table.viewer !== seat) await table.setViewer(seat);
      [this.#judged, this.#events] = [0, table.events()];
      this.#answered.clear();
    }
    const [packets, events] = [this.#packets.slice(this.#judged), this.#events.splice(0)];
    this.#judged += packets.length;
    const names = Object.fromEntries(table.view?.seats.map(({ id, name }) => [id, name]) ?? []);
    const { change, drafts, standing } = await ask("live.step", {
      key,
      packets,
      events,
      refused: this.#refused,
      names,
    });
    if (String(standing.keys) !== String(this.saved.keys)) await this.save({ keys: standing.keys });
    if (String(standing.keys) !== String(this.standing?.keys))
      this.#carrier?.ask("setKeys", standing.keys);
    this.#write(drafts);
    if (change.drop.length) await table.drop(change.drop);
    if (change.events.length) await table.take(/** @type {any[]} */ (change.events));
    if (!same(this.standing, standing)) this.standing = standing;
    if (this.state !== "live") return;
    for (const { id } of this.saved.welcomes ? standing.asks : []) await this.answer(id, true);
    this.#askForWhatIsMissing(standing.gaps);
  }

  /** @param {number} gaps */
  #askForWhatIsMissing(gaps) {
    const missing = this.received ? String(gaps || "") : "all";
    if (missing && !this.#askedForMore) this.#carrier?.ask("askForMore");
    this.#askedForMore = missing;
  }
}

/**
 * @param {() => void} wake called when the network is back, or the page after a nap
 * @returns {() => void} stops that
 */
function onWaking(wake) {
  let hiddenAt = 0;
  const seen = () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > NAP_MS) wake();
  };
  addEventListener("online", wake);
  addEventListener("offline", wake);
  document.addEventListener("visibilitychange", seen);
  return () => {
    removeEventListener("online", wake);
    removeEventListener("offline", wake);
    document.removeEventListener("visibilitychange", seen);
  };
}

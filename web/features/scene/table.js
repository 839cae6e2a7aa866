// One scene in this tab. Python folds its events and gives the view; this stores and carries them.

import { effect } from "@preact/signals-core";
import { recallInTab, rememberInTab } from "../../core/local.js";
import { problemFrom } from "../../core/problems.js";
import { observed } from "../../core/view.js";
import { call } from "../../engine/engine.js";
import { campaign, campaignOf, kept } from "../../storage/campaigns.js";
import { appendEvents, followEvents } from "../../storage/events.js";
import { record } from "../../storage/log.js";
import { find, newId, ready, removing, update, write } from "../../storage/store.js";

/** @import { common, Requests, scene } from "#contract" */
/** @typedef {"here" | "tab" | "outside"} Source */
/**
 * How rolls are witnessed. `secret` must give the same text whenever it gets the same salt.
 * @typedef {{ witness(): string | null, secret(salt: string): string | Promise<string> }} Seeding
 */

const PAGE = 20;

/** @type {Map<string, Table>} */
const tables = new Map();

/**
 * @param {string} id the scene's
 * @param {string} [viewer] in place of the one that the scene is saved for
 */
export function tableOf(id, viewer) {
  const key = `${id} ${viewer ?? ""}`;
  const table = tables.get(key) ?? new Table(key, id, viewer);
  tables.set(key, table);
  return table;
}

export class Table {
  /** @type {scene.View | null} */
  view = null;
  /** @type {common.Problem | null} why the latest act was refused */
  problem = null;
  viewer = "gm";
  /** @type {Seeding | null} */
  seeding = null;
  #key;
  #shown = PAGE;
  /** @type {Map<string, any>} by the id of its stored record */
  #events = new Map();
  /** @type {Set<(events: scene.Event[], from: Source) => void>} */
  #listeners = new Set();
  /** @type {Promise<unknown>} */
  #queue;
  /** Whether Python holds this scene as it stands. */
  #isOpen = false;

  /**
   * @param {string} key
   * @param {string} id
   * @param {string} [viewer]
   */
  constructor(key, id, viewer) {
    observed(this);
    this.id = id;
    this.#key = key;
    this.#queue = new Promise((loaded) => {
      let isFirst = true;
      followEvents("scene_events", id, (records) => {
        const news = this.#note(records);
        if (isFirst) loaded(ready);
        else if (news.length) this.#fold(news, "tab");
        isFirst = false;
      });
    });
    const saved = () => viewer ?? find("scenes", id)?.viewer;
    this.ready = this.#inTurn(() => this.#openAs(saved() ?? "gm"));
    // The scene may be joined, or its seat changed, later or in another tab.
    effect(() => {
      if (saved()) this.#inTurn(() => this.#openAs(saved() ?? this.viewer));
    });
  }

  /** @returns {scene.Event[]} */
  events() {
    return [...this.#events.values()];
  }

  /** @param {(events: scene.Event[], from: Source) => void} listener */
  onEvents(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {string} viewer "gm", a seat's id or "watcher" */
  setViewer(viewer) {
    return this.#inTurn(async () => {
      await update("scenes", this.id, (old) => old && { ...old, viewer });
      return this.#openAs(viewer);
    });
  }

  /**
   * Taps are taken in turn, so none is lost while Python is busy or still loading.
   * @param {scene.Intent} intent
   * @returns {Promise<scene.Event[] | undefined>} Nothing if it was refused.
   */
  act(intent) {
    return this.#inTurn(async () => {
      this.problem = null;
      await this.#followCampaign();
      return this.#act(intent);
    });
  }

  /** @param {scene.Event[]} events from another device */
  async take(events) {
    await this.ready;
    const news = this.#keep(events);
    if (news.length) await this.#fold(news, "outside");
  }

  /** @param {string[]} ids of events to forget */
  drop(ids) {
    return this.#inTurn(() => {
      const gone = ids.map((id) => `${this.id}/${id}`).filter((id) => this.#events.delete(id));
      if (!gone.length) return;
      write(gone.map((id) => removing("scene_events", { id })));
      return this.#open();
    });
  }

  showEarlier() {
    this.#shown += 2 * PAGE;
    return this.#fold([], "tab");
  }

  /**
   * Ask Python about this scene. If Python has started afresh, the scene is opened again first.
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Omit<Requests[Name]["args"], "key">} args
   * @returns {Promise<Requests[Name]["reply"]>}
   */
  async query(name, args) {
    const ask = () => call(name, /** @type {any} */ ({ ...args, key: this.#key }));
    if (!this.#isOpen) await this.#open();
    return ask().catch((error) => {
      if (error.code === "not-open") return this.#open().then(ask);
      // After anything but a refusal, Python may hold events that never came back.
      if (!error.code) this.#isOpen = false;
      throw error;
    });
  }

  /** @type {<T>(work: () => Promise<T> | T) => Promise<T | undefined>} */
  #inTurn(work) {
    const done = this.#queue.then(work).catch(async (error) => {
      this.problem = await problemFrom(error);
      return undefined;
    });
    this.#queue = done;
    return done;
  }

  /** @param {string} viewer */
  async #openAs(viewer) {
    if (this.view && viewer === this.viewer) return;
    this.viewer = viewer;
    await this.#open();
  }

  async #open() {
    const remembered = recallInTab("play");
    const draft = remembered?.key === this.#key ? remembered.draft : null;
    const { viewer } = this;
    const [key, events, shown] = [this.#key, this.events(), this.#shown];
    this.view = await call("scene.open", { key, viewer, events, draft, shown });
    this.#isOpen = true;
  }

  /**
   * A GM's scene is saved at its first act, and takes its campaign's house rules then and whenever
   * they change on this device. A scene from another device keeps those that it came with.
   */
  async #followCampaign() {
    if (this.viewer !== "gm") return;
    if (!find("scenes", this.id)) await keepScene({ id: this.id });
    const saved = find("scenes", this.id);
    const { rules, bands } = saved ? campaignOf(saved) : campaign();
    const [house, before] = [JSON.stringify({ rules, bands }), saved?.house];
    if (!this.#events.size) await this.#act({ do: "setting", name: saved?.name, rules, bands });
    else if (before && before !== house) await this.#act({ do: "setting", rules, bands });
    if (before !== house) await update("scenes", this.id, (old) => old && { ...old, house });
  }

  /** @param {scene.Intent} intent */
  async #act(intent) {
    const sealing = ["roll", "answer"].includes(intent.do) ? await this.#sealing() : null;
    const { events, view } = await this.query("scene.act", { intent, sealing, shown: this.#shown });
    this.view = view;
    rememberInTab("play", { key: this.#key, draft: view.dock.draft });
    this.#tell(this.#keep(events), "here");
    if (intent.do !== "paste") log(events, view);
    return events;
  }

  async #sealing() {
    const [witness, salt] = [this.seeding?.witness(), newId()];
    return this.seeding && witness
      ? { witness, salt, secret: await this.seeding.secret(salt) }
      : null;
  }

  /** @type {(events: scene.Event[], from: Source) => Promise<unknown>} */
  #fold(events, from) {
    return this.#inTurn(async () => {
      this.view = await this.query("scene.take", { events, shown: this.#shown });
      this.#tell(events, from);
    });
  }

  /** @type {(records: { id: string, event?: any }[]) => scene.Event[]} Gives those that are new. */
  #note(records) {
    const news = records.filter(({ id }) => !this.#events.has(id));
    for (const { id, event } of news) this.#events.set(id, event ?? {});
    return news.map(({ event }) => event ?? {});
  }

  /** @param {scene.Event[]} events */
  #keep(events) {
    const records = events.map((event) => ({
      id: `${this.id}/${event.id}`,
      scene: this.id,
      event,
    }));
    const news = this.#note(records);
    if (news.length) appendEvents("scene_events", records);
    return news;
  }

  /** @type {(events: scene.Event[], from: Source) => void} */
  #tell(events, from) {
    for (const listener of events.length ? this.#listeners : []) listener(events, from);
  }
}

/**
 * Save a scene's record, unless it is there already.
 * @param {{ id: string, name?: string, viewer?: string }} scene
 */
export function keepScene({ id, name = unusedName(), ...rest }) {
  return update("scenes", id, (old) => old ?? { id, campaign: campaign().id, name, ...rest });
}

function unusedName() {
  const names = kept("scenes").map(({ name }) => name);
  let number = names.length + 1;
  while (names.includes(`Scene ${number}`)) number++;
  return `Scene ${number}`;
}

/**
 * The public rolls that these events made or finished go in the device's log too.
 * @param {scene.Event[]} events
 * @param {scene.View} view
 */
function log(events, view) {
  const ids = events.map(({ id, kind, data }) => (kind === "finish" ? data.of : id));
  const entries = view.feed.filter(({ id, secret }) => ids.includes(id) && !secret);
  for (const { result } of entries.flatMap(({ rows }) => rows)) {
    record(result, result?.source === "hand" ? "entered" : "rolled");
  }
}

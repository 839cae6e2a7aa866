// The worker that carries one game: it signs, checks and encrypts away from the page's thread.

import { Mailbag } from "./mailbag.js";
import { packetOf, Signer } from "./packets.js";
import { Relay, trial } from "./relay.js";

/** @import { live } from "#contract" */
/** @import { Packet, Signed } from "./packets.js" */
/**
 * @typedef {object} News
 * @property {(Signed & { read: live.Packet, isStored: boolean })[]} packets those that the page has not had yet
 * @property {import("./relay.js").RelayStatus[]} relays
 * @property {number} unsent this seat's packets that no relay is known to hold
 * @property {Record<string, number>} refused
 */
/** @typedef {typeof METHODS} Methods */

const NEAR_MS = 30_000;

/** @type {Mailbag} */
let bag;
/** @type {Relay[]} */
let relays = [];
/** @type {Set<string>} */
const unsent = new Set();
let clockAhead = 0;

const owner = {
  get bag() {
    return bag;
  },
  now: () => Math.floor((Date.now() - clockAhead) / 1000),
  /** @param {Packet[]} fresh */
  onNews(fresh, isStored = false) {
    for (const id of unsent) if (relays.some(({ holds }) => holds.has(id))) unsent.delete(id);
    /** @type {News} */
    const news = {
      packets: fresh.map((packet) => ({
        text: packet.text,
        sig: packet.sig,
        read: bag.signer.read(packet),
        isStored,
      })),
      relays: relays.map(({ status }) => status),
      unsent: unsent.size,
      refused: { ...bag.refused, locked: bag.locked.size },
    };
    postMessage({ news });
    if (fresh.length) for (const relay of relays) relay.send();
  },
};

/** @param {Packet[]} packets */
function announceOwn(packets, isStored = false) {
  for (const { id, header } of packets) if (header.key === bag.signer.key) unsent.add(id);
  owner.onNews(packets, isStored);
}

const METHODS = {
  /**
   * @param {{ secret: string, gm?: string, keys: string[] }} game without `gm`, this is the GM's
   * @returns {string} this seat's public key
   */
  open({ secret, gm, keys }) {
    bag = new Mailbag(new Signer(secret, gm), keys);
    return bag.signer.key;
  },

  /** @param {Signed[]} stored packets that this device has checked before */
  restore(stored) {
    const packets = stored.flatMap((signed) => packetOf(signed) ?? []);
    const fresh = packets.filter(({ id }) => !bag.packets.has(id));
    for (const packet of fresh) bag.keep(packet);
    announceOwn(fresh, true);
  },

  /** @param {number} now by a better clock, as relays refuse an event whose time is far off */
  setClock(now) {
    clockAhead = Math.abs(Date.now() - now) > NEAR_MS ? Date.now() - now : 0;
  },

  /** @param {string[]} urls */
  tryRelays: (urls) => Promise.all(urls.map((url) => trial(url, owner))),

  /** @param {string[]} urls */
  connect(urls) {
    relays = urls.map((url) => new Relay(url, owner));
    owner.onNews([]);
  },

  /** @param {live.Draft[]} drafts */
  write(drafts) {
    announceOwn(drafts.flatMap((draft) => bag.write(draft) ?? []));
  },

  /** @param {string[]} keys */
  setKeys(keys) {
    bag.keys = keys;
    const opens = [...bag.locked.values()].map((content) => ({ content }));
    owner.onNews(bag.open(opens).fresh);
    for (const relay of relays) relay.send();
  },

  wake() {
    for (const relay of relays) relay.start();
  },

  askForMore() {
    for (const relay of relays) relay.askForMore();
  },
};

self.onmessage = async ({ data: { id, method, argument } }) => {
  postMessage({ id, value: await /** @type {any} */ (METHODS)[method](argument) });
};

// Every packet of one game that this device has checked, and the keys that open its envelopes.

import controls from "../../generated/live.json";
import { hashOf, isSigned, packetOf, sizeOf, unwrap } from "./packets.js";

/** @import { live } from "#contract" */
/** @import { Packet, Signer } from "./packets.js" */

/** Envelopes that no key opens are kept, up to this many, since a new key may be on its way. */
const MOST_LOCKED = 5_000;

export class Mailbag {
  /** @type {Map<string, Packet>} */
  packets = new Map();
  /** How many packets or envelopes were refused, for each reason. */
  refused = { forged: 0, oversized: 0, flood: 0, unsendable: 0 };
  /** @type {Map<string, string>} the content of each envelope that no key opens */
  locked = new Map();
  /** @type {Map<string, string[]>} the packets in each envelope, so that it is opened once */
  #opened = new Map();
  /** @type {Set<string>} "key:id" of each packet that a checked one of the same seat names */
  #vouched = new Set();
  /** @type {Set<string>} this seat's packets that none of its others names */
  #heads = new Set();
  /** @type {Map<string, number>} */
  #counts = new Map();

  /**
   * @param {Signer} signer
   * @param {string[]} keys the newest last
   */
  constructor(signer, keys) {
    this.signer = signer;
    this.keys = keys;
  }

  /** @param {Packet} packet one that needs no check */
  keep(packet) {
    const { key, after } = packet.header;
    if (this.packets.has(packet.id)) return;
    this.packets.set(packet.id, packet);
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    for (const id of after) this.#vouched.add(`${key}:${id}`);
    if (key !== this.signer.key) return;
    for (const id of after) this.#heads.delete(id);
    if (!this.#vouched.has(`${key}:${packet.id}`)) this.#heads.add(packet.id);
  }

  /** @param {live.Draft} draft */
  write(draft) {
    // A new key is used from the moment that it is made.
    if (draft.under && !this.keys.includes(draft.under)) this.keys = [...this.keys, draft.under];
    const packet = this.signer.sign(draft, [...this.#heads]);
    if (sizeOf(packet) > controls.limits.bytes) return void this.refused.unsendable++;
    this.keep(packet);
    return packet;
  }

  /**
   * Open envelopes, and keep the packets that are new and sound.
   * @param {{ content: string }[]} envelopes
   * @returns {{ held: string[], fresh: Packet[], asked: boolean }} `held`: every packet's id;
   *   `asked`: whether one was empty, which asks for what the relay lacks
   */
  open(envelopes) {
    /** @type {Packet[]} */
    const found = [];
    let asked = false;
    const held = envelopes.flatMap(({ content }) => {
      const name = hashOf(content);
      const known = this.#opened.get(name);
      if (known) return known;
      const inside = this.#unwrap(name, content);
      if (!inside) return [];
      asked ||= inside.length === 0;
      const packets = inside.flatMap((signed) => packetOf(signed) ?? []);
      const ours = packets.filter(({ header }) => header.game === this.signer.gm);
      this.refused.forged += inside.length - ours.length;
      found.push(...ours);
      const ids = ours.map(({ id }) => id);
      this.#opened.set(name, ids);
      return ids;
    });
    return { held, asked, fresh: this.#check(found) };
  }

  /**
   * The first envelope's worth of some packets, and the key that it goes under.
   * @param {Packet[]} packets
   */
  bundle(packets) {
    const key = /** @type {string} */ (this.keyFor(packets[0]));
    let room = controls.limits.bytes;
    const batch = [];
    for (const packet of packets) {
      room -= sizeOf(packet) + 1;
      if (batch.length && room < 0) break;
      if (this.keyFor(packet) === key) batch.push(packet);
    }
    return { batch, key };
  }

  /** @param {Packet} packet One that hands on a key names the only key that it may go under. */
  keyFor({ header: { under } }) {
    return under ? this.keys.find((key) => hashOf(key) === under) : this.keys.at(-1);
  }

  /**
   * @param {string} name
   * @param {string} content
   */
  #unwrap(name, content) {
    if (content.length > 2 * controls.limits.bytes) {
      this.refused.oversized++;
      this.#opened.set(name, []);
      return;
    }
    const inside = unwrap(content, this.keys);
    if (inside) this.locked.delete(name);
    else if (this.locked.size < MOST_LOCKED) this.locked.set(name, content);
    return inside;
  }

  /**
   * A signature is slow to check, so start from each seat's newest, which vouches for the rest.
   * @param {Packet[]} found
   */
  #check(found) {
    const byId = new Map(found.map((packet) => [packet.id, packet]));
    const named = new Set(found.flatMap(({ header }) => header.after));
    const toCheck = found.sort((one, other) => +named.has(other.id) - +named.has(one.id));
    const fresh = [];
    for (let packet = toCheck.pop(); packet; packet = toCheck.pop()) {
      const { key, after } = packet.header;
      if (this.packets.has(packet.id)) continue;
      const isFlood =
        key !== this.signer.gm && (this.#counts.get(key) ?? 0) >= controls.limits.packets;
      if (isFlood) this.refused.flood++;
      else if (sizeOf(packet) > controls.limits.bytes) this.refused.oversized++;
      else if (!this.#vouched.has(`${key}:${packet.id}`) && !isSigned(packet))
        this.refused.forged++;
      else {
        this.keep(packet);
        fresh.push(packet);
        toCheck.push(...after.flatMap((id) => byId.get(id) ?? []));
      }
    }
    return fresh.reverse();
  }
}

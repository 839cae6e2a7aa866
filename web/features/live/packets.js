// A packet is one signed message of one seat. It names that seat's packets before it by their
// hashes, and travels in an envelope: a Nostr event that holds packets under the game's key. Any
// device can put a packet in a new envelope, which is how a relay gets back what it has lost.

import { schnorr } from "@noble/curves/secp256k1.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import { finalizeEvent, getPublicKey } from "nostr-tools/pure";
import { bytesToHex, hexToBytes } from "nostr-tools/utils";
import controls from "../../generated/live.json";

/** @import { live } from "#contract" */
/** @typedef {{ text: string, sig: string }} Signed a packet as it travels and is stored */
/**
 * @typedef {Signed & { id: string, header: Header }} Packet
 * @typedef {{ v: number, game: string, key: string, after: string[], to: string | null,
 *   under: string | null, body: unknown }} Header
 */

const utf8 = new TextEncoder();
const DEEPEST = 32;
const HASH = /^[0-9a-f]{64}$/;

/** @type {(text: string) => string} */
export const hashOf = (text) => bytesToHex(sha256(utf8.encode(text)));
/** @type {(signed: Signed) => number} */
export const sizeOf = ({ text, sig }) => utf8.encode(JSON.stringify({ text, sig })).length;

/** @type {(value: unknown, room: number) => boolean} */
const isShallow = (value, room) =>
  typeof value !== "object" ||
  (room > 0 && Object.values(value ?? {}).every((inner) => isShallow(inner, room - 1)));

/** @param {string} text JSON, which is refused if it nests deeply enough to overflow a stack */
function parsed(text) {
  const value = JSON.parse(text);
  if (!isShallow(value, DEEPEST)) throw new RangeError("The packet nests too deeply.");
  return value;
}

/**
 * @param {any} signed anything that a relay or the database gave
 * @returns {Packet | undefined} undefined if it is no packet at all
 */
export function packetOf(signed) {
  try {
    const { text, sig } = signed;
    const header = parsed(text);
    const hashes = [header.game, header.key, ...header.after];
    const sound =
      Array.isArray(header.after) &&
      [text, sig, ...hashes].every((part) => typeof part === "string") &&
      hashes.every((hash) => HASH.test(hash));
    return sound ? { text, sig, id: hashOf(text), header } : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Packet} packet */
export function isSigned({ id, sig, header }) {
  try {
    return schnorr.verify(hexToBytes(sig), hexToBytes(id), hexToBytes(header.key));
  } catch {
    return false;
  }
}

/**
 * The packets in an envelope, or undefined if none of the keys opens it.
 * @param {string} content
 * @param {string[]} keys the newest last
 * @returns {unknown[] | undefined}
 */
export function unwrap(content, keys) {
  for (const key of [...keys].reverse()) {
    try {
      return [...JSON.parse(decrypt(content, hexToBytes(key)))];
    } catch {
      // Not under this key.
    }
  }
}

/** What one seat's private key can do in one game. */
export class Signer {
  #secret;
  /** @type {Map<string, Uint8Array>} */
  #shared = new Map();

  /**
   * @param {string} secret
   * @param {string} [gm] the GM's public key, which names the game
   */
  constructor(secret, gm) {
    this.#secret = hexToBytes(secret);
    this.key = getPublicKey(this.#secret);
    this.gm = gm ?? this.key;
    this.topic = hashOf(`sixfold game:${this.gm}`);
  }

  /**
   * @param {live.Draft} draft with `to`, only that key and this one can read the body
   * @param {string[]} after
   * @returns {Packet}
   */
  sign({ body, to, under }, after) {
    const held = to ? encrypt(JSON.stringify(body), this.#sharedWith(to)) : body;
    const oldKey = under && hashOf(under);
    const header = {
      v: controls.version,
      game: this.gm,
      key: this.key,
      after,
      to,
      under: oldKey,
      body: held,
    };
    const text = JSON.stringify(header);
    const id = hashOf(text);
    return { text, id, header, sig: bytesToHex(schnorr.sign(hexToBytes(id), this.#secret)) };
  }

  /**
   * A packet for Python to judge. What this seat cannot read has no body.
   * @param {Packet} packet
   * @returns {live.Packet}
   */
  read({ id, header: { v, key, after, to, body } }) {
    const read = { id, v, key, after, to: to ? String(to) : null, body: to ? null : body };
    if (!to || ![key, to].includes(this.key)) return read;
    try {
      const other = key === this.key ? to : key;
      return { ...read, body: parsed(decrypt(String(body), this.#sharedWith(other))) };
    } catch {
      return read;
    }
  }

  /**
   * @param {Signed[]} packets
   * @param {string} key
   * @param {number} now in seconds
   */
  wrap(packets, key, now) {
    const plain = JSON.stringify(packets.map(({ text, sig }) => ({ text, sig })));
    const content = encrypt(plain, hexToBytes(key));
    const tags = [
      ["t", this.topic],
      ["s", hashOf(content)[0]],
      ["expiration", String(now + controls.keptSeconds)],
    ];
    return finalizeEvent({ kind: controls.kind, created_at: now, tags, content }, this.#secret);
  }

  /** @param {string} other */
  #sharedWith(other) {
    const shared = this.#shared.get(other) ?? getConversationKey(this.#secret, other);
    this.#shared.set(other, shared);
    return shared;
  }
}

// Takes a sealed roll through its steps without a tap: replying as witness, and revealing as roller.
// Every secret number comes from the seat's key, so a reload in mid-roll loses nothing.

import { effect, untracked } from "@preact/signals-core";
import controls from "../../generated/live.json";

/**
 * @param {import("./game.js").LiveGame} game
 * @returns {() => void} stops it
 */
export function witnessRolls(game) {
  const { table } = game;
  /** @type {(salt: string) => string} */
  const secretFor = (salt) => `${game.saved.secret}:${salt}`;
  /** @type {Set<string>} the salts of the rolls that this tab began */
  const begunHere = new Set();
  /** @type {Set<string>} */
  const done = new Set();
  /** @type {Map<string, number>} */
  const deadlines = new Map();

  /** @type {(step: "reply" | "finish", of: string, salt: string) => Promise<void>} */
  const take = async (step, of, salt) => {
    if (done.has(of)) return;
    done.add(of);
    if (!(await table.act({ do: step, of, secret: secretFor(salt) }))) done.delete(of);
  };

  table.seeding = {
    witness() {
      if (!game.isGm) return "gm";
      const seats = table.view?.seats.map(({ id }) => id) ?? [];
      return seats.find((id) => id === game.saved.witness) ?? seats[0] ?? null;
    },
    secret(salt) {
      begunHere.add(salt);
      return secretFor(salt);
    },
  };

  const stop = effect(() => {
    const [{ view }, { state, standing }] = [table, game];
    untracked(() => {
      for (const { id } of state === "live" ? (view?.to_witness ?? []) : [])
        take("reply", id, `reply:${id}`);
      for (const { id, salt, replied } of view?.to_finish ?? []) {
        const isOwn = begunHere.has(salt);
        if (isOwn && (replied || state === "down")) take("finish", id, salt);
        // A roll from before a reload, or from this seat's other tab, waits for the relays to be
        // read, and then long enough for that tab to finish it.
        else if (!deadlines.has(id) && (isOwn || (standing && ["live", "down"].includes(state)))) {
          const wait = controls.witnessMs * (isOwn ? 1 : 2);
          deadlines.set(id, setTimeout(take, wait, "finish", id, salt));
        }
      }
    });
  });

  return () => {
    stop();
    for (const timer of deadlines.values()) clearTimeout(timer);
    table.seeding = null;
  };
}

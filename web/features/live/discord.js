// Posts a scene's public rolls to a Discord webhook, from the GM's device.

import { effect, signal, untracked } from "@preact/signals-core";
import { fullUrl } from "../../core/router.js";
import { pause } from "../../core/waiting.js";
import { webhookId } from "../../storage/scenes.js";
import { find, load, update } from "../../storage/store.js";

/** @import { live } from "#contract" */
/** @import { Table } from "../scene/table.js" */

/** A channel takes 30 messages a minute from webhooks. Rolls that wait share a message. */
const PACE_MS = 2_100;
const RETRY_MS = 15_000;
const GONE = [401, 403, 404];

/** @type {Set<string>} */
const posting = new Set();
/** Why the latest message did not go, by scene. */
export const faults = signal(/** @type {Record<string, string>} */ ({}));

/** @type {(scene: string) => live.SavedWebhook | undefined} */
export const webhookOf = (scene) => /** @type {any} */ (find("live", webhookId(scene)));

/** @param {Table} table */
export function postRolls(table) {
  if (posting.has(table.id)) return;
  posting.add(table.id);
  let isQueued = false;
  effect(() => {
    if (!table.view || !webhookOf(table.id) || isQueued) return;
    isQueued = true;
    // The lock keeps two tabs from posting one roll, and holds both to one pace.
    const work = async () => {
      isQueued = false;
      while (await postNext(table));
    };
    untracked(() => navigator.locks.request(`sixfold ${webhookId(table.id)}`, work));
  });
}

/**
 * @param {Table} table
 * @returns {Promise<boolean>} whether there may be more to do
 */
async function postNext(table) {
  const id = webhookId(table.id);
  const stored = /** @type {live.SavedWebhook[]} */ (await load("live")).find(
    (one) => one.id === id,
  );
  if (!stored) return false;
  const { address, posted } = stored;
  const next = await table.query("live.posting", { posted, site: fullUrl("") });
  if (!next) return false;
  const headers = { "Content-Type": "application/json" };
  const sent = { method: "POST", headers, body: JSON.stringify(next.message) };
  const response = await fetch(address, sent).catch(() => null);
  /** @type {(fault: string) => void} */
  const say = (fault) =>
    void Object.assign(faults, { value: { ...faults.value, [table.id]: fault } });
  if (response && GONE.includes(response.status)) {
    say("Discord does not know this webhook. Paste its address again.");
    return false;
  }
  if (response?.status === 429) {
    const { retry_after: seconds } = await response.json().catch(() => ({}));
    await pause(Math.max(PACE_MS, 1000 * Number(seconds) || RETRY_MS));
  } else if (!response || response.status >= 500) {
    say("Discord cannot be reached. The rolls wait, and go when it can.");
    await pause(RETRY_MS);
  } else {
    say(response.ok ? "" : "Discord refused a message, so its rolls were not posted.");
    await update("live", id, (old) => old && { ...old, posted: [...posted, ...next.rolls] });
    await pause(PACE_MS);
  }
  return true;
}

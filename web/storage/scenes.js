/** All that is stored for one scene: its events and, if it is live, its seat, packets and webhook. */
import { removeEvents } from "./events.js";
import { adding, list, remove, removing, write } from "./store.js";

/** @type {(scene: string) => string} */
export const webhookId = (scene) => `discord:${scene}`;

/**
 * @param {import("#contract").saves.SavedScene} scene
 * @returns {Promise<() => Promise<boolean>>} Puts it all back.
 */
export async function removeScene(scene) {
  // The scene goes first, which stops its live game from storing more.
  await remove("scenes", scene.id);
  const events = await removeEvents("scene_events", scene.id);
  const packets = await removeEvents("live_events", scene.id);
  const secrets = list("live").filter(({ id }) => [scene.id, webhookId(scene.id)].includes(id));
  await write(secrets.map((record) => removing("live", record)));
  return () =>
    write([
      ...events.map((event) => adding("scene_events", event)),
      ...packets.map((packet) => adding("live_events", packet)),
      ...secrets.map((record) => adding("live", record)),
      adding("scenes", scene),
    ]);
}

// The saved scenes: which one is being played, and starting or deleting one.

import { recallInTab, rememberInTab } from "../../core/local.js";
import { navigate } from "../../core/router.js";
import { campaign, kept } from "../../storage/campaigns.js";
import { removeScene } from "../../storage/scenes.js";
import { find, newId, ready } from "../../storage/store.js";
import { toast } from "../../ui/notices.js";
import { keepScene, tableOf } from "./table.js";

export { keepScene } from "./table.js";

/** @param {string} id */
export const addressOf = (id) => `#/play?scene=${encodeURIComponent(id)}`;

/** @param {string} id */
export const notePlayed = (id) => rememberInTab(`scene:${campaign().id}`, id);

/** @param {(scene: import("#contract").saves.SavedScene) => boolean} fits */
export function currentScene(fits = () => true) {
  const scenes = kept("scenes").filter(fits);
  const last = recallInTab(`scene:${campaign().id}`);
  return (scenes.find(({ id }) => id === last) ?? scenes.at(-1))?.id ?? newId();
}

export async function startScene() {
  const id = newId();
  await keepScene({ id });
  navigate(addressOf(id));
}

/** @param {string} id */
export async function deleteScene(id) {
  const saved = find("scenes", id);
  if (!saved) return;
  const putBack = await removeScene(saved);
  const run = async () => {
    await putBack();
    navigate(addressOf(id));
  };
  navigate("#/play", { replace: true });
  toast(`${saved.name} is deleted.`, { action: { label: "Undo", run } });
}

async function gmTable() {
  await ready;
  return tableOf(currentScene(({ viewer = "gm" }) => viewer === "gm"));
}

/**
 * Take a dice screen's roll or set-up to the scene.
 * @param {import("#contract").common.Result} result
 */
export async function takeToScene({ link, roll }) {
  const table = await gmTable();
  await table.act(
    roll ? { do: "paste", links: [link], title: "" } : { do: "begin", kind: "other", about: link },
  );
  navigate(addressOf(table.id));
}

/**
 * Add rolls that were made elsewhere to the scene that the GM has open.
 * @param {string[]} links
 * @param {string} [title]
 */
export async function addRolls(links, title) {
  const table = await gmTable();
  const events = await table.act({ do: "paste", links, title });
  if (!events) throw table.problem;
  const added = events.flatMap(({ data }) => data.throws).length;
  return { added, address: addressOf(table.id) };
}

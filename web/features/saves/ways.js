// What the Share control offers for keeping a roll on this device.

import { navigate } from "../../core/router.js";
import { call } from "../../engine/engine.js";
import controls from "../../generated/saves.json";
import { keepUnfinished } from "../../storage/bookmarks.js";
import { campaign, kept } from "../../storage/campaigns.js";
import { toastSaved } from "../../storage/safety.js";
import { variantOf } from "../../storage/sheets.js";
import { find, newId, put } from "../../storage/store.js";
import { toast } from "../../ui/notices.js";

/** @import { common } from "#contract" */
/** @import { Way } from "../../ui/share.js" */

const KEPT = "Kept with your characters";

/** @param {string} link */
async function addFavourite(link) {
  const named = await call("saves.favourite", { link });
  if (kept("favourites").some((one) => one.link === named.link))
    return toast("It is a favourite already.");
  toastSaved(await put("favourites", { id: newId(), campaign: campaign().id, ...named }), KEPT);
}

/** @type {(result: common.Result) => Promise<Way[]>} For one that was opened, and not rolled here. */
async function unfinished({ mode, roll, link }) {
  if (!(mode in controls.plans && roll)) return [];
  const played = await call("saves.played", { link });
  if (!played.unfinished || find("tasks", played.unfinished.id)?.link === link) return [];
  const run = async () => toastSaved(await keepUnfinished(played), KEPT);
  return [{ label: "Keep this task", icon: "book", hint: "To carry on with it later", run }];
}

/** @type {(result: common.Result) => Promise<Way[]>} A designer's game is where its characters start. */
async function newCharacter({ mode, setup, title }) {
  const variant = variantOf(mode, setup);
  const kind =
    variant && (await call("saves.sheet_kind", { game: mode, variant }).catch(() => null));
  if (!kind) return [];
  const run = () => navigate(`#/character?${new URLSearchParams({ new: mode, ...variant })}`);
  return [{ label: "New character", icon: "characters", hint: `For ${title}`, run }];
}

/** @param {common.Result} result */
export async function ways(result) {
  const hint = "Keep this set-up with your characters";
  const favourite = {
    label: "Favourite",
    icon: "star",
    hint,
    run: () => addFavourite(result.link),
  };
  return [favourite, ...(await unfinished(result)), ...(await newCharacter(result))];
}

// What the Share control offers for keeping a roll on this device.

import { navigate } from "../../core/router.js";
import { headingOf } from "../../core/words.js";
import { call } from "../../engine/engine.js";
import controls from "../../generated/saves.json";
import { asName, keepUnfinished, without } from "../../storage/bookmarks.js";
import { campaign, kept } from "../../storage/campaigns.js";
import { toastSaved } from "../../storage/safety.js";
import { variantOf } from "../../storage/sheets.js";
import { find, newId, put } from "../../storage/store.js";
import { removeWithUndo } from "./removing.js";

/** @import { common } from "#contract" */
/** @import { Way } from "../../ui/share.js" */

const KEPT = "Kept with your characters";

/** @type {(result: common.Result) => Way} */
function favourite({ link, setup, title, setting }) {
  const bare = without(link, controls.ofTheThrow);
  const mine = kept("favourites").find((one) => one.link === bare);
  if (mine)
    return {
      label: "Remove favourite",
      icon: "star",
      run: () => removeWithUndo("favourites", mine),
    };
  const name = asName(headingOf(setup) || title);
  const record = { id: newId(), campaign: campaign().id, name, note: setting, link: bare };
  const run = async () => toastSaved(await put("favourites", record), KEPT);
  return { label: "Favourite", icon: "star", hint: "Keep this set-up with your characters", run };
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
  return [favourite(result), ...(await unfinished(result)), ...(await newCharacter(result))];
}

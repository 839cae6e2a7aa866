// Turning a failed request into something to show.

import { checkForUpdate } from "../engine/updates.js";

/** @typedef {{ field: string, code: string, message: string }} Problem */

/**
 * What to tell the user. A mode or parameter is called unknown only once it is sure that no newer
 * release knows it.
 * @param {any} error an `InputError`, its JSON, or any other failure
 * @returns {Promise<Problem>}
 */
export async function problemFrom(error) {
  const { field = "", code = "failed", message } = error;
  if (code === "unknown" && (await checkForUpdate())) {
    return { field, code, message: "This link may need the new version of Sixfold. Tap Update." };
  }
  if (code === "failed") console.error(error);
  return { field, code, message: code === "failed" ? `Something went wrong: ${message}` : message };
}

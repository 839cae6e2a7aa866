// Turning a failed request into something to show.

import { checkForUpdate } from "../engine/updates.js";

/** @typedef {import("#contract").common.Problem} Problem */

/**
 * What to tell the user.
 * @param {any} error an `InputError`, its JSON, or any other failure
 * @returns {Promise<Problem>}
 */
export async function problemFrom(error) {
  const { field = "", code, message, plain = message } = error;
  if (typeof code !== "string") {
    console.error(error);
    return { field, code: "failed", message: `Something went wrong: ${message}` };
  }
  // A mode or parameter is called unknown only once it is sure that no newer release knows it.
  if (code === "unknown" && (await checkForUpdate())) {
    return { field, code, message: "This link may need the new version of Sixfold. Tap Update." };
  }
  return { field, code, message: plain };
}

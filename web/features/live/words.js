// How a live game's connection is put into words.

import { counted } from "../../core/words.js";

/** @type {(url: string) => string} */
export const relayName = (url) => url.replace(/^wss?:\/\//, "");

export const STATES = {
  live: "Live",
  reading: "Catching up",
  connecting: "Connecting",
  down: "Not connected",
  paused: "Paused",
};

/** @param {import("./game.js").LiveGame} game */
export function statusOf({ state, unsent, received, standing }) {
  if (standing?.state === "removed") return "Removed";
  if (state === "reading") return `${STATES[state]}: ${counted(received, "message")}`;
  return unsent && state !== "connecting" ? `${STATES[state]}, ${unsent} unsent` : STATES[state];
}

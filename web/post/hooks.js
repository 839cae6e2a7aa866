// Where play by post meets the dice screens.

import { nothing } from "lit-html";

/** @param {import("../dice/session.js").RollSession} _session */
export const postActions = (_session) => nothing;

// Where the odds lab meets the dice screens.

import { nothing } from "lit-html";

/** @param {import("../dice/session.js").RollSession} _session */
export const labActions = (_session) => nothing;

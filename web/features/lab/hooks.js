// Where the odds lab meets the dice screens.

import { html } from "lit-html";
import { problemFrom } from "../../core/problems.js";
import { navigate } from "../../core/router.js";
import { call } from "../../engine/engine.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/notices.js";
import { basket, keepBasket } from "./basket.js";

/** @param {import("../../roll/session.js").RollSession} session */
export function labActions(session) {
  return html`<button class="button" @click=${() => addToCompare(session.setupLink)}>
    ${icon("chart")}Add to compare</button>`;
}

/** @param {string} link */
async function addToCompare(link) {
  const action = { label: "Compare", run: () => navigate("#/lab/compare") };
  try {
    const { setups } = await call("lab.add", { setups: basket(), text: link });
    keepBasket(setups);
    toast(`${setups.length} to compare in the odds lab`, { action });
  } catch (error) {
    const { field, message } = await problemFrom(error);
    toast(message, field === "setups" ? { action } : {});
  }
}

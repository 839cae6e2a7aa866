// Where the GM pastes a webhook's address.

import { html } from "lit-html";
import { Request } from "../../core/request.js";
import { webhookId } from "../../storage/scenes.js";
import { put, remove } from "../../storage/store.js";
import { fold } from "../../ui/controls.js";
import { alert } from "../../ui/notices.js";
import { faults, webhookOf } from "./discord.js";

/**
 * @param {import("../scene/table.js").Table} table
 * @returns {() => unknown} its view
 */
export function discordFold(table) {
  const request = new Request();
  const id = webhookId(table.id);
  /** @param {SubmitEvent} event */
  const begin = (event) => {
    event.preventDefault();
    const typed = String(
      new FormData(/** @type {HTMLFormElement} */ (event.target)).get("webhook"),
    );
    request.run(async () => {
      await put("live", { id, ...(await table.query("live.webhook", { address: typed })) });
      faults.value = { ...faults.value, [table.id]: "" };
    });
  };
  const form = html`<form class="stack" @submit=${begin}>
    <label class="field"><span class="label">Webhook address</span>
      <input type="text" name="webhook" autocomplete="off" autocapitalize="none" spellcheck="false"
        placeholder="https://discord.com/api/webhooks/…"></label>
    <p class="small muted">It stays on this device: it is in no link, event or backup.</p>
    <button class="button">Post rolls there</button></form>`;
  const running = html`<p>Public rolls go to your channel while this scene is open on this device.</p>
    <button class="button" @click=${() => remove("live", id)}>Stop posting</button>`;
  return () => {
    const isOn = Boolean(webhookOf(table.id));
    const problem = alert(request.problem?.message, isOn && faults.value[table.id]);
    return fold("Discord", [isOn ? running : form, problem], { plain: true, badge: isOn && "On" });
  };
}

// Going live: each relay is written to and read back, and those that work are kept.

import { html, nothing } from "lit-html";
import { recall, remember } from "../../core/local.js";
import { Request } from "../../core/request.js";
import { observed } from "../../core/view.js";
import { release } from "../../engine/release.js";
import { fold, textOf } from "../../ui/controls.js";
import { alert } from "../../ui/notices.js";
import { Carrier } from "./carrier.js";
import { keepSeat, liveGame, savedSeat } from "./game.js";
import { relayName } from "./words.js";

export class Starting {
  request = new Request();
  /** @type {string[]} why each relay that was left out will not do */
  faults = [];
  noneWorks = false;

  /** @param {string} scene */
  constructor(scene) {
    this.scene = scene;
    this.typed = (savedSeat(scene)?.relays ?? recall("relays") ?? release.relays).join("\n");
    observed(this);
  }

  /** Start the game, or move one that is live to the relays that are typed. */
  start() {
    return this.request.run(async (ask) => {
      const {
        secret: fresh,
        key,
        relays: wanted,
      } = await ask("live.start", { relays: this.typed });
      const saved = savedSeat(this.scene);
      const { secret, keys } = saved ?? { secret: fresh, keys: [key] };
      const carrier = new Carrier(() => {});
      const [gm] = await Promise.all([carrier.ask("open", { secret, keys }), carrier.checkClock()]);
      const faults = await carrier.ask("tryRelays", wanted);
      carrier.end();
      const relays = wanted.filter((_, index) => !faults[index]);
      this.faults = wanted.flatMap((url, index) =>
        faults[index] ? `${relayName(url)} is left out: ${faults[index]}.` : [],
      );
      this.noneWorks = !relays.length;
      if (this.noneWorks) return;
      remember("relays", String(wanted) === String(release.relays) ? undefined : wanted);
      await keepSeat({ id: this.scene, secret, gm, keys, relays });
      await liveGame(this.scene).connect();
    });
  }

  relaysField() {
    return html`<label class="field"><span class="label">Relays, one to a line</span>
      <textarea rows="3" autocapitalize="none" spellcheck="false" placeholder="wss://relay.example" .value=${this.typed}
        @input=${(/** @type {Event} */ event) => Object.assign(this, { typed: textOf(event) })}></textarea></label>`;
  }

  outcome() {
    if (!this.noneWorks) {
      return [
        alert(this.request.problem?.message),
        this.faults.map((fault) => html`<p class="small muted">${fault}</p>`),
      ];
    }
    const none =
      "None of these relays works, so nothing has changed. Check your connection, or try others.";
    return alert(this.request.problem?.message ?? none, ...this.faults);
  }

  view() {
    const names = this.typed
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(relayName);
    const { busy } = this.request;
    return html`<p>Show one link, and every phone at the table sees this scene and each roll as it lands.
        What you hide stays yours.</p>
      ${names.length ? html`<p class="small muted">The game travels, encrypted, through ${names.join(", ")}.</p>` : nothing}
      ${fold("Choose relays", this.relaysField(), { open: !release.relays.length, plain: true })}
      ${this.outcome()}
      <button class="button primary" aria-busy=${busy} @click=${() => busy || this.start()}>
        ${busy ? "Trying the relays…" : "Start the live game"}</button>`;
  }
}

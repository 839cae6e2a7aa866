// An invite. Nothing is asked of any relay until Join is tapped.

import { html, nothing } from "lit-html";
import { LinkSession } from "../../core/link-session.js";
import { Request } from "../../core/request.js";
import { navigate } from "../../core/router.js";
import { draw } from "../../core/view.js";
import { isReady, list, newId } from "../../storage/store.js";
import { adoptStyles } from "../../ui/device.js";
import { alert } from "../../ui/notices.js";
import { keepScene } from "../scene/table.js";
import { keepSeat } from "./game.js";
import sheet from "./live.css";
import { relayName } from "./words.js";

/** @import { live } from "#contract" */

adoptStyles(sheet);

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {LinkSession<live.Invite>} */
  const session = new LinkSession("join", (link, ask) => ask("live.open_invite", { link }));
  const joining = new Request();

  /** @type {(invite: live.Invite, saved?: live.SavedSeat) => unknown} */
  const join = ({ name, gm, key, relays, seat }, saved) =>
    joining.busy ||
    joining.run(async (ask) => {
      const id = saved?.id ?? newId();
      const secret = saved?.secret ?? seat ?? (await ask("live.key", {}));
      // Anyone can write an invite, so its key only reads until the GM's own word makes it the newest.
      const keys = saved?.keys.includes(key) ? saved.keys : [key, ...(saved?.keys ?? [])];
      if (!saved) await keepScene({ id, name, viewer: "watcher" });
      await keepSeat({ id, secret, gm, keys, relays });
      // The invite leaves the history, so that its key is not left in sight.
      await navigate(`#/play?scene=${id}`, { replace: true });
    });

  /** @param {live.Invite} invite */
  function inviteView(invite) {
    const scenes = list("scenes");
    const seats = /** @type {live.SavedSeat[]} */ (list("live")).filter(
      ({ id, gm, secret }) =>
        gm === invite.gm &&
        (invite.seat ?? secret) === secret &&
        scenes.some((scene) => scene.id === id),
    );
    const isGms = (/** @type {live.SavedSeat} */ { id }) =>
      (scenes.find((scene) => scene.id === id)?.viewer ?? "gm") === "gm";
    const saved = seats.find((seat) => invite.seat || !isGms(seat));
    // An old invite must not take a seat off the relays that the game has moved to.
    const relays = [...new Set([...invite.relays, ...(saved?.relays ?? [])])];
    const label = saved ? "Go back to the game" : invite.seat ? "Take this seat here" : "Join";
    return html`<p class="label">${invite.seat ? "Your seat at" : "You are invited to"}</p>
      <h1><bdi>${invite.name}</bdi></h1>
      <p>Everyone at the game sees the same scene and the same rolls. There is no account.</p>
      <button class="button primary roll" aria-busy=${joining.busy} @click=${() => join({ ...invite, relays }, saved)}>${label}</button>
      ${saved && !invite.seat ? html`<button class="button" @click=${() => join(invite)}>Join as another player</button>` : nothing}
      <p class="small muted">This connects to ${relays.length === 1 ? "one relay, which carries" : "these relays, which carry"}
        the game. A relay sees your network address, and when and how much you send, but cannot read it.</p>
      <ul class="relays">${relays.map((url) => html`<li>${relayName(url)}</li>`)}</ul>`;
  }

  const stop = draw(root, () => {
    const { view, problems, link } = session;
    const isBare = !link.includes("?");
    const waiting = html`<h1>Join a game</h1>
      ${isBare ? html`<p>Open the link or QR code that your GM shows you, or <a href="#/play">run a scene</a> yourself.</p>` : nothing}
      ${session.busy && !isBare ? html`<p aria-busy="true">Reading the invite…</p>` : nothing}`;
    return html`<div class="narrow invite card stack">${view && isReady.value ? inviteView(view) : waiting}
      ${alert(...(isBare ? [] : problems.map(({ message }) => message)), joining.problem?.message)}</div>`;
  });
  return {
    show: (/** @type {import("../../core/router.js").Route} */ { link }) => session.show(link),
    leave() {
      stop();
      session.leave();
    },
  };
}

// The sheet behind the status button: the invite, the seats, the relays and Discord.

import { effect, untracked } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { Request } from "../../core/request.js";
import { fullUrl } from "../../core/router.js";
import { observed } from "../../core/view.js";
import { fold, picker, toggle } from "../../ui/controls.js";
import { alert, dialog } from "../../ui/notices.js";
import { qrCode } from "../../ui/qr.js";
import { copyButton, shareButton } from "../../ui/share.js";
import { discordFold } from "./discord-settings.js";
import { liveGame, savedSeat } from "./game.js";
import { Starting } from "./starting.js";
import { relayName, STATES } from "./words.js";

/** @import { LiveGame } from "./game.js" */

/** @param {import("../scene/table.js").Table} table */
export function showSettings(table) {
  const starting = new Starting(table.id);
  const discord = discordFold(table);
  const sheet = observed({
    invite: "",
    seat: "",
    code: /** @type {unknown} */ (nothing),
    removing: "",
  });
  const writing = new Request();
  let written = "";
  const stop = effect(() => {
    const saved = savedSeat(table.id);
    if (!saved) return;
    const { gm, keys, relays, secret } = saved;
    const args = { name: table.view?.name ?? "", gm, key: keys[keys.length - 1], relays };
    if (written === JSON.stringify(args)) return;
    written = JSON.stringify(args);
    untracked(() =>
      writing.run(async (ask) => {
        sheet.code = nothing;
        sheet.invite = await ask("live.write_invite", args);
        sheet.seat = await ask("live.write_invite", { ...args, seat: secret });
        sheet.code = qrCode(
          (await ask("roll.qr", { text: fullUrl(sheet.invite) })).rows,
          "The invite as a QR code",
        );
      }),
    );
  });

  /** @param {LiveGame} game */
  const liveView = (game) => html`
    <div class="invite-code">${sheet.code}</div>
    <p class="small muted">Whoever has the invite can watch, and ask for a seat.</p>
    <div class="row">
      ${copyButton("Copy the invite", () => fullUrl(sheet.invite), { primary: true, disabled: !sheet.invite })}
      ${shareButton({ link: sheet.invite, disabled: !sheet.invite })}
    </div>
    ${alert(writing.problem?.message, game.request.problem?.message)}
    ${game.isGm ? [starting.outcome(), seatsView(game, sheet)] : nothing}
    ${fold("Relays", relaysView(game, starting), { plain: true, open: game.state === "down" })}
    ${fold(
      "Move to another device",
      html`<p>This link is your seat. Open it on your other device, and show it to nobody else.</p>
        ${shareButton({ label: "Share my seat", link: sheet.seat, disabled: !sheet.seat })}`,
      { plain: true },
    )}`;

  const view = () => {
    const game = savedSeat(table.id) && liveGame(table.id);
    return [game ? liveView(game) : starting.view(), table.viewer === "gm" ? discord() : nothing];
  };
  dialog("Play live", view).closed.then(stop);
}

/**
 * @param {LiveGame} game
 * @param {{ removing: string }} sheet the seat whose removal is being confirmed
 */
function seatsView(game, sheet) {
  const { seats = [], cast = [] } = game.table.view ?? {};
  const rows = seats.map(({ id, name }) => {
    const playing = cast
      .filter(({ seat, name: own }) => seat === id && own !== name)
      .map(({ name }) => name);
    const confirm = html`<p class="small">Removing <bdi>${name}</bdi> changes the invite. The other seats stay,
        and watchers need the new one.</p>
      <button class="button" @click=${() => Object.assign(sheet, { removing: "" })}>Keep</button>
      <button class="button primary" @click=${() => game.remove(id)}>Remove from the game</button>`;
    return html`<li class="row"><p><b><bdi>${name}</bdi></b> <bdi class="muted">${playing.join(", ")}</bdi></p>
      <button class="button quiet" aria-label="Free ${name}’s seat" @click=${() => game.table.act({ do: "unseat", seat: id })}>Free</button>
      <button class="button quiet" aria-label="Remove ${name}" @click=${() => Object.assign(sheet, { removing: id })}>Remove…</button>
      ${sheet.removing === id ? confirm : nothing}</li>`;
  });
  const witness = picker({
    label: "Who witnesses your rolls",
    value: seats.find(({ id }) => id === game.saved.witness)?.id ?? seats[0]?.id,
    options: seats.map(({ id, name }) => ({ value: id, label: name })),
    onChange: (id) => game.save({ witness: id }),
  });
  const body = html`<ul class="seats">${rows}</ul>${seats.length ? witness : nothing}
    ${toggle({ label: "Give seats without asking me", value: game.saved.welcomes, onChange: (welcomes) => game.save({ welcomes }) })}
    <button class="button" @click=${() => game.remove("")}>Change the invite</button>`;
  return fold("Seats", body, { plain: true, badge: String(seats.length) });
}

/**
 * @param {LiveGame} game
 * @param {Starting} starting
 */
function relaysView(game, starting) {
  const { paused, relays } = game.saved;
  const pause = () => game.save({ paused: !paused });
  const rows = relays.map((url) => {
    const { state, refusal } = game.relays.find((relay) => relay.url === url) ?? {};
    return html`<li>${relayName(url)}: ${STATES[state ?? game.state].toLowerCase()}
      ${refusal ? html`<span class="muted">(it says “${refusal}”)</span>` : nothing}</li>`;
  });
  const change = html`${starting.relaysField()}
    <p class="small muted">Keep one that works, or have your players open the invite again.</p>
    <button class="button" aria-busy=${starting.request.busy} @click=${() => starting.start()}>Use these relays</button>`;
  return html`<ul class="relays">${rows}</ul>${game.isGm ? change : nothing}
    <button class="button" @click=${pause}>${paused ? "Connect again" : "Disconnect"}</button>`;
}

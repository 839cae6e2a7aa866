// The two dialogs that a dice screen opens: copying its roll, and asking for or sealing one.

import { html, nothing } from "lit-html";
import { navigate } from "../../core/router.js";
import { remember } from "../../storage/local.js";
import { picker } from "../../ui/controls.js";
import { dialog } from "../../ui/notices.js";
import { Errand } from "./errand.js";
import { copyPost, postBox, postsFor, styleChoices } from "./post-box.js";
import { keepSeal } from "./seals.js";
import "./styles.js";

/** @typedef {import("../../ui/result.js").Result} Result */

const SKILL_NAMES = /** @type {Record<string, string>} */ ({
  pool: "their skill",
  task: "their skill",
  opposed: "the first side’s skill",
  coop: "the first member’s skill",
  art: "their rating",
  mini: "their rating",
});

/** @param {Result} result */
export function showPost(result) {
  /** @type {import("./post-box.js").Posts | undefined} */
  let posts;
  const { show, close } = dialog("Copy as post", nothing);
  const redraw = () =>
    show([errand.alert(), posts ? postBox(posts, redraw, { onCopy: close }) : nothing]);
  const errand = new Errand(redraw);
  errand.run(async (ask) => {
    posts = await postsFor(ask, result.link);
  });
}

/** @param {Result} result */
export function showMenu(result) {
  const { link } = result;
  let leaveSkill = false;
  /** @type {number | null} */
  let shift = null;
  const shifts = () => (shift === null ? null : [shift]);
  const { show, close } = dialog("Play by post", nothing);

  /** @param {(ask: import("./errand.js").Ask) => Promise<string>} start gives the request's link */
  const request = (start) => () =>
    errand.busy ||
    errand.run(async (ask) => {
      const started = await start(ask);
      const posts = await postsFor(ask, started);
      close();
      await navigate(started);
      copyPost(posts);
    });
  const askFor = request(async (ask) => {
    const asked = await ask("post.start_ask", { link, leave_skill: leaveSkill, shifts: shifts() });
    remember("asked-here", asked);
    return asked;
  });
  const seal = request(async (ask) => {
    const started = await ask("post.start_seal", { link, shifts: shifts() });
    await keepSeal(started.keep);
    return started.link;
  });
  const several = () =>
    errand.run(async (ask) => {
      const batch = await ask("post.start_batch", { link, shifts: shifts() });
      close();
      navigate(batch);
    });

  const skillBox = () => html`<label class="tick"><input type="checkbox"
    @change=${() => (leaveSkill = !leaveSkill)}>The player fills in ${SKILL_NAMES[result.mode]}</label>`;
  const redraw = () =>
    show(html`<p class="small">A link proves its dice, but not that they were the first try.
        As the GM, you can post this set-up in a way that does.</p>
      ${result.tracker ? pacePicker(result.tracker.paces, shift, (to) => (shift = to)) : nothing}
      ${styleChoices(redraw)}
      ${errand.alert()}
      <section class="card stack">
        <p class="small"><b>Quick.</b> You fix the dice now, so the player cannot roll again.
          They must trust that you did not choose them.</p>
        ${result.mode in SKILL_NAMES ? skillBox() : nothing}
        <button class="button primary" @click=${askFor}>Ask for a roll</button>
      </section>
      <section class="card stack">
        <p class="small"><b>For high stakes.</b> Neither of you can choose the dice. It takes three
          posts: yours, the player’s, and yours again.</p>
        <button class="button primary" @click=${seal}>Start a sealed roll</button>
      </section>
      <div class="actions">
        ${result.mode === "batch" ? nothing : html`<button class="button" @click=${several}>Roll several</button>`}
        <a class="button" href="#/check">Check links</a>
      </div>`);
  const errand = new Errand(redraw);
  redraw();
}

/**
 * @param {{ shift: number, name: string, rd: number, time: string, fits: boolean }[]} paces
 * @param {number | null} value
 * @param {(shift: number | null) => void} onChange
 */
function pacePicker(paces, value, onChange) {
  const single = paces
    .filter(({ fits }) => fits)
    .map(({ shift, name, rd, time }) => ({
      value: shift,
      label: `One roll: ${name}, RD ${rd}, ${time}`,
    }));
  const options = [{ value: null, label: "Steady rolls, to the end" }, ...single];
  return picker({ label: "The pace is fixed before the dice", value, options, onChange });
}

// The roll that is being put together: who, how hard, its chances, and Roll.

import { html, nothing } from "lit-html";
import { withValues } from "../../core/link.js";
import { Request } from "../../core/request.js";
import { observed } from "../../core/view.js";
import { Odds } from "../../roll/odds.js";
import { RealDice } from "../../roll/real-dice.js";
import { icon } from "../../ui/icons.js";
import { alert, dialog } from "../../ui/notices.js";
import { latestActions, latestView } from "./feed.js";
import { badge, button, candidatesView, inputView } from "./parts.js";

/** @import { common, scene } from "#contract" */
/** @import { Play } from "./parts.js" */
/** @import { Table } from "./table.js" */

export class Roller {
  showsMore = false;
  /** @type {common.Figure | undefined} It stays until the next is known, to spare a flicker. */
  chance = undefined;
  counting = new Request();
  #link = "";

  constructor() {
    observed(this);
  }

  /** @param {string} link the set-up whose chance to show, or "" */
  follow(link) {
    if (link === this.#link) return;
    this.#link = link;
    if (!link) return this.counting.stop();
    this.counting.run(async (ask) => {
      this.chance = await ask("scene.chance", { link });
    });
  }

  /** @param {Play} play */
  view(play) {
    const { table, view } = play;
    const { draft, hint, problem } = view.dock;
    const isIdle = draft.kind === "none";
    const messages = alert(problem, table.problem?.message !== problem && table.problem?.message);
    if (isIdle && !table.problem && !view.feed.length && !(view.is_seated && view.cast.length))
      return nothing;
    const prompt =
      view.is_seated && !view.feed.length ? html`<p class="muted">${hint}</p>` : nothing;
    return html`<section class="play-roller tray ${isIdle ? "idle" : ""}" aria-label="The roll">
      ${isIdle || draft.rolled ? latestView(view, view.dock.title, latestActions(play)) : nothing}
      ${isIdle ? prompt : this.#draft(play)}${messages}
    </section>`;
  }

  /** @param {Play} play */
  #draft({ table, view: { dock } }) {
    const { draft, inputs, throws } = dock;
    /** @param {Omit<scene.Intent, "do">} change */
    const adjust = (change) => table.act({ do: "adjust", ...change });
    /** @param {boolean} minor */
    const controls = (minor) =>
      inputs
        .filter((input) => input.minor === minor)
        .map((input) => inputView(input, (terms) => adjust({ terms })));
    /** @type {(label: string, adding: scene.Draft["adding"]) => unknown} */
    const adder = (label, adding) => {
      const pressed = draft.adding === adding;
      return button(label, () => adjust({ adding: pressed ? "" : adding }), { pressed });
    };
    const skills = dock.skills.map((about) =>
      button(about, () => adjust({ about }), { look: "play-chip", pressed: draft.about === about }),
    );
    const rivals = candidatesView(dock.rivals, ({ who, skill }) =>
      table.act({ do: "pick", who, skill }),
    );
    const more = html`<div class="play-options">
        ${dock.may_team ? adder("Team up", "with") : nothing}
        ${dock.may_oppose ? adder("Against anyone", "against") : nothing}
        ${dock.may_hide ? button(dock.secrecy, () => adjust({ secret: !draft.secret }), { pressed: draft.secret }) : nothing}
        ${throws.length ? button("Real dice", () => enterDice(table, throws)) : nothing}
      </div>
      <div class="play-inputs">${controls(true)}</div>`;
    const rollAgain = draft.rolled ? "Roll again" : "Roll";
    return html`<div class="play-line">
        <div class="play-what"><h2><bdi>${dock.title}</bdi> ${badge("Secret", dock.secret)}</h2>
          <p class="muted">${[dock.hint, ...dock.notes].filter(Boolean).join(" · ")}</p></div>
        ${dock.odds ? this.#chances() : nothing}
        ${button(icon("close"), () => table.act({ do: "begin" }), { look: "quiet square", name: "Put this roll away" })}
      </div>
      ${skills.length ? html`<div class="play-strip play-extra" role="group" aria-label="Skill">${skills}</div>` : nothing}
      ${dock.rivals.length ? html`<div class="play-strip play-extra" role="group" aria-label="Against"><span>Against</span>${rivals}</div>` : nothing}
      ${this.showsMore ? html`<div class="stack play-extra">${more}</div>` : nothing}
      <div class="play-go">
        <div class="play-inputs ${controls(false).length > 1 ? "wide" : ""}">${controls(false)}</div>
        ${button("More", () => (this.showsMore = !this.showsMore), { name: "More ways to roll", pressed: this.showsMore })}
        ${dock.may_call ? button("Call", () => table.act({ do: "call" }), { name: "Call for this roll" }) : nothing}
        ${button(rollAgain, () => table.act({ do: "roll" }), { look: "primary", disabled: draft.rolled && Boolean(dock.hint) && !throws.length })}
      </div>`;
  }

  #chances() {
    const { busy, problem, progress } = this.counting;
    const figure = problem || progress !== null ? undefined : this.chance;
    const label = html`<b>${figure?.percent ?? "…"}</b><span>${figure?.label ?? "Chances"}</span>`;
    const open = () => {
      const odds = new Odds();
      odds.follow(this.#link);
      dialog("Chances", () => odds.view());
    };
    return button(label, open, { look: `quiet play-chances ${busy ? "stale" : ""}` });
  }
}

/**
 * Take the faces of each throw in turn, and then make the roll with them.
 * @param {Table} table
 * @param {scene.SetUpView[]} throws
 */
function enterDice(table, throws) {
  const state = observed({ dice: /** @type {number[][]} */ ([]) });
  const current = () => throws[Math.min(state.dice.length, throws.length - 1)];
  const entry = new RealDice({
    link: (dice) => withValues(current().link, { dice }),
    done(faces) {
      state.dice = [...state.dice, faces];
      if (state.dice.length < throws.length) entry.start();
      else table.act({ do: "roll", dice: state.dice });
    },
  });
  entry.start();
  const { close } = dialog("Real dice", () => {
    if (!entry.isOpen) queueMicrotask(() => close());
    return html`<h3><bdi>${current().name}</bdi></h3><div class="tray">${entry.view(current().slots)}</div>`;
  });
}

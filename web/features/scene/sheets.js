// What a tap on a name opens: a character, a task, a counter, the turns or the list of scenes.

import { html, nothing } from "lit-html";
import { observed } from "../../core/view.js";
import { kept } from "../../storage/campaigns.js";
import { find, update } from "../../storage/store.js";
import { choices, fold, picker, textField, toggle } from "../../ui/controls.js";
import { form, openSheet, SIDES } from "./forms.js";
import { badge, button } from "./parts.js";
import { addressOf, deleteScene, startScene } from "./scenes.js";

/** @import { scene } from "#contract" */
/** @import { Sheet } from "./forms.js" */
/** @import { Table } from "./table.js" */

const COLOURS = [
  "Red",
  "Blue",
  "Green",
  "Amber",
  "Purple",
  "Teal",
  "Pink",
  "Brown",
  "Lime",
  "Slate",
];

/** @type {(sheet: Sheet, thing: { id: string, hidden: boolean }, mayHide: boolean) => unknown} */
const hideOrRemove = ({ finish }, { id: of, hidden }, mayHide) =>
  html`${mayHide ? button(hidden ? "Reveal" : "Hide", () => finish({ do: hidden ? "show" : "hide", of })) : nothing}
    ${button("Remove", () => finish({ do: "remove", of }))}`;

/** @type {(table: Table, who: string) => void} */
export function openCard(table, who) {
  const first = table.view?.cast.find(({ id }) => id === who);
  if (!first) return;
  const state = observed({ side: first.side, colour: first.colour });
  openSheet(table, first.name, (sheet) => {
    const { view, finish } = sheet;
    const card = view.cast.find(({ id }) => id === who) ?? first;
    const saved = find("characters", card.saved ?? "");
    /** @type {(verb: "condition" | "counter", label: string, placeholder: string) => unknown} */
    const line = (verb, label, placeholder) =>
      form(
        textField({ label, name: "text", placeholder }),
        `Add ${verb}`,
        ({ text }) => finish({ do: verb, who, text }),
        "play-ask",
      );
    const colours = COLOURS.map((label, value) => ({ value, label }));
    const fields = html`${textField({ label: "Name", name: "name", value: first.name })}
      ${textField({ label: "Skills", name: "text", value: first.text })}
      ${picker({ label: "Colour", value: state.colour, options: colours, onChange: (colour) => (state.colour = colour) })}
      ${view.is_gm ? choices({ label: "Side", value: state.side, options: SIDES, onChange: (side) => (state.side = side) }) : nothing}`;
    const editor = html`${form(fields, "Save", ({ name, text }) => finish({ do: "edit", who, name, text, ...state }))}
      ${saved ? button("Take the saved sheet’s skills", () => finish({ do: "bring", characters: [saved] })) : nothing}`;
    const seats = [
      { value: "", label: "The GM" },
      ...view.seats.map(({ id, name }) => ({ value: id, label: name })),
    ];
    const player = picker({
      label: "Played by",
      value: card.seat,
      options: seats,
      onChange: (seat) => table.act({ do: "give", who, seat }),
    });
    return html`<div class="row" role="group" aria-label="Conditions">
        ${view.suggested.map((text) => button(text, () => finish({ do: "condition", who, text })))}</div>
      ${line("condition", "Another condition", "Dazzled −2")}${line("counter", "A counter", "Health 10/10")}
      ${form(textField({ label: "A skill that is not on the card", name: "skill" }), "Try it", ({ skill }) => finish({ do: "pick", who, skill }), "play-ask")}
      ${view.is_gm && view.seats.length ? player : nothing}
      ${fold("Name, skills and colour", editor)}
      <div class="actions">${view.is_gm ? button("Duplicate", () => finish({ do: "duplicate", who })) : nothing}
        ${hideOrRemove(sheet, card, view.is_gm && !card.seat)}</div>`;
  });
}

/** @type {(table: Table, of: string) => void} A task, a clock or a counter. */
export function openThing(table, of) {
  const { tasks = [], counters = [], cast = [] } = table.view ?? {};
  const task = tasks.find(({ id }) => id === of);
  const thing =
    task ?? [...counters, ...cast.flatMap((card) => card.counters)].find(({ id }) => id === of);
  if (!thing) return;
  openSheet(table, thing.name, (sheet) => {
    const { view, finish } = sheet;
    const change = form(
      textField({ label: "Change it by", name: "text", placeholder: "−3" }),
      "Change",
      ({ text }) => finish({ do: "count", of, text }),
      "play-ask",
    );
    const history = html`<p>${task?.verdict} · ${task?.time}</p>
      <ol aria-label="Its rolls">${task?.history.map((line) => html`<li>${line}</li>`)}</ol>
      ${task?.open ? button("Roll it with another skill or character", () => finish({ do: "work", of })) : nothing}`;
    const isOnTable = Boolean(task) || counters.some(({ id }) => id === of);
    return html`${task ? history : change}
      <div class="actions">${view.is_gm || !isOnTable ? hideOrRemove(sheet, thing, isOnTable) : nothing}</div>`;
  });
}

/** @param {Table} table */
export function openTurns(table) {
  openSheet(table, "Turn order", ({ view, finish }) => {
    const cards = view.order.flatMap((id) => view.cast.filter((card) => card.id === id));
    const rows = cards.map(({ id: who, name, has_turn: pressed, hidden }, at) => {
      /** @type {(label: string, by: number, words: string) => unknown} */
      const move = (label, by, words) =>
        button(label, () => table.act({ do: "move", who, by }), {
          look: "square",
          name: `${name} goes ${words}`,
          disabled: !cards[at + by],
        });
      const label = html`<bdi>${name}</bdi>${badge("Hidden", hidden)}`;
      return html`<li class="play-ask">${button(label, () => table.act({ do: "next", who }), { pressed })}
        ${move("↑", -1, "earlier")}${move("↓", 1, "later")}</li>`;
    });
    const byHand = cards.length
      ? button("End the turns", () => finish({ do: "end turns" }))
      : button("Set it by hand", () => table.act({ do: "turns" }));
    return html`<ol class="play-order">${rows}</ol>
      <div class="actions">${byHand}${button("Roll for it", () => finish({ do: "begin", kind: "order" }))}</div>`;
  });
}

/** @param {Table} table */
export function openScenes(table) {
  openSheet(table, "Scenes", ({ view, close }) => {
    const saved = find("scenes", table.id);
    /** @param {Record<string, string>} typed */
    const rename = async ({ name }) => {
      if (!(await table.act({ do: "setting", name }))) return;
      await update(
        "scenes",
        table.id,
        (old) => old && { ...old, name: table.view?.name ?? old.name },
      );
      close();
    };
    /** @param {() => unknown} run */
    const leaving = (run) => () => [close(), run()];
    const others = kept("scenes")
      .filter(({ id }) => id !== table.id)
      .map(({ id, name }) => html`<a class="button" href=${addressOf(id)}><bdi>${name}</bdi></a>`);
    const large = html`<a class="button" target="_blank" href="${addressOf(table.id)}&view=large">Open the large view</a>`;
    return html`${view.is_gm ? form(textField({ label: "This scene", name: "name", value: view.name || saved?.name }), "Rename", rename, "play-ask") : nothing}
      ${saved ? large : nothing}
      ${others.length ? html`<h3>Other scenes</h3><div class="row">${others}</div>` : nothing}
      <div class="actions">${button("New scene", leaving(startScene))}
        ${
          saved
            ? button(
                "Delete this scene",
                leaving(() => deleteScene(table.id)),
              )
            : nothing
        }</div>`;
  });
}

/** @param {Table} table */
export function openLine(table) {
  const state = observed({ secret: false });
  openSheet(table, "Write in the feed", ({ view, finish }) => {
    const label = view.is_gm ? "For my eyes only" : "For the GM only";
    const fields = html`${textField({ label: "Your line", name: "text" })}
      ${toggle({ label, value: state.secret, onChange: (on) => (state.secret = on) })}`;
    return form(fields, "Write it", ({ text }) =>
      finish({ do: "say", text, secret: state.secret }),
    );
  });
}

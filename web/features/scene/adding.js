// Adding to the scene: characters, a task, a clock or a counter, and dice that need no character.

import { html, nothing } from "lit-html";
import { observed } from "../../core/view.js";
import { kept, party } from "../../storage/campaigns.js";
import { list } from "../../storage/store.js";
import { choices, picker, textField, toggle } from "../../ui/controls.js";
import { form, openSheet, SIDES } from "./forms.js";
import { button, inputView } from "./parts.js";

/** @import { scene } from "#contract" */
/** @import { Sheet } from "./forms.js" */
/** @import { Table } from "./table.js" */

const KINDS = ["Characters", "Task", "Clock", "Counter"];

/** @param {scene.View} view */
const absentFrom = (view) =>
  party().filter(({ id }) => !view.cast.some(({ saved }) => saved === id));

/** @param {Table} table */
function choicesOf(table) {
  const state = observed({ offered: /** @type {scene.Choices | null} */ (null) });
  table.query("scene.choices", {}).then((offered) => (state.offered = offered), reportError);
  return state;
}

/** @param {Table} table */
export function openAdding(table) {
  const known = choicesOf(table);
  const hasParty = table.view?.cast.some(({ side }) => side === "party");
  const state = observed({
    kind: KINDS[0],
    side: SIDES[hasParty ? 1 : 0].value,
    taskSide: SIDES[0].value,
    game: "",
    hidden: false,
    terms: /** @type {Record<string, string>} */ ({}),
  });
  const hide = () =>
    toggle({
      label: "Hidden from the players",
      value: state.hidden,
      onChange: (on) => (state.hidden = on),
    });
  /** @type {(label: string, key: "side" | "taskSide") => unknown} */
  const sides = (label, key) =>
    choices({ label, value: state[key], options: SIDES, onChange: (side) => (state[key] = side) });

  /** @param {Sheet} sheet */
  const characters = ({ view, finish }) => {
    const games = known.offered?.sheets ?? [];
    const fields = html`
      ${textField({ label: "Who, and their skills", name: "text", placeholder: "three guards, Fight 2" })}
      ${sides("Side", "side")}
      ${picker({ label: "Game", value: state.game || (games[0]?.value ?? ""), options: games, onChange: (game) => (state.game = game) })}
      ${hide()}`;
    const { side, game, hidden } = state;
    return html`${savedView(table, view)}${form(fields, "Add", ({ text }) => finish({ do: "add", text, side, game, hidden }))}`;
  };

  /** @param {Sheet} sheet */
  const task = ({ view, finish }) => {
    const skills = new Set(view.cast.flatMap(({ skills }) => skills.map(({ name }) => name)));
    const inputs = (known.offered?.task ?? []).map((input) =>
      inputView({ ...input, value: state.terms[input.name] ?? input.value }, (terms) => {
        state.terms = { ...state.terms, ...terms };
      }),
    );
    const fields = html`<div class="pair">
        ${textField({ label: "Name", name: "name", placeholder: "Open the vault" })}
        <label class="field"><span class="label">Skill</span><input name="skill" list="play-skills" autocomplete="off"></label>
        ${inputs}
      </div>
      <datalist id="play-skills">${[...skills].map((name) => html`<option value=${name}></option>`)}</datalist>
      ${sides("Whose task", "taskSide")}${hide()}`;
    return form(fields, "Add", ({ name, skill }) =>
      finish({
        do: "task",
        name,
        skill,
        terms: state.terms,
        side: state.taskSide,
        hidden: state.hidden,
      }),
    );
  };

  /** @param {Sheet} sheet */
  const counter = ({ finish }) => {
    const clock = state.kind === "Clock";
    const [label, placeholder] = clock
      ? ["Name and segments", "Alarm 6"]
      : ["Name and number", "Torches 5"];
    const fields = html`${textField({ label, name: "text", placeholder })}${hide()}`;
    return form(fields, "Add", ({ text }) =>
      finish({ do: "counter", text, clock, hidden: state.hidden }),
    );
  };

  openSheet(table, "Add to the scene", (sheet) => {
    if (!sheet.view.is_gm) return playerView(table, sheet);
    const options = KINDS.map((value) => ({ value, label: value }));
    const onChange = (/** @type {string} */ kind) => {
      state.kind = kind;
      table.problem = null;
    };
    return html`${choices({ label: "What to add", hideLabel: true, layout: "play-kinds", value: state.kind, options, onChange })}
      ${[characters, task, counter, counter][KINDS.indexOf(state.kind)](sheet)}`;
  });
}

/** @type {(table: Table, view: scene.View) => unknown} */
function savedView(table, view) {
  const absent = absentFrom(view);
  if (!absent.length) return nothing;
  /** @type {(label: string, characters: typeof absent) => unknown} */
  const bring = (label, characters) => button(label, () => table.act({ do: "bring", characters }));
  return html`<div role="group" aria-label="Saved characters"><span class="label">Saved characters</span>
    <div class="row">${absent.map((one) => bring(one.name, [one]))}
      ${absent.length > 1 && view.is_gm ? bring("All of them", absent) : nothing}</div></div>`;
}

/** @type {(table: Table, sheet: Sheet) => unknown} */
function playerView(table, { view, finish }) {
  const field = textField({
    label: "Your character, and their skills",
    name: "text",
    placeholder: "Mara, Fight 3, Notice 2",
  });
  return html`${savedView(table, view)}${form(field, "Add", ({ text }) => finish({ do: "add", text, side: "party" }))}`;
}

/** @param {Table} table */
export function openOtherDice(table) {
  const known = choicesOf(table);
  openSheet(table, "Other dice", ({ finish }) => {
    const saved = [...kept("favourites"), ...list("games")].flatMap((each) =>
      "link" in each && each.link ? [{ label: each.name, value: each.link }] : [],
    );
    /** @param {scene.Offer[]} offers */
    const buttons = (offers) =>
      html`<div class="pair play-games">${offers.map(({ label, value: about }) =>
        button(label, () => finish({ do: "begin", kind: "other", about })),
      )}</div>`;
    return html`${buttons(known.offered?.others ?? [])}
      ${saved.length ? html`<h3>Your favourites and games</h3>${buttons(saved)}` : nothing}`;
  });
}

// The D6 pool's co-operative roll.

import { html } from "lit-html";
import { capitalised } from "../../core/words.js";
import controls from "../../generated/roll.json";
import { difficultyField } from "../../roll/fields.js";
import { diceScreen } from "../../roll/screen.js";
import { choices } from "../../ui/controls.js";
import { participantsField } from "./participants.js";

const KINDS = Object.entries(controls.kinds).map(([value, hint]) => ({
  value,
  label: capitalised(value),
  hint,
}));

export const mount = diceScreen({
  mode: "coop",
  title: "D6 pool: co-operative roll",
  rules: "#/rules/pool",
  setup: (session) => html`${choices({
    label: "Kind of work",
    value: session.values.kind,
    options: KINDS,
    onChange: (kind) => session.change({ kind }),
  })}
    ${participantsField(session, "Add a helper")}
    ${difficultyField(session)}`,
});

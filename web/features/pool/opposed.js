// The D6 pool's opposed roll.

import { diceScreen } from "../../roll/screen.js";
import { participantsField } from "./participants.js";

export const mount = diceScreen({
  mode: "opposed",
  title: "D6 pool: opposed roll",
  rules: "#/rules/pool",
  setup: (session) => participantsField(session, "Add a side"),
});

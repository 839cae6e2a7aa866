// The D6 pool's opposed roll.

import { participantsField } from "../dice/participants.js";
import { diceScreen } from "../dice/screen.js";

export const mount = diceScreen({
  mode: "opposed",
  title: "D6 pool: opposed roll",
  initial: { skills: [3, 3] },
  setup: (session) => participantsField(session, "Add a side"),
});

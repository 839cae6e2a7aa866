// A task goes on from roll to roll, so each one lengthens the link instead of replacing it.

import { writeLink } from "../../core/link.js";
import { navigate } from "../../core/router.js";
import { startEntry } from "../../roll/real-dice.js";
import { NO_DICE, RollSession } from "../../roll/session.js";
import { handOn } from "../saves/hooks.js";

/** @typedef {{ shift: number, name: string, rd: number, difficulty: string, time: string, fits: boolean }} Pace */

export class TaskSession extends RollSession {
  /** The shift chosen for the next roll. */
  #chosen = 0;

  /** @returns {number[]} */
  get shifts() {
    return this.values.shifts ?? [];
  }

  get locked() {
    return this.shifts.length > 0 && !this.problems.length;
  }

  /** @returns {Pace[] | undefined} undefined until Python has answered */
  get paces() {
    return this.result?.tracker.paces;
  }

  /** The chosen shift, or the nearest on offer; null when no roll can be made. */
  get shift() {
    const open = this.paces?.filter((pace) => pace.fits).map((pace) => pace.shift) ?? [0];
    open.sort((a, b) => Math.abs(a - this.#chosen) - Math.abs(b - this.#chosen));
    return open[0] ?? null;
  }

  /** @param {number} shift */
  choose(shift) {
    this.#chosen = shift;
    this.redraw();
  }

  get oddsLink() {
    return writeLink(this.mode, { ...this.values, label: null, who: null });
  }

  get keepsake() {
    return this.values;
  }

  get linkToRoll() {
    return writeLink(this.mode, { ...this.values, ...NO_DICE, shifts: [this.shift ?? 0] });
  }

  async roll() {
    const { shift, shifts } = this;
    // A second tap before the first is answered could roll past the end of the task.
    const behind = this.hasDice && this.result?.roll?.rolls.length !== shifts.length;
    if (shift === null || behind) return false;
    if (this.values.dice) startEntry(this);
    else if (this.values.seed) return this.place({ shifts: [...shifts, shift] }, "rolled");
    else return super.roll();
    return false;
  }

  /** @param {number[]} faces */
  withFaces(faces) {
    const dice = [...(this.values.dice ?? []), ...faces];
    return { seed: null, dice, shifts: [...this.shifts, this.shift] };
  }

  /** A seed stays, so taking a roll back and making it again gives the same dice. */
  undo() {
    const dice = this.values.dice?.slice(0, -(this.result?.slots[0].count ?? 0));
    return this.place(
      { shifts: this.shifts.slice(0, -1), dice: dice?.length ? dice : null },
      "adjusted",
    );
  }

  /** @param {import("../../core/link.js").Values} onward the present Progress and the time left */
  goOn(onward) {
    handOn(this.result);
    return this.restart(onward);
  }

  /** @param {import("../../core/link.js").Values} patch what differs in the new link, which has no dice */
  restart(patch) {
    this.#chosen = 0;
    return navigate(writeLink(this.mode, { ...this.values, ...NO_DICE, ...patch }));
  }
}

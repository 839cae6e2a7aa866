// Real dice for a formula. They may have any number of sides, so their faces are typed.

import { html } from "lit-html";
import { writeLink } from "../../core/link.js";
import { problemFrom } from "../../core/problems.js";
import { call } from "../../engine/engine.js";
import { textField } from "../../ui/controls.js";
import { alert, dialog } from "../../ui/notices.js";

/** @param {import("../../roll/session.js").RollSession} session */
export function askForFaces(session) {
  let typed = "";
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    const dice = { ...session.withFaces([]), dice: typed.trim().split(/[\s,]+/) };
    try {
      await call("roll.resolve", { link: writeLink("free", { ...session.values, ...dice }) });
    } catch (error) {
      return show(form((await problemFrom(error)).message));
    }
    close();
    session.place(dice, "entered");
  };
  /** @param {string} problem */
  const form = (problem) => html`<form class="stack" @submit=${submit}>
    <p>Give the faces of <code>${session.values.formula}</code> from left to right. Throws for
      exploded dice come after the rest of their group.</p>
    ${textField({
      label: "Faces, with spaces between",
      exact: true,
      invalid: Boolean(problem),
      onInput: (text) => {
        typed = text;
      },
    })}
    ${alert(problem)}
    <button class="button primary">Use these dice</button>
  </form>`;
  const { show, close } = dialog("Real dice", form(""));
}

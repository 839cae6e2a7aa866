// A link that no screen knows. Python says what is wrong with it.

import { html, render } from "lit-html";
import { problemFrom } from "../../core/problems.js";
import { navigate } from "../../core/router.js";
import { call } from "../../engine/engine.js";
import { alert } from "../../ui/notices.js";

/**
 * @param {HTMLElement} root
 * @returns {import("../../core/router.js").Screen}
 */
export function mount(root) {
  /** @param {string} message */
  const draw = (message) =>
    render(
      html`<div class="narrow stack"><h1>This link does not open</h1>
        ${message ? alert(message) : html`<p class="muted">Checking the link…</p>`}
        <p>If it came from a chat, check that all of it was copied.</p>
        <p><a class="button primary" href="#/pool">Roll some dice</a></p></div>`,
      root,
    );
  return {
    async show({ link }) {
      draw("");
      const message = await call("roll.resolve", { link }).then(
        // Python reads more generously than the router, so a link may open after all.
        (result) => void (link === location.hash && navigate(result.link, { replace: true })),
        async (error) => (await problemFrom(error)).message,
      );
      if (message && link === location.hash) draw(message);
    },
  };
}

// A link that no screen knows. Python says what is wrong with it.

import { html } from "lit-html";
import { Request } from "../../core/request.js";
import { navigate } from "../../core/router.js";
import { draw } from "../../core/view.js";
import { alert } from "../../ui/notices.js";

/**
 * @param {HTMLElement} root
 * @returns {import("../../core/router.js").Screen}
 */
export function mount(root) {
  const request = new Request();
  const stopDrawing = draw(
    root,
    () => html`<div class="narrow stack">
      <h1>${request.problem ? "This link does not open" : "Checking the link…"}</h1>
      ${alert(request.problem?.message)}
      <p>If it came from a chat, check that all of it was copied.</p>
      <p><a class="button primary" href="#/pool">Roll some dice</a></p></div>`,
  );
  return {
    // Python reads more generously than the router, so a link may open after all.
    show: ({ link }) =>
      request.run(async (ask) =>
        navigate((await ask("roll.resolve", { link })).link, { replace: true }),
      ),
    leave() {
      request.stop();
      stopDrawing();
    },
  };
}

// The odds lab: four views of exact odds, each a picture, a table and a link.

import { html, nothing, render } from "lit-html";
import { headingOf } from "../../core/words.js";
import { pack } from "../../engine/downloads.js";
import { choices } from "../../ui/controls.js";
import { adoptStyles, download } from "../../ui/device.js";
import { alert } from "../../ui/notices.js";
import { shareBar } from "../../ui/share.js";
import charts from "./charts.css";
import { COMPARE } from "./compare.js";
import { svgFile } from "./drawing.js";
import { GRID, RULING } from "./grid.js";
import heat from "./heat-map.css";
import frame from "./lab.css";
import { PICK } from "./pick.js";
import { LabSession } from "./session.js";

adoptStyles(frame + heat + charts);
// Fetch the lab's Python while the engine starts. A failure shows when the engine asks for it.
pack("tools").catch(() => {});

/**
 * What makes one view its own.
 * @typedef {object} View
 * @property {string} tab
 * @property {(lab: LabSession) => unknown} question the controls above the answer
 * @property {(lab: LabSession) => unknown} options those below it on a phone
 * @property {(lab: LabSession, answer: Answer) => unknown} answer
 * @property {(answer: Answer) => import("./drawing.js").Drawing} drawing for the SVG file
 */
/** @typedef {import("./session.js").Answer} Answer */

/** @type {Record<string, View>} */
const VIEWS = { grid: GRID, compare: COMPARE, ruling: RULING, pick: PICK };

/**
 * @param {HTMLElement} root
 * @returns {import("../../core/router.js").Screen}
 */
export function mount(root) {
  const lab = new LabSession(() => render(page(lab), root));
  const sizes = new ResizeObserver(() => lab.redraw());
  sizes.observe(root);
  return {
    show: (route) => lab.show(route.link),
    leave() {
      sizes.disconnect();
      lab.leave();
    },
  };
}

/** @param {LabSession} lab */
function page(lab) {
  const view = VIEWS[lab.values.view];
  const problems = alert(...lab.problems.map(({ message }) => message));
  return html`<div class="lab-head"><h1>Odds lab</h1>${view ? tabs(lab) : nothing}</div>
    ${
      view
        ? html`<div class="lab">
          <div class="lab-question stack">${view.question(lab)}</div>
          <div class="lab-answer stack">${problems}${work(lab)}${answerView(lab)}</div>
          <div class="lab-options stack">${view.options(lab)}</div>
        </div>`
        : html`<div class="stack">${problems}${waiting(lab)}</div>`
    }`;
}

/** @param {LabSession} lab */
function waiting(lab) {
  if (lab.problems.length) return html`<a class="button" href="#/lab">Start afresh</a>`;
  return html`<p class="muted">The odds are on their way…</p>`;
}

/** @param {LabSession} lab */
function tabs(lab) {
  const links = Object.entries(VIEWS).map(([view, { tab }]) => {
    /** @param {MouseEvent} event */
    const open = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      lab.turnTo(view);
    };
    return html`<a href="#/lab/${view}" @click=${open}
      aria-current=${view === lab.values.view ? "page" : nothing}>${tab}</a>`;
  });
  return html`<nav class="tabs" aria-label="Views of the lab">${links}</nav>`;
}

/** @param {LabSession} lab */
function work(lab) {
  if (lab.stopped) {
    return html`<p class="lab-work"><span>Stopped.</span>
      <button class="button" @click=${() => lab.resume()}>Go on counting</button></p>`;
  }
  if (lab.progress === null) return nothing;
  return html`<p class="lab-work"><progress aria-label="Counting the odds" .value=${lab.progress}></progress>
    <button class="button" @click=${() => lab.stop()}>Stop</button></p>`;
}

/** @param {LabSession} lab */
function answerView(lab) {
  const { answer } = lab;
  if (!answer) return nothing;
  const { title, setting, setup, house_rules: rules } = answer.opened;
  const heading = headingOf(setup);
  return html`<section class="card stack lab-sheet" aria-label="Answer" aria-busy=${lab.counting}>
      <header>
        ${heading ? html`<p class="label"><bdi>${heading}</bdi></p>` : nothing}
        <h2>${title}</h2>
        <p class="muted small">${setting}${rules.length ? `. House rules: ${rules.join("; ")}.` : ""}</p>
      </header>
      ${VIEWS[setup.view].answer(lab, answer)}
    </section>
    ${answer.opened.entries?.length === 0 ? nothing : exportsView(lab, answer)}`;
}

/**
 * @param {LabSession} lab
 * @param {Answer} answer
 */
function exportsView(lab, answer) {
  const { link, summary, unit = "chance" } = answer.opened;
  return html`<div class="lab-exports stack">
      ${choices({
        label: "Show figures as",
        hideLabel: true,
        value: lab.values.show,
        options: [
          { value: "percent", label: unit === "chance" ? "Percentages" : "Rounded" },
          { value: "fraction", label: "Exact fractions" },
        ],
        onChange: (show) => lab.change({ show }),
      })}
      ${exportBar(answer)}${shareBar(link, summary)}
    </div>`;
}

/** @param {Answer} answer */
function exportBar(answer) {
  const { view } = answer.opened.setup;
  const name = `sixfold-${view}`;
  // The mark at the start tells a spreadsheet that the text is UTF-8.
  const csv = () => download(`${name}.csv`, "text/csv", `\ufeff${answer.csv}`);
  const svg = () =>
    download(`${name}.svg`, "image/svg+xml", svgFile(answer.opened, VIEWS[view].drawing(answer)));
  /** @type {(label: string, act: () => void) => unknown} */
  const button = (label, act) =>
    html`<button class="button" ?disabled=${!answer.csv} @click=${act}>${label}</button>`;
  return html`<div class="actions">${button("Save CSV", csv)}${button("Save SVG", svg)}
    ${button(view === "grid" ? "Print GM screen" : "Print", () => print())}</div>`;
}

// The odds lab: four views of exact odds, each a picture, a table and a link.

import { html, nothing } from "lit-html";
import { Request } from "../../core/request.js";
import { fullUrl } from "../../core/router.js";
import { draw } from "../../core/view.js";
import controls from "../../generated/lab.json";
import { choices } from "../../ui/controls.js";
import { adoptStyles, download } from "../../ui/device.js";
import { alert, toast } from "../../ui/notices.js";
import { shareButton } from "../../ui/share.js";
import charts from "./charts.css";
import { COMPARE } from "./compare.js";
import { GRID, RULING } from "./grid.js";
import heat from "./heat-map.css";
import frame from "./lab.css";
import { PICK } from "./pick.js";
import { LabSession } from "./session.js";

/** @import { lab } from "#contract" */
/**
 * What makes one view its own.
 * @typedef {object} View
 * @property {(lab: LabSession, form: lab.Form) => unknown} question the controls above the answer
 * @property {(lab: LabSession, form: lab.Form) => unknown} options those below it on a phone
 * @property {(lab: LabSession, view: lab.LabView, answer: lab.Answer) => unknown} answer
 */

adoptStyles(frame + heat + charts);

/** @type {Record<string, View>} */
const VIEWS = { grid: GRID, compare: COMPARE, ruling: RULING, pick: PICK };

/**
 * @param {HTMLElement} root
 * @returns {import("../../core/router.js").Screen}
 */
export function mount(root) {
  const lab = new LabSession();
  const stop = draw(root, () => page(lab));
  return {
    show: (route) => lab.open(route.link),
    leave() {
      stop();
      lab.close();
    },
  };
}

/** @param {LabSession} lab */
function page(lab) {
  const { form, view, answer } = lab;
  const parts = VIEWS[lab.values.view] ?? GRID;
  const problems = [...lab.problems, lab.counting.problem].map((problem) => problem?.message);
  const waiting = lab.problems.length
    ? html`<p class="actions"><button class="button" @click=${() => lab.set({})}>Open the rest of this link</button>
        <a class="button" href="#/lab">Start afresh</a></p>`
    : html`<p class="muted">The odds are on their way…</p>`;
  return html`<div class="lab-head"><h1>Odds lab</h1>${tabs(lab)}</div>
    <div class="lab">
      <div class="lab-question stack">${form ? parts.question(lab, form) : nothing}</div>
      <div class="lab-answer stack">
        ${alert(...problems)}${view && answer ? answerView(lab, view, answer) : waiting}
      </div>
      <div class="lab-options stack">${form ? parts.options(lab, form) : nothing}</div>
    </div>`;
}

/** @param {LabSession} lab */
function tabs(lab) {
  const links = Object.entries(controls.views).map(([view, tab]) => {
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

/** @param {LabSession} lab @param {lab.Answer} answer */
function progressView(lab, { done, table }) {
  const { busy, problem, progress } = lab.counting;
  if (done === 1 || problem || lab.busy) return nothing;
  if (!busy) {
    return html`<p class="lab-work"><span>Stopped.</span>
      <button class="button" @click=${() => lab.count()}>Go on counting</button></p>`;
  }
  if (!table && progress === null) return nothing;
  return html`<p class="lab-work"><progress aria-label="Counting the odds" .value=${done || progress}></progress>
    <button class="button" @click=${() => lab.counting.stop()}>Stop</button></p>`;
}

/** @param {LabSession} lab @param {lab.LabView} view @param {lab.Answer} answer */
function answerView(lab, view, answer) {
  const { heading, title, setting, houseRules: rules } = view;
  const { remark } = answer;
  return html`${progressView(lab, answer)}
    <section class="card stack lab-sheet" aria-label="Answer" aria-busy=${lab.busy || lab.counting.busy}>
      <header>
        ${heading ? html`<p class="label"><bdi>${heading}</bdi></p>` : nothing}
        <h2>${title}</h2>
        <p class="muted small">${setting}${rules.length ? `. House rules: ${rules.join("; ")}.` : ""}</p>
      </header>
      ${answer.finding ? html`<p class="lab-finding">${answer.finding}</p>` : nothing}
      ${
        remark
          ? html`<p class="lab-remark small">${remark.text}
            <button class="button" @click=${() => lab.set(remark.patch)}>${remark.button}</button></p>`
          : nothing
      }
      ${VIEWS[view.view].answer(lab, view, answer)}
    </section>
    ${answer.table || answer.lines ? exportsView(lab, view, answer) : nothing}`;
}

/** @param {LabSession} lab @param {lab.LabView} view @param {lab.Answer} answer */
function exportsView(lab, { view, link, summary, rounded }, { done, kept }) {
  /** @param {"csv" | "svg"} kind @param {string} type */
  const save = async (kind, type) => {
    const request = new Request();
    const text = await request.run((ask) =>
      ask("lab.file", { link, kept, kind, url: fullUrl("") }),
    );
    if (text) download(`sixfold-${view}.${kind}`, type, text);
    else toast(request.problem?.message ?? "");
  };
  const files = [
    { label: "Save CSV", icon: "log", run: () => save("csv", "text/csv") },
    { label: "Save SVG", icon: "chart", run: () => save("svg", "image/svg+xml") },
    {
      label: view === "grid" ? "Print GM screen" : "Print",
      icon: "book",
      run: () => setTimeout(print),
    },
  ];
  return html`<div class="lab-exports">
      ${choices({
        label: "Show figures as",
        hideLabel: true,
        value: lab.values.show ?? "percent",
        options: [
          { value: "percent", label: rounded },
          { value: "fraction", label: "Exact fractions" },
        ],
        onChange: (show) => lab.set({ show }),
      })}
      ${shareButton({ link, text: summary, ways: () => (done === 1 ? files : []) })}
    </div>`;
}

// Every screen, and the two rows of links that lead to them.

import { html, nothing, render } from "lit-html";
import * as pool from "../screens/pool.js";
import { icon } from "../widgets/icons.js";

/** @typedef {import("../router.js").Route} Route */
/** @typedef {{ mount(root: HTMLElement, route: Route): import("../router.js").Screen }} Module */
/** @typedef {{ title: string, section: string, tab?: string, load(): Promise<Module> }} Entry */

/** @param {string} name */
const lazy = (name) => () => import(`../screens/${name}.js`);

/** @type {Record<string, Entry>} */
export const SCREENS = {
  pool: { title: "D6 pool", section: "pool", tab: "Basic", load: async () => pool },
  opposed: { title: "Opposed roll", section: "pool", tab: "Opposed", load: lazy("opposed") },
  coop: { title: "Co-operative roll", section: "pool", tab: "Co-op", load: lazy("coop") },
  task: { title: "Task", section: "pool", tab: "Task", load: lazy("task") },
  art: { title: "2D6 table", section: "art", tab: "Result table", load: lazy("art") },
  mini: { title: "Minimalist 2D6", section: "art", tab: "Minimalist", load: lazy("mini") },
  table: { title: "Characters", section: "table", load: lazy("table") },
  character: { title: "Character", section: "table", load: lazy("character") },
  log: { title: "Log", section: "log", load: lazy("log") },
  more: { title: "More", section: "more", load: lazy("more") },
  free: { title: "Free dice", section: "more", load: lazy("free") },
  batch: { title: "Several rolls", section: "more", load: lazy("batch") },
  ask: { title: "Asked roll", section: "more", load: lazy("ask") },
  seal: { title: "Sealed roll", section: "more", load: lazy("seal") },
  check: { title: "Check links", section: "more", load: lazy("check") },
  fair: { title: "Are these dice fair?", section: "more", load: lazy("fair") },
  lab: { title: "Odds lab", section: "more", load: lazy("lab") },
  deck: { title: "Deck checker", section: "more", load: lazy("deck") },
  field: { title: "Depletion field", section: "more", load: lazy("field") },
  rules: { title: "Rules", section: "more", load: lazy("rules") },
  about: { title: "About", section: "more", load: lazy("about") },
  lost: { title: "Unknown link", section: "", load: lazy("lost") },
};

/** Each section opens on the screen of the same name. */
const SECTIONS = [
  { name: "pool", label: "D6 pool", rules: "#/rules/pool" },
  { name: "art", label: "2D6", rules: "#/rules/art" },
  { name: "table", label: "Characters" },
  { name: "log", label: "Log" },
  { name: "more", label: "More" },
];

/** @param {string} link */
export function screenFor(link) {
  if (/^#?\/?$/.test(link)) return "pool";
  const name = /^#(?:v1)?\/([a-z]+)(?:[/?]|$)/.exec(link.toLowerCase())?.[1] ?? "";
  return Object.hasOwn(SCREENS, name) ? name : "lost";
}

/** @param {string} showing the name of the screen */
export function showNavigation(showing) {
  const section = SECTIONS.find(({ name }) => name === SCREENS[showing].section);
  const sections = SECTIONS.map(
    (each) => html`<a href="#/${each.name}" aria-current=${each === section ? "true" : nothing}>
      ${icon(each.name)}<span>${each.label}</span></a>`,
  );
  const tabs = Object.entries(SCREENS)
    .filter(([, entry]) => entry.tab && entry.section === section?.name)
    .map(
      ([name, { tab }]) =>
        html`<a href="#/${name}" aria-current=${name === showing ? "page" : nothing}>${tab}</a>`,
    );
  const row = html`<nav class="tabs" aria-label="Kinds of roll">
    ${tabs}<a class="tabs-aside" href=${section?.rules}>Rules</a></nav>`;
  render(sections, part("sections"));
  render(tabs.length ? row : nothing, part("tabs"));
}

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

// Every screen, and the two rows of links that lead to them.

import { html, nothing, render } from "lit-html";
import * as pool from "../features/pool/basic.js";
import { icon } from "../ui/icons.js";

/** @typedef {import("../core/router.js").Route} Route */
/** @typedef {{ mount(root: HTMLElement, route: Route): import("../core/router.js").Screen }} Module */
/** @typedef {{ title: string, section: string, tab?: string, load(): Promise<Module> }} Entry */

/** @type {Record<string, Entry>} */
export const SCREENS = {
  pool: { title: "D6 pool", section: "pool", tab: "Basic", load: async () => pool },
  opposed: {
    title: "Opposed roll",
    section: "pool",
    tab: "Opposed",
    load: () => import("../features/pool/opposed.js"),
  },
  coop: {
    title: "Co-operative roll",
    section: "pool",
    tab: "Co-op",
    load: () => import("../features/pool/coop.js"),
  },
  task: {
    title: "Task",
    section: "pool",
    tab: "Task",
    load: () => import("../features/pool/task.js"),
  },
  art: {
    title: "2D6 table",
    section: "art",
    tab: "Result table",
    load: () => import("../features/art/action.js"),
  },
  mini: {
    title: "Minimalist 2D6",
    section: "art",
    tab: "Minimalist",
    load: () => import("../features/art/mini.js"),
  },
  table: {
    title: "Characters",
    section: "table",
    load: () => import("../features/saves/characters.js"),
  },
  character: {
    title: "Character",
    section: "table",
    load: () => import("../features/saves/character.js"),
  },
  log: { title: "Log", section: "log", load: () => import("../features/saves/log.js") },
  more: { title: "More", section: "more", load: () => import("../features/guide/more.js") },
  free: { title: "Free dice", section: "more", load: () => import("../features/free/screen.js") },
  batch: {
    title: "Several rolls",
    section: "more",
    load: () => import("../features/post/batch.js"),
  },
  ask: { title: "Asked roll", section: "more", load: () => import("../features/post/ask.js") },
  seal: { title: "Sealed roll", section: "more", load: () => import("../features/post/seal.js") },
  check: { title: "Check links", section: "more", load: () => import("../features/post/check.js") },
  fair: {
    title: "Are these dice fair?",
    section: "more",
    load: () => import("../features/post/fair.js"),
  },
  lab: { title: "Odds lab", section: "more", load: () => import("../features/lab/screen.js") },
  deck: {
    title: "Deck checker",
    section: "more",
    load: () => import("../features/deck/screen.js"),
  },
  field: {
    title: "Depletion field",
    section: "more",
    load: () => import("../features/field/screen.js"),
  },
  rules: { title: "Rules", section: "more", load: () => import("../features/guide/rules.js") },
  about: { title: "About", section: "more", load: () => import("../features/guide/about.js") },
  lost: { title: "Unknown link", section: "", load: () => import("../features/guide/lost.js") },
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

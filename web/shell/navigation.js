// The links that lead to the screens: three things to do, the side tools, and a section's tabs.

import { html, nothing, render } from "lit-html";
import { screens } from "../core/router.js";
import { reloadAfresh } from "../engine/reload.js";
import { icon } from "../ui/icons.js";
import { alert } from "../ui/notices.js";

/** @typedef {{ name: string, label: string, opens: string }} Section */

/** @type {Section[]} */
const MAIN = [
  { name: "roll", label: "Roll dice", opens: "pool" },
  { name: "play", label: "Play together", opens: "play" },
  { name: "design", label: "Design a game", opens: "workshop" },
];
/** @type {Section[]} */
const SIDE = [
  { name: "characters", label: "Characters", opens: "characters" },
  { name: "log", label: "Log", opens: "log" },
  { name: "more", label: "More", opens: "more" },
];

/** @type {Map<string, string>} the tab that each section was last on */
const lastTabs = new Map();

/** @param {string} showing the name of the screen */
export function showNavigation(showing) {
  const { section, tab } = screens()[showing];
  if (tab) lastTabs.set(section, showing);
  /** @param {Section} each */
  const link = ({ name, label, opens }) =>
    html`<a href="#/${lastTabs.get(name) ?? opens}" aria-current=${name === section ? "true" : nothing}>
      ${icon(name)}<span>${label}</span></a>`;
  render(
    html`<div class="dock">${MAIN.map(link)}</div><div class="side-tools">${SIDE.map(link)}</div>`,
    part("sections"),
  );
  render(tabsView(section, showing), part("tabs"));
}

/**
 * A tab written "Game: Kind" stands under its game's name, with the others of that game.
 * @param {string} section
 * @param {string} showing
 */
function tabsView(section, showing) {
  /** @type {Map<string, unknown[]>} */
  const groups = new Map();
  for (const [name, entry] of Object.entries(screens())) {
    if (!entry.tab || entry.section !== section) continue;
    const [label, group = ""] = entry.tab.split(": ").reverse();
    const link = html`<a href="#/${name}" aria-current=${name === showing ? "page" : nothing}>${label}</a>`;
    groups.set(group, [...(groups.get(group) ?? []), link]);
  }
  if ([...groups.values()].flat().length < 2) return nothing;
  return html`<nav class="tabs" aria-label="Screens of this section">${[...groups].map(
    ([group, links]) =>
      group
        ? html`<div class="tab-group" .style=${`--tabs:${links.length}`}><span>${group}</span>${links}</div>`
        : links,
  )}</nav>`;
}

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {HTMLElement} root */
export function showNotLoaded(root) {
  const message = html`<h1>This screen did not load</h1>
    ${alert("Check your connection. Your link is still in the address bar.")}
    <button class="button" @click=${reloadAfresh}>Try again</button>`;
  render(message, root);
}

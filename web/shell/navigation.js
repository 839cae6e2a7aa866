// The two rows of links that lead to the screens.

import { html, nothing, render } from "lit-html";
import { screens } from "../core/router.js";
import { icon } from "../ui/icons.js";
import { alert } from "../ui/notices.js";

/** Each section opens on the screen of the same name. */
const SECTIONS = [
  { name: "pool", label: "D6 pool", rules: "#/rules/pool" },
  { name: "art", label: "2D6", rules: "#/rules/art" },
  { name: "table", label: "Characters" },
  { name: "log", label: "Log" },
  { name: "more", label: "More" },
];

/** @param {string} showing the name of the screen */
export function showNavigation(showing) {
  const section = SECTIONS.find(({ name }) => name === screens()[showing].section);
  const sections = SECTIONS.map(
    (each) => html`<a href="#/${each.name}" aria-current=${each === section ? "true" : nothing}>
      ${icon(each.name)}<span>${each.label}</span></a>`,
  );
  const tabs = Object.entries(screens())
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

/** @param {HTMLElement} root */
export function showNotLoaded(root) {
  const message = html`<h1>This screen did not load</h1>
    ${alert("Check your connection. Your link is still in the address bar.")}
    <button class="button" @click=${() => location.reload()}>Try again</button>`;
  render(message, root);
}

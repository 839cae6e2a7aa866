// The address bar decides the screen: `#v1/<mode>?...` is a link, and `#/<name>` a bare screen.

import { html, render } from "lit-html";
import { SCREENS, screenFor, showNavigation } from "../shell/navigation.js";
import { alert } from "../ui/notices.js";

/** @typedef {{ name: string, link: string, roll?: boolean }} Route `roll`: roll it at once */
/** @typedef {{ show(route: Route): unknown, leave?(): void }} Screen */

/** @type {{ name: string, screen?: Screen } | undefined} */
let current;
let visits = 0;

export function startRouter() {
  addEventListener("hashchange", () => open(location.hash));
  open(location.hash);
}

/**
 * Go to a link.
 * @param {string} link a fragment, with its #
 * @param {{ replace?: boolean, roll?: boolean }} options
 */
export function navigate(link, { replace = false, roll = false } = {}) {
  setAddress(link, { replace });
  return open(link, roll);
}

/**
 * Put a link in the address bar, for a screen that already shows it.
 * @param {string} link
 * @param {{ replace?: boolean }} options
 */
export function setAddress(link, { replace = false } = {}) {
  if (link === location.hash) return;
  clearTimeout(postponed);
  try {
    history[replace ? "replaceState" : "pushState"](null, "", link);
  } catch {
    // Browsers ration changes of address. The newest one is tried again.
    postponed = setTimeout(() => setAddress(link, { replace }), 1000);
  }
}
let postponed = 0;

/** @param {string} link a fragment, with its # */
export function fullUrl(link) {
  return location.origin + location.pathname.replace(/index\.html$/, "") + link;
}

/**
 * @param {string} link
 * @param {boolean} roll
 */
async function open(link, roll = false) {
  clearTimeout(postponed);
  const name = screenFor(link);
  const visit = ++visits;
  if (current?.name !== name || !current.screen) {
    const loaded = await SCREENS[name].load().catch((error) => console.info(error));
    if (visit !== visits) return;
    current?.screen?.leave?.();
    const root = freshRoot(name, current !== undefined);
    current = { name, screen: loaded?.mount(root, { name, link, roll }) };
    if (!loaded) render(notLoaded(), root);
  }
  current.screen?.show({ name, link, roll });
}

/**
 * @param {string} name
 * @param {boolean} moved whether another screen was showing
 */
function freshRoot(name, moved) {
  const root = document.createElement("div");
  root.className = `screen screen-${name}`;
  root.tabIndex = -1;
  document.getElementById("screen")?.replaceChildren(root);
  document.title = `${SCREENS[name].title} · Sixfold`;
  showNavigation(name);
  if (moved) {
    scrollTo(0, 0);
    root.focus({ preventScroll: true });
  }
  return root;
}

function notLoaded() {
  return html`<h1>This screen did not load</h1>
    ${alert("Check your connection. Your link is still in the address bar.")}
    <button class="button" @click=${() => location.reload()}>Try again</button>`;
}

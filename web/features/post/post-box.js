// A link's post, in the style of the user's chat or forum, with the buttons that copy it.

import { html, nothing } from "lit-html";
import { fullUrl } from "../../core/router.js";
import controls from "../../generated/roll.json";
import { recall, remember } from "../../storage/local.js";
import { choices } from "../../ui/controls.js";
import { copyText } from "../../ui/device.js";

/** @typedef {Record<string, { full: string, long: boolean, verdict: string | null }>} Posts */

const STYLES = [
  { value: "plain", label: "Plain text", hint: "Anywhere" },
  { value: "markdown", label: "Markdown", hint: "Discord" },
  { value: "bbcode", label: "BBCode", hint: "Forums" },
];
let style = STYLES.find(({ value }) => value === recall("post-style"))?.value ?? STYLES[0].value;

/**
 * @param {import("./errand.js").Ask} ask
 * @param {string} link
 * @returns {Promise<Posts>}
 */
export const postsFor = (ask, link) => ask("post.compose", { link, site: fullUrl("") });

/** @param {Posts} posts */
export const copyPost = (posts) => copyText(posts[style].full, "Copied. Paste it into your game.");

/** @param {() => void} redraw */
export function styleChoices(redraw) {
  return choices({
    label: "Post as",
    value: style,
    options: STYLES,
    onChange(chosen) {
      style = chosen;
      remember("post-style", chosen);
      redraw();
    },
  });
}

/**
 * @param {Posts} posts
 * @param {() => void} redraw
 * @param {{ label?: string, onCopy?: () => void }} options `label` names the main button, and
 *   `onCopy` runs just before copying
 */
export function postBox(posts, redraw, { label = "Copy post", onCopy } = {}) {
  const { full, long, verdict } = posts[style];
  const copy = () => {
    onCopy?.();
    copyPost(posts);
  };
  const copyVerdict = () => {
    onCopy?.();
    copyText(verdict ?? "", "Verdict copied, without the difficulty or the link.");
  };
  const tooLong = html`<p class="notice">This post is too long for a
    ${controls.limits.chat.toLocaleString("en")}-character chat message.</p>`;
  return html`${styleChoices(redraw)}
    <textarea class="post-text" readonly rows="5" aria-label="The post" .value=${full}></textarea>
    ${long ? tooLong : nothing}
    <div class="actions">
      <button class="button primary" @click=${copy}>${label}</button>
      ${verdict ? html`<button class="button" @click=${copyVerdict}>Copy verdict only</button>` : nothing}
    </div>
    ${verdict ? html`<p class="muted small">The verdict alone hides the difficulty, so it has no link.</p>` : nothing}`;
}

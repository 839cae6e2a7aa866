// A link's post, in the style of the user's chat or forum, with the buttons that copy it.

import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { recall, remember } from "../../core/local.js";
import { fullUrl } from "../../core/router.js";
import { choices, fold } from "../../ui/controls.js";
import { copyText } from "../../ui/device.js";

/** @typedef {Record<string, import("#contract").post.Post>} Posts */

const STYLES = [
  { value: "plain", label: "Plain text", hint: "Anywhere" },
  { value: "markdown", label: "Markdown", hint: "Discord" },
  { value: "bbcode", label: "BBCode", hint: "Forums" },
];
const style = signal(
  (STYLES.find(({ value }) => value === recall("post-style")) ?? STYLES[0]).value,
);

/** The page's address, which goes before the link in a post. */
export const site = fullUrl("");

/**
 * Call this within the tap.
 * @param {Promise<Posts | undefined>} coming undefined copies nothing
 */
export function copyPost(coming) {
  const text = coming.then((posts) => posts?.[style.value].full);
  return copyText(text, "Copied. Paste it into your game.");
}

export function styleChoices() {
  /** @param {string} chosen */
  const onChange = (chosen) => {
    style.value = chosen;
    remember("post-style", chosen);
  };
  return choices({ label: "Post as", value: style.value, options: STYLES, onChange });
}

/**
 * @param {Posts} posts
 * @param {string} label of the main button
 * @param {() => void} [onCopy] runs just before copying
 */
export function postBox(posts, label, onCopy) {
  const { full, warning, verdict } = posts[style.value];
  /** @type {(text: string, done: string) => () => void} */
  const copy = (text, done) => () => {
    onCopy?.();
    copyText(text, done);
  };
  const copyVerdict = copy(verdict ?? "", "Verdict copied, without the difficulty or the link.");
  const text = html`<textarea class="post-text" readonly rows="5" aria-label="The post" .value=${full}></textarea>`;
  return html`${styleChoices()}
    ${warning ? html`<p class="notice">${warning}</p>` : nothing}
    <div class="actions">
      <button class="button primary" data-copies @click=${copy(full, "Copied. Paste it into your game.")}>${label}</button>
      ${verdict ? html`<button class="button" data-copies @click=${copyVerdict}>Copy verdict only</button>` : nothing}
    </div>
    ${fold("See the post", text, { plain: true, remember: "post-text" })}`;
}

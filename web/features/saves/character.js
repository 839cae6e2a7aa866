// One character: being made (`#/character?new=pool`), edited (`?id=...`) or shared (`#v1/character`).

import { html, nothing, render } from "lit-html";
import { problemFrom } from "../../core/problems.js";
import { navigate, setAddress } from "../../core/router.js";
import { call } from "../../engine/engine.js";
import { campaign, campaigns, party } from "../../storage/campaigns.js";
import { Draft } from "../../storage/drafts.js";
import { same } from "../../storage/records.js";
import { toastSaved } from "../../storage/safety.js";
import { find, newId, onChange, put, ready } from "../../storage/store.js";
import { picker } from "../../ui/controls.js";
import { alert } from "../../ui/notices.js";
import { shareBar } from "../../ui/share.js";
import { againstFields, characterCard, GAME_NAMES } from "./card.js";
import { saveDraft, sheetEditor } from "./editor.js";
import { removeWithUndo } from "./removing.js";

/** @typedef {import("../../storage/records.js").Sheet} Sheet */
/** @typedef {import("../../core/problems.js").Problem} Problem */
/** @typedef {(redraw: () => void) => () => unknown} Page starts a page, and gives its view */

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {() => unknown} */
  let view = () => nothing;
  const redraw = () => void render(html`<div class="narrow stack">${view()}</div>`, root);
  const stop = onChange(redraw);
  return {
    /** @param {import("../../core/router.js").Route} route */
    async show({ link }) {
      const isShared = /^#v1\//i.test(link);
      if (!isShared) await ready;
      view = (isShared ? shared(link) : editing(new URLSearchParams(link.split("?")[1])))(redraw);
      redraw();
    },
    leave: stop,
  };
}

const back = html`<a class="button" href="#/table">All characters</a>`;

/** @type {(link: string) => Page} */
const shared = (link) => (redraw) => {
  /** @type {{ character: Sheet, link: string, summary: string } | undefined} */
  let found;
  let problem = "";
  const address = location.hash;
  call("roll.resolve", { link })
    .then((result) => {
      found = result;
      if (location.hash === address) setAddress(result.link, { replace: true });
    })
    .catch(async (error) => {
      problem = (await problemFrom(error)).message;
    })
    .then(redraw);
  return () => {
    const title = html`<h1>A shared character</h1>`;
    if (problem) return [title, alert(problem), back];
    if (!found) return [title, html`<p class="muted">Reading the link…</p>`];
    const sheet = found.character;
    const isKept = party().some((mine) => same(mine, { ...mine, ...sheet }));
    const keep = async () => {
      if (isKept) return;
      const saved = await put("characters", { ...sheet, id: newId(), campaign: campaign().id });
      toastSaved(saved, `${sheet.name} is saved.`);
    };
    return html`${title}${againstFields([sheet])}${characterCard(sheet, { full: true })}
      <div class="actions"><button class="button primary" aria-disabled=${isKept} @click=${keep}>
        ${isKept ? "Saved in" : "Save to"} ${campaign().name}</button>${back}</div>
      ${shareBar(found.link, found.summary)}`;
  };
};

/** @type {(query: URLSearchParams) => Page} */
const editing = (query) => (redraw) => {
  const id = query.get("id") ?? "";
  const game = find("characters", id)?.game ?? query.get("new") ?? "pool";
  const draft = new Draft(game, id);
  if (!Object.hasOwn(GAME_NAMES, game) || (id && !draft.saved && !draft.isEdited)) {
    const why = "That character is not saved in this browser. To share one, use its Copy link.";
    return () => [html`<h1>No such character</h1>`, alert(why), back];
  }
  /** @type {Problem | undefined} */
  let problem;
  let saving = false;
  /** @type {unknown} */
  let sharing = nothing;
  const share = async () => {
    const { sheet } = draft;
    const shown = await call("saves.link", { sheet }).then(
      (link) => shareBar(link, sheet.name),
      ({ field, message }) =>
        field === "link" ? html`<p class="notice">Too long to share. ${message}</p>` : nothing,
    );
    if (same(sheet, draft.sheet)) sharing = shown;
    redraw();
  };
  /** @param {Partial<import("../../storage/records.js").Character>} patch */
  const change = (patch) => {
    draft.change(patch);
    redraw();
    share();
  };
  const save = async () => {
    if (saving) return;
    saving = true;
    redraw();
    const address = location.hash;
    try {
      await saveDraft(draft);
      if (location.hash === address) navigate("#/table", { replace: !id });
    } catch (error) {
      problem = await problemFrom(error);
    }
    saving = false;
    redraw();
  };
  const discard = () => {
    draft.discard();
    navigate("#/table");
  };
  const remove = () => {
    if (draft.saved) removeWithUndo("characters", draft.saved);
    discard();
  };
  const campaignField = () =>
    picker({
      label: "Campaign",
      value: draft.sheet.campaign ?? campaign().id,
      options: campaigns().map(({ id, name }) => ({ value: id, label: name })),
      onChange: (campaign) => change({ campaign }),
    });
  share();
  return () => html`<div class="character-head"><h1>${id ? "Edit" : "New"} character</h1>
      <span class="badge">${GAME_NAMES[draft.sheet.game]}</span></div>
    <div class="card stack character">
      ${sheetEditor(draft.sheet, change, problem?.field)}
      ${campaigns().length > 1 ? campaignField() : nothing}
    </div>
    ${alert(problem?.message)}
    <div class="actions">
      <button class="button primary" aria-busy=${saving} @click=${save}>Save character</button>
      <button class="button" @click=${discard}>${draft.isEdited ? "Discard changes" : "Cancel"}</button>
      ${draft.saved ? html`<button class="button" @click=${remove}>Delete</button>` : nothing}
    </div>
    ${sharing}`;
};

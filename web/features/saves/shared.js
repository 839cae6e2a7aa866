// A character or a campaign from somebody's link. Opening one saves nothing until that is asked for.

import { html, nothing } from "lit-html";
import { LinkSession } from "../../core/link-session.js";
import { draw } from "../../core/view.js";
import { capitalised } from "../../core/words.js";
import { campaign, campaignOf, campaigns, party, play } from "../../storage/campaigns.js";
import { toastSaved } from "../../storage/safety.js";
import { list, newId, onChange, ready, storageFault, write } from "../../storage/store.js";
import { alert, toast } from "../../ui/notices.js";
import { shareButton } from "../../ui/share.js";
import { againstFields, characterCard, differencesView } from "./card.js";

/** @import { saves } from "#contract" */
/** @import { Change } from "../../storage/database.js" */
/** @import { Kind } from "../../storage/records.js" */

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {LinkSession<saves.Offer>} */
  const session = new LinkSession("character", async (link, ask) => {
    await ready;
    const saved = [...new Set([...party(), ...list("characters")])];
    const characters = saved.map((one) => ({ ...one, campaign: campaignOf(one).id }));
    return ask("saves.offer", { link, campaigns: [campaign(), ...campaigns()], characters });
  });
  const stops = [
    draw(root, () => html`<div class="narrow stack">${view(session)}</div>`),
    onChange((kinds) => kinds.some((kind) => kind !== "log") && session.change({})),
    () => session.leave(),
  ];
  return {
    /** @param {import("../../core/router.js").Route} route */
    show: ({ link }) => session.show(link),
    leave() {
      for (const stop of stops) stop();
    },
  };
}

/**
 * Save what a link holds, with a way back.
 * @param {saves.Offer} offer
 * @param {boolean} isUpdate whether it goes in the place of what has the same name here
 */
async function take(offer, isUpdate) {
  /** @type {Change[][]} */
  const [changes, undoing] = [[], []];
  /** @type {(kind: Kind, mine: {id: string} | null, theirs: object, place?: object) => any} */
  const taking = (kind, mine, theirs, place) => {
    const record = { id: newId(), ...place, ...(isUpdate && mine), ...theirs };
    /** @type {unknown} */
    let before;
    /** @param {object | undefined} old */
    const change = (old) => {
      before = old;
      return { ...record, ...old, ...theirs };
    };
    changes.push({ kind, id: record.id, change });
    undoing.push({ kind, id: record.id, change: () => before });
    return record;
  };
  const home = offer.campaign
    ? taking("campaigns", offer.campaign.mine, offer.campaign.theirs)
    : campaign();
  const names = offer.characters.map(
    ({ mine, sheet }) => taking("characters", mine, sheet, { campaign: home.id }).name,
  );
  const name = offer.campaign ? home.name : names[0];
  const isSaved = await write(changes);
  play(home);
  if (!isSaved || !isUpdate) return toastSaved(isSaved, `${name} is saved.`);
  toast(`${name} is updated.`, { action: { label: "Undo", run: () => write(undoing) } });
}

/** @param {LinkSession<saves.Offer>} session */
function view({ view: offer, problems, link, busy }) {
  const back = html`<a class="button" href="#/characters">All characters</a>`;
  const title = html`<h1>A shared ${/^#v1\/campaign/i.test(link) ? "campaign" : "character"}</h1>`;
  if (problems.length) return [title, alert(...problems.map(({ message }) => message)), back];
  if (!offer) return [title, html`<p class="muted" role="status">Reading the link…</p>`];
  const parts = [...(offer.campaign ? [offer.campaign] : []), ...offer.characters];
  const { mine } = parts[0];
  const isKept = parts.every((part) => part.mine && !part.differences.length);
  const theirs = offer.characters[0]?.mine;
  const isElsewhere = !offer.campaign && theirs && theirs.campaign !== campaign().id;
  const where = theirs && !offer.campaign ? ` in ${campaignOf(theirs).name}` : "";
  /** @type {(words: string, isUpdate: boolean, look?: string) => unknown} */
  const button = (words, isUpdate, look = "") => html`<button class="button ${look}"
    @click=${() => busy || take(offer, isUpdate)}>${words}</button>`;
  const save = offer.campaign ? "Save this campaign" : `Save to ${campaign().name}`;
  const kept = html`<button class="button" aria-disabled="true">
    ${storageFault() ? "Kept until this tab closes" : `Saved${where}`}</button>`;
  const actions = !mine
    ? button(save, false, "primary")
    : isKept
      ? [kept, isElsewhere ? button(save, false) : nothing]
      : [
          button(`Update ${mine.name}${isElsewhere ? where : ""}`, true, "primary"),
          button(isElsewhere ? save : "Keep both", false),
        ];
  const cards = offer.characters.map(({ sheet, differences }) =>
    characterCard(sheet, { full: true, more: differencesView(differences, "In the link") }),
  );
  return html`${title}${offer.campaign ? rulesView(offer.campaign, offer.lines) : nothing}
    ${offer.campaign ? nothing : [againstFields(offer.characters.map(({ sheet }) => sheet)), cards]}
    <div class="actions">${actions}${back}</div>
    ${offer.campaign ? [againstFields(offer.characters.map(({ sheet }) => sheet)), cards] : nothing}
    ${shareButton({ link, text: offer.summary })}`;
}

/** @type {(offer: saves.CampaignOffer, lines: string[]) => unknown} */
function rulesView({ theirs, differences }, lines) {
  return html`<section class="card stack"><h2>${theirs.name}</h2>
    <p class="muted">${lines.length ? "House rules:" : "No house rules."}</p>
    ${lines.map((line) => html`<p>${capitalised(line)}.</p>`)}
    ${differencesView(differences, "In the link")}</section>`;
}

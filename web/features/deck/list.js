// Bringing a list: the box, a file, and where rarities come from.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { call } from "../../engine/engine.js";
import { fold, textOf } from "../../ui/controls.js";
import { alert, toast } from "../../ui/notices.js";
import { load, save } from "./storage.js";

/** @import { Session } from "./session.js" */

export const BOX = "deck-box";
const LONG_PASTE = 100_000;

const FORMATS =
  "Reads Arena, MTGO, Moxfield, Archidekt, TappedOut, Deckstats, XMage, Forge and Cockatrice " +
  "lists, spreadsheets, and lists typed by hand.";

/** A spreadsheet, since its rarity column gives a verdict with no lookup. */
const EXAMPLE = `Count,Name,Rarity
4,Monastery Swiftspear,uncommon
4,Goblin Guide,rare
4,Eidolon of the Great Revel,rare
4,Young Pyromancer,uncommon
3,"Ragavan, Nimble Pilferer",mythic
4,Lightning Bolt,common
4,Lava Spike,common
4,Rift Bolt,common
4,Light Up the Stage,uncommon
3,Searing Blaze,common
2,"Chandra, Torch of Defiance",mythic
20,Mountain,common
`;

/** @param {Session} session */
export function listView(session) {
  const { text, problem, lookup } = session;
  const { text: previous, packed } = load("previous");
  const about = (/** @type {string[]} */ ...fields) => fields.includes(problem?.field ?? "");
  const toggle = (/** @type {Event} */ event) => {
    lookup.automatic = /** @type {HTMLInputElement} */ (event.target).checked;
  };
  return html`${about("limits", "seed", "rarities") ? nothing : alert(problem?.message)}
    <div class="field"><label class="label" for=${BOX}>Deck list</label>
      <textarea id=${BOX} rows="8" spellcheck="false" autocapitalize="words" autocomplete="off" autocorrect="off"
        placeholder=${"Paste a list, or drop its file here.\n\n4 Lightning Bolt\n2 Goblin Guide"}
        .value=${live(text)} @input=${(/** @type {Event} */ event) => session.type(textOf(event))}
        @paste=${(/** @type {ClipboardEvent} */ event) => pasted(event, session)}></textarea></div>
    ${session.unsaved ? html`<p class="notice" role="status">This browser’s storage is full or blocked, so your list and choices will not outlast this tab.</p>` : nothing}
    <div class="actions">
      ${fileButton("Pick a file", (file) => openDeck(file, session), text ? "" : "primary")}
      <button class="button" @click=${() => (text ? session.replace("") : bring(EXAMPLE, session))}>${text ? "Clear" : "Try an example"}</button>
      ${typeof previous === "string" && previous !== text ? html`<button class="button" @click=${() => session.replace(previous, packed)}>Previous list</button>` : nothing}
    </div>
    <label class="deck-switch"><input type="checkbox" .checked=${live(lookup.automatic)} @change=${toggle}>
      <span>Look up rarities <span class="small muted">This sends the card names to Scryfall.</span></span></label>
    ${ownRarities(session, about("rarities") ? problem?.message : "")}
    ${session.result ? nothing : html`<p class="small muted">${FORMATS}</p>`}`;
}

/**
 * @param {Session} session
 * @param {string | undefined} fault
 */
function ownRarities(session, fault) {
  const [rows, choices] = [load("table"), load("chosen")].map((each) => Object.keys(each).length);
  /** @param {"table" | "chosen"} slot @param {Record<string, string>} rarities */
  const set = (slot, rarities) => {
    if (!save(slot, rarities)) session.unsaved = true;
    session.check();
  };
  /** @param {"table" | "chosen"} slot */
  const forget = (slot) => {
    const before = load(slot);
    set(slot, {});
    toast("Forgotten", { action: { label: "Undo", run: () => set(slot, before) } });
  };
  /** @param {File} file */
  const open = (file) =>
    read(file, "rarities", "deck.table").then(
      (table) => set("table", table),
      (error) => session.fail(error),
    );
  const body = html`<p class="small">A table is a CSV with the columns <code>name,rarity</code>. It outranks
      Scryfall, and a rarity that you tap outranks both.${session.visit ? " Neither applies to a shared deck until you edit it." : ""}</p>
    ${alert(fault)}
    <div class="actions">${fileButton("Load a table", open)}
      ${rows ? html`<button class="button" @click=${() => forget("table")}>Forget the table (${rows})</button>` : nothing}
      ${choices ? html`<button class="button" @click=${() => forget("chosen")}>Forget my taps (${choices})</button>` : nothing}
    </div>`;
  return fold("Your own rarities", body, { badge: rows + choices });
}

/**
 * @param {string} label
 * @param {(file: File) => unknown} onFile
 */
function fileButton(label, onFile, look = "") {
  /** @param {Event} event */
  const picked = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = "";
  };
  return html`<label class="button deck-file ${look}">${label}<input type="file" @change=${picked}></label>`;
}

/**
 * A paste over the whole box is a new list.
 * @param {ClipboardEvent} event
 * @param {Session} session
 */
function pasted(event, session) {
  const box = /** @type {HTMLTextAreaElement} */ (event.target);
  const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
  if (!text.trim().includes("\n") || box.selectionEnd - box.selectionStart < box.value.length)
    return;
  event.preventDefault();
  // A long one is measured first, since a browser is slow to lay out what may then be refused.
  if (text.length > LONG_PASTE) openDeck(new Blob([text]), session);
  else bring(text, session);
}

/**
 * Check a new list, and bring its verdict into view.
 * @param {string} text
 * @param {Session} session
 */
function bring(text, session) {
  backToTop();
  session.replace(text);
}

/** This also puts a phone's keyboard away. */
export function backToTop() {
  document.querySelector("h1")?.focus();
  scrollTo(0, 0);
}

/**
 * @param {Blob} file
 * @param {Session} session
 */
function openDeck(file, session) {
  return read(file, "deck", "deck.decode").then(
    (text) => bring(text, session),
    (error) => session.fail(error),
  );
}

/**
 * @param {Blob} file
 * @param {string} field
 * @param {string} op what reads its bytes
 */
async function read(file, field, op) {
  await call("deck.admit", { size: file.size, field });
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () =>
      reject({ field, code: "unreadable", message: "The file cannot be read." });
    reader.readAsDataURL(file);
  });
  return call(op, { data: url.split(";base64,")[1] ?? "" });
}

/**
 * A file dropped anywhere on the screen is a deck.
 * @param {HTMLElement} root
 * @param {Session} session
 */
export function acceptDrops(root, session) {
  root.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("deck-dropping");
  });
  root.addEventListener("dragleave", () => root.classList.remove("deck-dropping"));
  root.addEventListener("drop", (event) => {
    root.classList.remove("deck-dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openDeck(file, session);
  });
}

// The game in the workshop. Its file is the whole state, and is saved from the first change on.

import { recallInTab, rememberInTab } from "../../core/local.js";
import { Request } from "../../core/request.js";
import { observed } from "../../core/view.js";
import { find, newId, put, update } from "../../storage/store.js";

/** @import { games } from "#contract" */
/** @import { Saved } from "./shared.js" */

const KEPT_AS = "draft:game";
const UNTITLED = "Untitled game";
/** The slower counts, and saving, wait for the edits to pause this long. */
const PAUSE_MS = 250;

class Draft {
  /** @type {string | null} null until there is something to work on */
  text = null;
  /** The file that it started from. */
  original = "";
  /** @type {string | null} its record, once it has been changed */
  id = null;
  /** @type {string | null} the text that the record was last given */
  savedText = null;
  /** Whether that text has reached storage, so that a missing record must have been deleted. */
  wasStored = false;
  /** @type {string[]} the texts that Undo goes back to */
  earlier = [];
  /** @type {Record<string, string | number>} the inputs that it is being tried with */
  trial = {};
  across = "";
  /** @type {games.Draft | null} */
  view = null;
  /** @type {games.Form | null} the latest that could be read, which stays while the file cannot */
  form = null;
  /** @type {games.Sweep | null} */
  sweep = null;
  /** @type {string[]} */
  remarks = [];
  editing = new Request();
  reading = new Request();
  studying = new Request();
  /** @type {games.Edit[]} */
  #edits = [];
  /** What the latest change was, so that a drag or a run of typing is one step to undo. */
  #doing = "";
  #pause = 0;
  /** @type {Promise<unknown>} */
  #edited = Promise.resolve();
  /** @type {Promise<unknown>} */
  #wasRead = Promise.resolve();

  constructor() {
    const kept = recallInTab(KEPT_AS);
    if (typeof kept?.text === "string") {
      const { text, original = text, id = null, savedText = null, wasStored = false } = kept;
      Object.assign(this, { text, original, id, savedText, wasStored });
    }
    observed(this);
  }

  /** Whether the view is behind the changes made. */
  get busy() {
    return this.editing.busy || this.reading.busy;
  }

  get isChanged() {
    return this.id !== null || this.text !== this.original;
  }

  get isDeleted() {
    return this.wasStored && this.id !== null && !find("games", this.id);
  }

  /** @param {string | null} text a file to start from; null puts the draft away */
  start(
    text,
    { original = text ?? "", id = /** @type {string | null} */ (null), wasStored = false } = {},
  ) {
    this.save();
    for (const request of [this.editing, this.reading, this.studying]) request.stop();
    this.#edits = [];
    this.#doing = "";
    Object.assign(this, {
      text,
      original,
      id,
      savedText: id && text,
      wasStored,
      earlier: [],
      trial: {},
      across: "",
    });
    Object.assign(this, { view: null, form: null, sweep: null, remarks: [] });
    this.#remember();
    this.read();
  }

  /** @param {Saved} saved */
  open({ id, text, original = text }) {
    if (id !== this.id || text !== this.savedText)
      this.start(text, { original, id, wasStored: true });
  }

  /** @param {string} text as it was typed in the file */
  type(text) {
    this.editing.stop();
    this.#edits = [];
    this.#become(text, "typing");
  }

  /** @param {games.Edit} edit from a control. Edits keep their order, however fast they come. */
  edit(edit) {
    this.#edits.push(edit);
    if (this.editing.busy) return;
    this.#edited = this.editing.run(async (ask) => {
      while (this.#edits.length) {
        const edits = this.#edits.splice(0);
        const { kind, section, position, key, value } = edits[0];
        const doing = value === undefined ? "" : `${kind} ${section} ${position} ${key}`;
        this.#become(await ask("games.edit", { text: this.text ?? "", edits }), doing);
      }
    });
  }

  /** The game's link, once every change so far is in it and saved. Null while it has a mistake. */
  async link() {
    while (this.busy) await Promise.all([this.#edited, this.#wasRead]);
    await this.save();
    return this.view?.link ?? null;
  }

  /** Put it away, with the changes that Python is still working on. */
  async close() {
    if (this.view) await this.link();
    this.start(null);
  }

  undo() {
    const text = this.earlier.at(-1);
    if (text === undefined) return;
    const earlier = this.earlier.slice(0, -1);
    this.type(text);
    this.earlier = earlier;
    this.#doing = "";
  }

  /** @param {Record<string, string | number>} inputs */
  tryWith(inputs) {
    this.trial = { ...this.trial, ...inputs };
    this.read();
  }

  /** @param {string} across the name of an input */
  sweepAcross(across) {
    this.across = across;
    this.#study();
  }

  read() {
    const { text, original, trial } = this;
    clearTimeout(this.#pause);
    this.studying.stop();
    if (text === null) return;
    this.#wasRead = this.reading.run(async (ask) => {
      this.view = await ask("games.draft", { text, original, trial });
      this.form = this.view.form ?? this.form;
      this.#pause = setTimeout(() => {
        this.save();
        this.#study();
      }, PAUSE_MS);
    });
  }

  /**
   * A record that another tab has changed meanwhile is left alone, and this becomes a copy. One that
   * it has deleted comes back only with a change.
   */
  async save() {
    const { text, original, savedText, view } = this;
    if (text === null || !this.isChanged) return;
    const id = this.id ?? newId();
    const name = this.form?.name.trim().slice(0, 100) || UNTITLED;
    const link = (!this.reading.busy && view?.link) || undefined;
    const wasStored = this.wasStored && text === savedText;
    Object.assign(this, { id, savedText: text, wasStored });
    this.#remember();
    let isTaken = false;
    let isStored = await update("games", id, (/** @type {Saved | undefined} */ old) => {
      if (!old && wasStored) return undefined;
      isTaken = Boolean(old && old.text !== savedText && old.text !== text);
      if (isTaken || (old?.text === text && (old.received || !link))) return old;
      return {
        id,
        name: name === UNTITLED && old ? old.name : name,
        text,
        original,
        link: link ?? old?.link,
      };
    });
    const keptAs = isTaken ? newId() : id;
    if (isTaken) {
      if (this.id === id) Object.assign(this, { id: keptAs, wasStored: false });
      this.#remember();
      isStored = await put("games", { id: keptAs, name, text, original, link });
    }
    if (this.id !== keptAs || this.savedText !== text) return;
    this.wasStored = isStored;
    this.#remember();
  }

  /** @type {(text: string, doing: string) => void} */
  #become(text, doing) {
    if (text === this.text) return;
    if (!doing || doing !== this.#doing) this.earlier = [...this.earlier, this.text ?? ""];
    this.#doing = doing;
    this.text = text;
    this.#remember();
    this.read();
  }

  #study() {
    const { text, original, trial, across } = this;
    if (text === null || !this.view?.chances) return;
    this.studying.run(async (ask) => {
      this.sweep = await ask("games.sweep", { text, original, trial, across });
      this.remarks = await ask("games.review", { text });
    });
  }

  #remember() {
    const { text, original, id, savedText, wasStored } = this;
    const kept = { text, original, id, savedText, wasStored };
    rememberInTab(KEPT_AS, text === null ? undefined : kept);
  }
}

export const draft = new Draft();

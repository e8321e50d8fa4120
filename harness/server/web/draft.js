// Saves the editor's text. Until the server has it, the browser keeps a copy.

import { announce, api, byId, LAB, messageOf } from "./api.js";
import { button, fill, html } from "./dom.js";
import { leaving, saveOrSetAside } from "./sign-out.js";
import { showStanding } from "./standing.js";
import { memory } from "./storage.js";

/** @import { Files } from "./files.js" */
/** @import { Standing } from "./standing.js" */
/** @typedef {{ revision: number, text: string, author: string, standing: Standing }} Saved */

const SAVE_AFTER_MILLIS = 800;
const RETRY_MILLIS = 5000;
const LOOK_EVERY_MILLIS = 8000;

/**
 * One of two texts, with the lines marked that the other lacks.
 * @param {string} title
 * @param {string} text
 * @param {string} other
 * @param {HTMLElement} choice
 */
function clashSide(title, text, other, choice) {
  const shared = new Set(other.split("\n"));
  const lines = text
    .split("\n")
    .map((line) => (shared.has(line) ? `${line}\n` : html("mark", {}, `${line}\n`)));
  return html(
    "div",
    {},
    html("pre", { tabindex: 0, role: "group", "aria-label": title }, ...lines),
    choice,
  );
}

export class Draft {
  #copies = memory("localStorage");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** Requests go one at a time, so that each knows the revision that the last one made. */
  #turn = Promise.resolve();
  #hasClash = false;
  #isForgotten = false;

  /**
   * @param {Files} editor
   * @param {Saved} saved What the editor's text is an edit of.
   * @param {string} owner
   * @param {() => void} onOthersEdit
   */
  constructor(editor, saved, owner, onOthersEdit) {
    showStanding(saved.standing);
    this.onOthersEdit = onOthersEdit;
    this.editor = editor;
    this.saved = saved;
    this.prefix = `draft-${owner}-`;
    // Each tab has a copy of its own.
    this.key = `${this.prefix}${Math.random()}`;
    this.#recover();
    if (this.isEdited()) this.noteEdit();
    setInterval(() => document.hidden || this.look(), LOOK_EVERY_MILLIS);
    addEventListener("beforeunload", (event) => this.isEdited() && event.preventDefault());
    leaving.save = () => this.#saveNow();
    leaving.forget = () => {
      this.#isForgotten = true;
    };
  }

  isEdited() {
    return !this.#isForgotten && this.editor.text() !== this.saved.text;
  }

  look() {
    this.#inTurn(() => this.#look());
  }

  noteEdit() {
    this.#keepCopy();
    if (this.#hasClash) return;
    byId("saving").textContent = "Saving…";
    this.#saveIn(SAVE_AFTER_MILLIS);
  }

  #keepCopy() {
    const copy = { lab: LAB, revision: this.saved.revision, text: this.editor.text() };
    if (this.isEdited()) this.#copies.set(this.key, copy);
    else this.#copies.remove(this.key);
  }

  /** Takes up what an earlier visit could not save. Any more such texts are set aside. */
  #recover() {
    for (const key of this.#copies.keys().filter((it) => it.startsWith(this.prefix))) {
      const { revision, text } = this.#copies.get(key);
      if (text === this.saved.text) {
        this.#copies.remove(key);
      } else if (this.isEdited()) {
        this.#inTurn(() =>
          api("POST", `${LAB}/draft/set-aside`, { text }).then(() => this.#copies.remove(key)),
        );
      } else {
        this.editor.setText(text);
        this.saved = { ...this.saved, revision };
        this.#keepCopy();
        this.#copies.remove(key);
        announce("Your unsaved text from last time is back.");
      }
    }
  }

  /** Unlike a save in the background, this tells its caller of a failure. */
  #saveNow() {
    const saving = this.#turn.then(async () => {
      await this.#save(false);
      if (!this.isEdited()) return;
      await saveOrSetAside({ text: this.editor.text(), revision: this.saved.revision });
    });
    this.#turn = saving.catch(() => {});
    return saving;
  }

  /** @param {number} millis */
  #saveIn(millis) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#inTurn(() => this.#save(false)), millis);
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#turn = this.#turn.then(work).catch((error) => {
      const state = this.isEdited() ? "Not saved yet, but kept in this browser." : "Saved.";
      byId("saving").textContent = `${state} ${messageOf(error)}`;
      if (this.isEdited()) this.#saveIn(RETRY_MILLIS);
    });
  }

  /** @param {boolean} overrule */
  async #save(overrule) {
    if (this.#hasClash && !overrule) return;
    if (!this.isEdited() && !overrule) return this.#settle(this.saved);
    const body = { text: this.editor.text(), revision: this.saved.revision, overrule };
    const { saved, draft } = await api("PUT", `${LAB}/draft`, body);
    showStanding(draft.standing);
    if (saved) this.#settle(draft);
    else this.#showClash(draft);
  }

  /** @param {Saved} saved */
  #settle(saved) {
    this.saved = saved;
    this.#hasClash = false;
    byId("clash").hidden = true;
    if (this.isEdited()) return this.noteEdit();
    this.#keepCopy();
    byId("saving").textContent = "Saved";
  }

  /** Follows a teammate's edits while one makes none. */
  async #look() {
    if (this.isEdited()) return;
    const draft = await api("GET", `${LAB}/draft`);
    showStanding(draft.standing);
    if (this.isEdited()) return;
    if (draft.revision !== this.saved.revision) {
      this.editor.setText(draft.text);
      this.onOthersEdit();
      announce(`${draft.author} has changed the draft.`);
    }
    this.#settle(draft);
  }

  /** @param {Saved} theirs */
  #showClash(theirs) {
    const takeTheirs = async () => {
      const text = this.editor.text();
      await api("POST", `${LAB}/draft/set-aside`, { text });
      if (this.editor.text() !== text) return takeTheirs();
      this.editor.setText(theirs.text);
      this.onOthersEdit();
      this.#settle(theirs);
    };
    const words = `${theirs.author} saved another text while you wrote. Choose one; the other is kept under Versions.`;
    const mine = this.editor.text();
    const choices = [
      clashSide(
        "Yours",
        mine,
        theirs.text,
        button("button", () => this.#inTurn(() => this.#save(true)), "Keep mine"),
      ),
      clashSide(
        "Theirs",
        theirs.text,
        mine,
        button("button", () => this.#inTurn(takeTheirs), "Take theirs"),
      ),
    ];
    fill(byId("clash"), html("p", {}, words), html("div", "both", ...choices)).hidden = false;
    for (const text of byId("clash").querySelectorAll("pre"))
      text.scrollTop = (text.querySelector("mark")?.offsetTop ?? 0) - 20;
    byId("saving").textContent = "Not saved yet, but kept in this browser.";
    this.#hasClash = true;
  }
}

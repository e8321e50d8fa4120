// The files of a bot, each in an editor of its own. Everywhere else they are one text.

import { announce, api, byId, LAB, messageOf } from "./api.js";
import { button, fill, html } from "./dom.js";

/** @import { Editor, editorMaker } from "./editor.js" */
/** @typedef {{ path: string, box: HTMLElement, editor: Editor }} OpenFile */

export class Files {
  /** @type {OpenFile[]} The main file is first. */
  #open = [];
  #shown = 0;

  /**
   * @param {HTMLElement} place
   * @param {Awaited<ReturnType<typeof editorMaker>>} makeEditor
   * @param {() => void} onEdit
   * @param {() => void} onShow Called when a file's tab is chosen.
   */
  constructor(place, makeEditor, onEdit, onShow) {
    const { file = "", mark = "", language } = place.dataset;
    const text = place.querySelector("textarea")?.value ?? "";
    this.mainFile = file;
    this.mark = mark;
    this.onEdit = onEdit;
    this.onShow = onShow;
    /** @type {(path: string, text: string, isMain: boolean) => OpenFile} */
    this.add = (path, own, isMain) => {
      const box = html("div", "file");
      place.append(box);
      return {
        path,
        box,
        editor: makeEditor(box, own, isMain ? `Your ${language} code` : path, () =>
          this.#noteEdit(),
        ),
      };
    };
    fill(place);
    this.setText(text);
  }

  text() {
    return this.#open
      .map(({ path, editor }, at) => (at > 0 ? `${this.mark}${path}\n` : "") + editor.text())
      .join("");
  }

  /** @param {string} whole It counts as no edit. */
  setText(whole) {
    const [main, ...others] = whole.split(this.mark);
    const [old, shown] = [[...this.#open], this.#open[this.#shown]];
    const parts = others.map((part) => [
      part.split("\n", 1)[0],
      part.split("\n").slice(1).join("\n"),
    ]);
    this.#open = [[this.mainFile, main], ...parts].map(([path, text], at) => {
      const [kept] = old.splice(
        old
          .map((own) => own.path)
          .concat(path)
          .indexOf(path),
        1,
      );
      kept?.editor.setText(text);
      return kept ?? this.add(path, text, at === 0);
    });
    for (const gone of old) gone.box.remove();
    this.#show(Math.max(this.#open.indexOf(shown), 0));
  }

  /** @param {string} text */
  writeMain(text) {
    this.#choose(0);
    this.#open[0].editor.write(text);
  }

  /**
   * Marks the line of an error, and gives what goes there.
   * @param {string | null} [path]
   * @param {number | null} [line]
   */
  markLine(path, line) {
    // If another file has the main file's name, errors call the main one something else.
    const at =
      path && line
        ? Math.max(
            this.#open.findLastIndex((own) => own.path === path),
            0,
          )
        : -1;
    for (const [index, { editor }] of this.#open.entries())
      editor.mark(index === at ? (line ?? null) : null);
    if (at < 0 || !line) return null;
    this.#show(at);
    return () => {
      this.#choose(Math.min(at, this.#open.length - 1));
      this.#open[this.#shown].editor.goTo(line);
    };
  }

  #noteEdit() {
    // A pasted text may hold several files. An editor cannot be changed while it reports an edit.
    if (this.#open.some((own) => own.editor.text().includes(this.mark)))
      queueMicrotask(() => this.setText(this.text()));
    this.onEdit();
  }

  /** @param {number} index */
  #choose(index) {
    this.onShow();
    this.#show(index);
  }

  /** @param {number} index */
  #show(index) {
    const bar = byId("files");
    const hadFocus = bar.contains(document.activeElement);
    this.#shown = index;
    const tabs = this.#open.map(({ path, box }, at) => {
      box.hidden = at !== index;
      return button(
        { "aria-pressed": `${at === index}` },
        () => this.#choose(at),
        html("bdi", {}, path),
      );
    });
    const { path } = this.#open[index];
    fill(
      bar,
      ...tabs,
      button("link", () => this.#create(), "New file"),
      index > 0 &&
        button({ class: "link", "aria-label": `Rename ${path}` }, () => this.#rename(), "Rename"),
      index > 0 &&
        button(
          { class: "link", "aria-label": `Remove ${path}` },
          () => this.#remove().catch((error) => announce(messageOf(error))),
          "Remove",
        ),
    );
    if (hadFocus) tabs[index].focus();
  }

  /** @param {string} old */
  #askForName(old) {
    const ending = this.mainFile.slice(this.mainFile.lastIndexOf("."));
    const given = prompt(
      `The file's name, such as ${/^[A-Z]/.test(this.mainFile) ? "Paths" : "paths"}${ending}`,
      old,
    )?.trim();
    if (!given || given === old) return null;
    const stem = given.endsWith(ending) ? given.slice(0, -ending.length) : given;
    if (!/^[\p{L}_][\p{L}\d_]{0,39}(\/[\p{L}_][\p{L}\d_]{0,39})?$/u.test(stem)) {
      announce(
        "A file's name may have up to 40 letters, digits and _, and must not start with a digit. Otherwise it cannot be imported.",
      );
    } else if (this.#open.some((own) => own.path === stem + ending)) {
      announce(`You have a file ${stem + ending} already.`);
    } else return stem + ending;
    return null;
  }

  #create() {
    const path = this.#askForName("");
    if (!path) return;
    this.#choose(this.#open.push(this.add(path, "", false)) - 1);
    this.#open[this.#shown].editor.goTo(1);
    this.onEdit();
  }

  #rename() {
    const old = this.#open[this.#shown];
    const path = this.#askForName(old.path);
    if (!path) return;
    old.box.remove();
    this.#open[this.#shown] = this.add(path, old.editor.text(), false);
    this.#choose(this.#shown);
    this.onEdit();
  }

  async #remove() {
    const file = this.#open[this.#shown];
    if (!confirm(`Remove ${file.path}? The draft as it is now is kept under Versions.`)) return;
    await api("POST", `${LAB}/draft/set-aside`, { text: this.text() });
    file.box.remove();
    this.#open = this.#open.filter((own) => own !== file);
    this.#choose(0);
    this.onEdit();
  }
}

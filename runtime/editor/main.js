// CodeMirror, set up for Python or Java, behind the workbench's own small interface.

import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completeAnyWord,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { diff } from "@codemirror/merge";
import { StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { Editor } from "../../harness/server/web/editor.js" */
/** @typedef {{ label: string, info: string, owner: string }} Name A method has no owner. */

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const markAt = StateEffect.define();
const FAULTY = Decoration.line({ class: "faulty-line" });

const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((it) => it.is(markAt));
    if (!effect) return marks.map(change.changes);
    return effect.value === null ? Decoration.none : Decoration.set(FAULTY.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * After the name of the module or of a class, what that has; after any other dot, the methods.
 * @param {Name[]} names
 */
function completeAfterDot(names) {
  return (/** @type {CompletionContext} */ context) => {
    const typed = context.matchBefore(/(?:[A-Za-z_]\w*|\))\.\w*/);
    if (!typed) return null;
    const [owner, start] = typed.text.split(".");
    const own = names.filter((name) => name.owner === owner);
    const options = own.length > 0 ? own : names.filter((name) => !name.owner);
    return { from: typed.to - start.length, options, validFor: /^\w*$/ };
  };
}

/** @param {Name[]} names */
function completeInherited(names) {
  const options = names.filter((name) => /^[a-z]/.test(name.owner));
  return (/** @type {CompletionContext} */ context) => {
    const typed = context.matchBefore(/\.?\w+/);
    return typed && !typed.text.startsWith(".")
      ? { from: typed.from, options, validFor: /^\w*$/ }
      : null;
  };
}

/**
 * @param {HTMLElement} parent
 * @param {{ text: string, label: string, names: Name[], language: string }} settings
 * @param {() => void} onEdit
 * @returns {Editor}
 */
export function createEditor(parent, { text, label, names, language }, onEdit) {
  const support = language === "Java" ? java() : python();
  // A Java bot inherits the game's functions, and the package for Java completes no names itself.
  const sources = language === "Java" ? [completeInherited(names), completeAnyWord] : [];
  const isEdit = (/** @type {Transaction} */ it) =>
    it.docChanged && !it.annotation(Transaction.remote);
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      lineNumbers(),
      history(),
      support,
      [completeAfterDot(names), ...sources].map((autocomplete) =>
        support.language.data.of({ autocomplete }),
      ),
      // Enter always starts a new line, unless a completion has been chosen with the arrows.
      autocompletion({ selectOnOpen: false }),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      syntaxHighlighting(classHighlighter),
      faultyLine,
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.transactions.some(isEdit) && onEdit()),
    ],
  });
  /** @param {number} number */
  const line = (number) => view.state.doc.line(Math.max(1, Math.min(number, view.state.doc.lines)));
  return {
    text: () => view.state.doc.toString(),
    setText(text) {
      // Only what differs is replaced, so that the cursor stays, and one's own edits can be undone.
      const changes = diff(view.state.doc.toString(), text, { scanLimit: 5000 }).map(
        ({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) }),
      );
      view.dispatch({
        changes,
        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
      });
    },
    write(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    mark(number) {
      const at = number === null ? null : line(number).from;
      const scroll = at === null ? [] : [EditorView.scrollIntoView(at, { y: "nearest" })];
      view.dispatch({ effects: [markAt.of(at), ...scroll] });
    },
    goTo(number) {
      view.dispatch({ selection: { anchor: line(number).to }, scrollIntoView: true });
      view.focus();
    },
  };
}

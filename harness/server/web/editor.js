// The editor: CodeMirror where the server has it, and otherwise the page's own text area.

import { html } from "./dom.js";

/**
 * @typedef {object} Editor
 * @property {() => string} text
 * @property {(text: string) => void} setText It counts as no edit.
 * @property {(text: string) => void} write Replaces the text, as an edit that can be undone.
 * @property {(line: number | null) => void} mark Marks the line of an error.
 * @property {(line: number) => void} goTo
 */

const BUNDLE = "/assets/codemirror.js";
const INDENT = "    ";

/**
 * @param {HTMLTextAreaElement} area
 * @param {() => void} onEdit
 * @returns {Editor}
 */
function plainEditor(area, onEdit) {
  let isLeaving = false;
  /** @param {string} text */
  const type = (text) => {
    area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
    onEdit();
  };
  area.addEventListener("input", onEdit);
  area.addEventListener("keydown", (event) => {
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing);
    const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
    if (isPlain && event.key === "Tab" && !isLeaving) {
      event.preventDefault();
      if (area.selectionStart === area.selectionEnd) type(INDENT);
    } else if (isPlain && event.key === "Enter") {
      event.preventDefault();
      type(`\n${line.match(/^\s*/)?.[0]}${/[:{]$/.test(line.trimEnd()) ? INDENT : ""}`);
    }
    isLeaving = event.key === "Escape";
  });
  return {
    text: () => area.value,
    setText: (text) => {
      // Only the middle that differs is replaced, so that the cursor stays.
      const [old, most] = [area.value, Math.min(area.value.length, text.length)];
      let [start, end] = [0, 0];
      while (start < most && old[start] === text[start]) start++;
      while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
      area.setRangeText(text.slice(start, text.length - end), start, old.length - end, "preserve");
    },
    write: (text) => {
      area.focus();
      area.select();
      // Nothing newer than this keeps a text area's own undo.
      document.execCommand("insertText", false, text);
    },
    mark: () => {},
    goTo: (number) => {
      const lines = area.value.split("\n").slice(0, number);
      const end = lines.join("\n").length;
      area.focus();
      area.setSelectionRange(end - (lines.at(-1) ?? "").length, end);
    },
  };
}

/**
 * The names of the game's module, as the page's own reference has them.
 * @param {string} module
 */
function completions(module) {
  const names = [...document.querySelectorAll(".reference dt")].map((term) => {
    const [label, owner = module] = (term.getAttribute("data-name") ?? "").split(".").reverse();
    const info = term.nextElementSibling?.textContent ?? "";
    return { label, info, owner: term.hasAttribute("data-method") ? "" : owner };
  });
  return [...new Map(names.map((name) => [`${name.owner}.${name.label}`, name])).values()];
}

/**
 * Gives what opens an editor of one file.
 * @param {DOMStringMap} settings
 * @returns {Promise<(parent: HTMLElement, text: string, label: string, onEdit: () => void) => Editor>}
 */
export async function editorMaker(settings) {
  const bundle = "bundle" in settings && (await import(BUNDLE).catch(() => null));
  const names = completions(settings.game ?? "");
  return (parent, text, label, onEdit) => {
    if (bundle)
      return bundle.createEditor(
        parent,
        { text, label, names, language: settings.language },
        onEdit,
      );
    const asTyped = {
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      wrap: "off",
    };
    const area = html("textarea", { "aria-label": label, ...asTyped }, text);
    parent.append(area);
    return plainEditor(area, onEdit);
  };
}

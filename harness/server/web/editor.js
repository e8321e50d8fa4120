// The editor: CodeMirror where the server has it, and otherwise the page's own text area.

/**
 * @typedef {object} Editor
 * @property {() => string} text
 * @property {(text: string) => void} setText It counts as no edit.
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
      type(`\n${line.match(/^\s*/)?.[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
    }
    isLeaving = event.key === "Escape";
  });
  return {
    text: () => area.value,
    setText: (text) => {
      area.value = text;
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

/** The names of the game's module, as the page's own reference has them. */
function completions() {
  return [...document.querySelectorAll(".reference dt")].map((term) => ({
    label: term.getAttribute("data-name")?.split(".").at(-1) ?? "",
    info: term.nextElementSibling?.textContent ?? "",
    isMethod: term.hasAttribute("data-method"),
  }));
}

/**
 * @param {HTMLElement} place
 * @param {() => void} onEdit
 * @returns {Promise<Editor>}
 */
export async function openEditor(place, onEdit) {
  const area = /** @type {HTMLTextAreaElement} */ (place.querySelector("textarea"));
  const bundle = "bundle" in place.dataset && (await import(BUNDLE).catch(() => null));
  if (!bundle) return plainEditor(area, onEdit);
  const settings = {
    text: area.value,
    label: area.ariaLabel,
    module: place.dataset.game,
    names: completions(),
  };
  area.remove();
  return bundle.createEditor(place, settings, onEdit);
}

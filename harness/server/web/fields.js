// Reads a form's fields as the keys of a request.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @type {(form: HTMLFormElement) => Field[]} */
export const fieldsOf = (form) => [
  .../** @type {NodeListOf<Field>} */ (form.querySelectorAll("input, select, textarea")),
];

/** @param {Field} field */
function read(field) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked;
  if ("words" in field.dataset) return field.value.split(/\s+/).filter(Boolean);
  const isNumber = field.type === "number" || "number" in field.dataset;
  return !isNumber ? field.value : field.value === "" ? null : Number(field.value);
}

/** @type {WeakMap<Field, unknown>} What each field had when it was last saved from this page. */
const saved = new WeakMap();

/** @param {Field} field */
function isEdited(field) {
  if (saved.has(field)) return saved.get(field) !== read(field);
  if (field instanceof HTMLSelectElement) {
    const first = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(first, 0);
  }
  if (field instanceof HTMLInputElement && field.type === "checkbox") {
    return field.checked !== field.defaultChecked;
  }
  return field.value !== field.defaultValue.replaceAll("\r\n", "\n");
}

/**
 * With `data-edits`, only those that were edited, so that a page which has been open for long puts
 * nothing back. A name such as `a/b` is a key inside a key.
 * @param {HTMLFormElement} form
 * @returns {Record<string, any>}
 */
export function keysOf(form) {
  const keys = JSON.parse(form.dataset.body || "{}");
  for (const field of fieldsOf(form)) {
    if (!field.name || ("edits" in form.dataset && !isEdited(field))) continue;
    const outer = field.name.split("/");
    const last = outer.pop() ?? "";
    let inner = keys;
    for (const key of outer) inner = inner[key] ??= {};
    inner[last] = read(field);
  }
  return keys;
}

/** @param {HTMLFormElement} form */
export function noteSaved(form) {
  if ("edits" in form.dataset) for (const field of fieldsOf(form)) saved.set(field, read(field));
}

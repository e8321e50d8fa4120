// The workbench: write, run, grade and hand in.

import { announce, api, byId, LAB, messageOf, Refusal, whileBusy } from "./api.js";
import { button, capitalised, fill, html } from "./dom.js";
import { Draft } from "./draft.js";
import { openEditor } from "./editor.js";
import { HeldBack, handIn, receiptNotice } from "./hand-in.js";
import { practise, stopPractice } from "./practice.js";
import { progressParts, verdictParts } from "./verdict.js";

const place = byId("editor");
const runForm = /** @type {HTMLFormElement} */ (byId("run"));
const loadedText = place.querySelector("textarea")?.defaultValue ?? "";
const editor = await openEditor(place, () => draft.noteEdit());
const saved = { revision: Number(place.dataset.revision), text: loadedText, author: "" };
const draft = new Draft(editor, saved, place.dataset.owner ?? "");

const tabs = [...document.querySelectorAll("[data-pane]")];

/** @param {string} id */
function showPane(id) {
  for (const tab of tabs) {
    const own = tab.getAttribute("data-pane") ?? "";
    tab.ariaPressed = String(own === id);
    byId(own).hidden = own !== id;
  }
}

/** @param {{ message: string, file?: string | null, line?: number | null } | null} [problem] */
function showProblem(problem) {
  const line = (problem?.file === place.dataset.file && problem?.line) || null;
  editor.mark(line);
  byId("problem").hidden = !problem;
  fill(
    byId("problem"),
    html("pre", {}, capitalised(problem?.message ?? "")),
    line !== null && button("link", () => editor.goTo(line), `Go to line ${line}`),
  );
}

/**
 * @param {Element} control
 * @param {() => Promise<void>} work
 */
function attempt(control, work) {
  return whileBusy(control, () =>
    work().catch((error) => showProblem({ message: messageOf(error) })),
  );
}

/**
 * On a phone the panes are below the editor, where they would hide an error.
 * @param {string} id
 */
function reveal(id) {
  showPane(id);
  if (byId("problem").hidden) byId(id).scrollIntoView({ block: "nearest" });
}

/** @param {object} match */
function run(match) {
  return attempt(runForm.elements[0], async () => {
    const { page, problem, result } = await api("POST", `${LAB}/runs`, {
      ...match,
      code: editor.text(),
    });
    showProblem(problem);
    if (!page) return;
    fill(byId("match"), html("iframe", { title: `The match: ${result}`, srcdoc: page }));
    reveal("match");
  });
}

function stopGrading() {
  stopPractice();
  fill(byId("verdict"), html("p", "empty", "Stopped. Press Grade to go on."));
  byId("grade").focus();
}

async function grade() {
  const counts = html("div", {}, ...progressParts([]));
  fill(byId("verdict"), counts, html("p", {}, button("button", stopGrading, "Stop")));
  showProblem(null);
  showPane("verdict");
  const verdict = await practise(editor.text(), ({ progress, problem }) => {
    fill(counts, ...progressParts(progress));
    if (problem && byId("problem").hidden) showProblem(problem);
  }).catch((error) => ({ problem: { message: messageOf(error) } }));
  if (!verdict) return;
  fill(byId("verdict"));
  showProblem(verdict.problem);
  if (!verdict.goal) return;
  fill(byId("verdict"), ...verdictParts(verdict, run));
  announce(verdict.passed ? "It passes." : "It does not pass yet.");
  reveal("verdict");
}

async function handInText() {
  const path = `${LAB}/submissions?filename=${place.dataset.file}`;
  const receipt = await handIn(path, new Blob([editor.text()])).catch((error) => {
    if (error instanceof HeldBack)
      return showProblem({ message: error.message, ...error.location });
    const outcome =
      error instanceof Refusal
        ? "This text was not handed in. Any earlier version stays in place."
        : "There is no receipt for this text. Look under Versions to see whether it arrived.";
    const message = `${messageOf(error)}\n${outcome}`;
    showProblem({ message, ...(error instanceof Refusal && error.location) });
  });
  if (!receipt) return;
  stopPractice();
  showProblem(receipt.crash);
  const heading = html(
    "h2",
    { class: "large", tabindex: -1 },
    receipt.crash ? "Handed in, but it crashes" : "Handed in",
  );
  const ladder = html("a", { class: "link", href: `${LAB}/ladder` }, "See it on the ladder");
  fill(byId("verdict"), heading, receiptNotice(receipt), html("p", {}, ladder));
  reveal("verdict");
  heading.focus();
}

for (const tab of tabs)
  tab.addEventListener("click", () => showPane(tab.getAttribute("data-pane") ?? ""));
byId("grade").addEventListener("click", grade);
byId("hand-in").addEventListener("click", () => attempt(byId("hand-in"), handInText));
runForm.addEventListener("submit", (event) => {
  event.preventDefault();
  run(Object.fromEntries(new FormData(runForm)));
});
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    runForm.requestSubmit();
  },
  { capture: true },
);
place.dataset.ready = "";

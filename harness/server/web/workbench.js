// The workbench: write, run, grade and hand in.

import { announce, api, byId, LAB, messageOf, Refusal, whileBusy } from "./api.js";
import { button, fill, html } from "./dom.js";
import { Draft } from "./draft.js";
import { editorMaker } from "./editor.js";
import { Files } from "./files.js";
import { HeldBack, handIn, receiptNotice } from "./hand-in.js";
import { setUpLessons } from "./lessons.js";
import { hasMatch, showDebugger, showMatch } from "./match-pane.js";
import { practise, stopPractice } from "./practice.js";
import { problemParts } from "./problem.js";
import { setUpSpar } from "./spar.js";
import { progressParts, verdictParts } from "./verdict.js";

/** @import { Problem } from "./problem.js" */
/** @import { Match } from "./verdict.js" */
/** @typedef {typeof bench} Bench What the panes may use. */

const place = byId("editor");
const runForm = /** @type {HTMLFormElement} */ (byId("run"));
/** @type {Map<HTMLElement, string>} The parts of the page that show a result, each with the code that it is of. */
const results = new Map();
/** @type {Map<string, Match>} By opponent and seed, so that a seed which is copied gives the same seat. */
const watched = new Map();
const saved = {
  ...JSON.parse(place.dataset.saved ?? ""),
  text: place.querySelector("textarea")?.defaultValue ?? "",
};
const files = new Files(place, await editorMaker(place.dataset), noteEdit, () =>
  showDebugger(false),
);
const draft = new Draft(files, saved, place.dataset.owner ?? "", markOldResults);
const bench = { files, run, showProblem, noteResultOf };

function noteEdit() {
  draft.noteEdit();
  markOldResults();
}

function markOldResults() {
  for (const [part, code] of results) {
    const [mark, isOld] = [part.querySelector(".old"), code !== files.text()];
    if (!isOld) mark?.remove();
    else if (!mark)
      part.prepend(html("p", "notice old", "Your code has changed since this result."));
  }
}

/**
 * @param {HTMLElement} part
 * @param {string} code
 */
function noteResultOf(part, code) {
  results.set(part, code);
  markOldResults();
}

const tabs = [...document.querySelectorAll("[data-pane]")];

/** @param {string} id */
function showPane(id) {
  for (const tab of tabs) {
    const own = tab.getAttribute("data-pane") ?? "";
    tab.ariaPressed = String(own === id);
    byId(own).hidden = own !== id;
  }
}

/** @param {Problem | null} [problem] */
function showProblem(problem) {
  const goThere = files.markLine(problem?.file, problem?.line);
  fill(byId("problem"), ...(problem ? problemParts(problem, goThere) : [])).hidden = !problem;
  byId("problem").scrollTop = 0;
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

/**
 * @param {Partial<Match>} match
 * @param {{ code: string, version: number }} [stored] Without it, the editor's text plays.
 */
function run(match, stored) {
  return attempt(runForm.elements[0], async () => {
    const code = stored?.code ?? files.text();
    const played = await api("POST", `${LAB}/runs`, { ...match, code });
    // Its lines are not those of the editor.
    showProblem(stored && played.problem ? { ...played.problem, line: null } : played.problem);
    if (!played.page) return showDebugger(false);
    watched.set(`${played.match.opponent} ${played.match.seed}`, {
      ...played.match,
      opponent_sha256: undefined,
    });
    reveal("match");
    await showMatch(played, code, stored ? `Version ${stored.version}` : "", () =>
      run(played.match),
    );
  });
}

function runAsChosen() {
  const { opponent = null, seed } = /** @type {Record<string, string>} */ (
    Object.fromEntries(new FormData(runForm))
  );
  return run(watched.get(`${opponent} ${seed.trim()}`) ?? { opponent, seed: seed.trim() });
}

/** The ladder's page links to its matches in this way. */
async function openLadderMatch() {
  const { match, ...stored } = await api("GET", `${LAB}/ladder/match${location.search}`);
  await run(match, stored);
}

function stopGrading() {
  stopPractice();
  fill(byId("verdict"), html("p", "empty", "Stopped. Press Grade to go on."));
  byId("grade").focus();
}

async function grade() {
  const [counts, code] = [html("div", {}, ...progressParts([])), files.text()];
  results.delete(byId("verdict"));
  fill(byId("verdict"), counts, html("p", {}, button("button", stopGrading, "Stop")));
  showProblem(null);
  showPane("verdict");
  const verdict = await practise(code, ({ progress, problem }) => {
    fill(counts, ...progressParts(progress));
    if (problem && byId("problem").hidden) showProblem(problem);
  }).catch((error) => ({ problem: { message: messageOf(error) } }));
  if (!verdict) return;
  showProblem(verdict.problem);
  const unplayed = [
    html("h2", "large", "It could not be graded."),
    html("p", {}, "Nothing was played. The message under your code says why."),
  ];
  fill(byId("verdict"), ...(verdict.goal ? verdictParts(verdict, run) : unplayed));
  noteResultOf(byId("verdict"), code);
  if (!verdict.goal) return showDebugger(false);
  announce(verdict.passed ? "It passes." : "It does not pass yet.");
  reveal("verdict");
}

async function handInText() {
  const path = `${LAB}/submissions?filename=${place.dataset.file}`;
  const receipt = await handIn(path, new Blob([files.text()])).catch((error) => {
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
  draft.look();
  results.delete(byId("verdict"));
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
  runAsChosen();
});
byId("debug").addEventListener("click", () => {
  showDebugger();
  if (hasMatch()) showPane("match");
  else runAsChosen();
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
setUpLessons(bench);
setUpSpar(bench);
place.dataset.ready = "";
if (new URLSearchParams(location.search).has("match")) attempt(byId("match"), openLadderMatch);

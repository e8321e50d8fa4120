// The score against each example, what the last change won and lost, and the examples' source.

import { api, byId, LAB, messageOf, whileBusy } from "./api.js";
import { button, counted, fill, grouped, html } from "./dom.js";

/** @import { Match } from "./verdict.js" */
/** @import { Bench } from "./workbench.js" */
/** @typedef {{ points: number, match: Match }} Played */
/** @typedef {{ code: string, results: Map<string, Played[]> }} Round */

const MATCHES_LISTED = 5;
const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-opponent]")]);
/** @type {Round | undefined} */
let latest;
/** @type {Round | undefined} The last one of other code. */
let earlier;

/** @param {Played[]} results */
const percentOf = (results) =>
  `${Math.round((100 * results.reduce((sum, own) => sum + own.points, 0)) / results.length)}%`;

/**
 * @param {string} title
 * @param {Played[]} results
 * @param {Bench} bench
 */
function watchRow(title, results, bench) {
  const buttons = results.slice(0, MATCHES_LISTED).map(({ match }, at) =>
    button(
      {
        class: "chip",
        "aria-label": `Watch ${at + 1}: ${title}${match.opponent ? ` against ${match.opponent}` : ""}`,
      },
      () => bench.run(match),
      `${at + 1}`,
    ),
  );
  return results.length > 0 && html("p", "row", html("span", {}, title), ...buttons);
}

/**
 * @param {Played[]} now
 * @param {Played[]} before
 * @param {Bench} bench
 */
function boutParts(now, before, bench) {
  const count = (/** @type {number} */ points) => now.filter((own) => own.points === points);
  const [won, drawn, lost] = [1, 0.5, 0].map(count);
  const tally = `Won ${grouped(won.length)}, drew ${grouped(drawn.length)} and lost ${grouped(lost.length)}.`;
  const score = html("p", {}, html("b", "score", percentOf(now)), ` ${tally}`);
  if (before.length < now.length) return [score, watchRow("Losses", lost, bench)];
  const [better, worse] = [1, -1].map((sign) =>
    now.filter((own, at) => (own.points - before[at].points) * sign > 0),
  );
  score.append(` Before your change it scored ${percentOf(before)}.`);
  return [
    score,
    watchRow(`Worse in ${counted(worse.length, "match", "matches")}`, worse, bench),
    watchRow(`Better in ${counted(better.length, "match", "matches")}`, better, bench),
    worse.length === 0 && watchRow("Losses", lost, bench),
  ];
}

/** @param {Bench} bench */
async function spar(bench) {
  const code = bench.files.text();
  if (latest && latest.code !== code && latest.results.size > 0) earlier = latest;
  const round = { code, results: new Map() };
  latest = round;
  for (const place of [byId("spar-note"), ...document.querySelectorAll(".bout")]) fill(place);
  bench.showProblem(null);
  for (const row of rows) {
    const [name, place] = [
      row.dataset.opponent ?? "",
      /** @type {Element} */ (row.querySelector(".bout")),
    ];
    /** @type {Played[]} */
    const results = [];
    for (let matches = 1; results.length < matches; ) {
      fill(
        place,
        html("progress", { max: matches, value: results.length, "aria-label": "Matches played" }),
      );
      const answer = await api("POST", `${LAB}/spar`, {
        code,
        opponent: name || null,
        first: results.length,
      }).catch((error) => ({ problem: { message: messageOf(error) } }));
      // An edit ends it, since its results would be of a text that is gone.
      if (answer.problem || bench.files.text() !== code) {
        fill(place);
        fill(
          byId("spar-note"),
          html(
            "p",
            "notice",
            answer.problem
              ? "It stopped. The message under your code says why."
              : "It stopped, since your code has changed.",
          ),
        );
        return bench.showProblem(answer.problem);
      }
      results.push(...answer.results);
      matches = answer.matches;
    }
    round.results.set(name, results);
    fill(place, ...boutParts(results, earlier?.results.get(name) ?? [], bench));
  }
  bench.noteResultOf(byId("spar-note"), code);
}

/** @param {HTMLDetailsElement} details */
async function showSource(details) {
  if (!details.open || details.querySelector("pre")) return;
  details.querySelector(".notice")?.remove();
  try {
    const { files } = await api("GET", `${LAB}/examples/${details.dataset.example}`);
    for (const { path, text } of files) details.append(html("h2", {}, path), html("pre", {}, text));
  } catch (error) {
    details.append(html("p", "notice bad", messageOf(error)));
  }
}

/** @param {Bench} bench */
export function setUpSpar(bench) {
  byId("start-spar").addEventListener("click", () =>
    whileBusy(byId("start-spar"), () => spar(bench)),
  );
  for (const details of byId("spar").querySelectorAll("details"))
    details.addEventListener("toggle", () => showSource(details));
}

// Shows the view that the address names.

import { fill, html } from "../dom.js";
import { masthead } from "../masthead.js";
import { matchOf, rowOf } from "./addresses.js";
import { botView, pairingView } from "./bot.js";
import { contestTitle, duellists } from "./contest.js";
import { crossView } from "./cross.js";
import { missingMatchView, topMatchesView, watchView } from "./matches.js";
import { viewHeading } from "./parts.js";
import { keepPlace, returnToPlace } from "./places.js";
import { projectorView } from "./projector.js";
import { standingsView } from "./standings.js";

const hasPairings = duellists.length > 0;
const navLinks = [
  ["#/", "Standings"],
  ...(hasPairings ? [["#/table", "Cross table"]] : []),
  ["#/matches", "Top matches"],
  ["#/projector", "Projector"],
].map(([href, label]) => html("a", { href }, label));
const siteMain = html("main", "page views");
let viewLife = new AbortController();

/**
 * @param {string[]} path
 * @param {number} step From a second # in the address, or else NaN.
 * @param {AbortSignal} signal Aborted when the view is left.
 */
function viewAt([view = "", ...words], step, signal) {
  if (view === "") return standingsView();
  if (view === "table" && hasPairings) return crossView();
  if (view === "matches") return topMatchesView();
  if (view === "projector") return projectorView(signal);
  if (view === "match") {
    const rows = words.slice(0, -1).map(rowOf);
    const id = matchOf(rows, words.at(-1));
    return id < 0 ? missingMatchView(rows) : watchView(id, step, signal);
  }
  const [row = -1, other] = words.map(rowOf);
  if (view === "bot" && row >= 0) {
    if (other === undefined) return botView(row);
    if (hasPairings && other >= 0 && other !== row) return pairingView(row, other);
  }
  return [
    viewHeading(
      ["Not found"],
      "This contest has no such bot or match. The standings list every bot.",
    ),
  ];
}

function showAddress() {
  keepPlace(siteMain);
  viewLife.abort();
  viewLife = new AbortController();
  // Some programs write the second # as %23. A name never ends a match's address.
  const [, address = location.hash, step] =
    location.hash.match(/^(#\/match\/.*)(?:#|%23)(\d+)$/) ?? [];
  const path = address.split("/").slice(1);
  fill(siteMain, ...viewAt(path, Number(step), viewLife.signal));
  for (const link of navLinks) {
    link.setAttribute("aria-current", link.hash === `#/${path[0] ?? ""}` ? "page" : "false");
  }
  const heading = siteMain.querySelector("h1")?.textContent;
  document.title = heading === contestTitle ? contestTitle : `${heading} · ${contestTitle}`;
  returnToPlace(siteMain);
}

document.body.append(masthead(contestTitle, html("nav", {}, ...navLinks)), siteMain);
addEventListener("hashchange", showAddress);
addEventListener("pagehide", () => keepPlace(siteMain));
showAddress();

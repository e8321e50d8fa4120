// Shows the view that the address names.

import { fill, html } from "../dom.js";
import { masthead } from "../masthead.js";
import { botView, pairingView } from "./bot.js";
import { contestTitle, duellists, featured, rowOf } from "./contest.js";
import { crossView } from "./cross.js";
import { topMatchesView, watchView } from "./matches.js";
import { viewHeading } from "./parts.js";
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
 * @param {AbortSignal} signal Aborted when the view is left.
 */
function viewAt([view = "", ...words], signal) {
  if (view === "") return standingsView();
  if (view === "table" && hasPairings) return crossView();
  if (view === "matches") return topMatchesView();
  if (view === "projector") return projectorView(signal);
  if (view === "watch" && featured.replays[Number(words[0])])
    return watchView(Number(words[0]), signal);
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
  viewLife.abort();
  viewLife = new AbortController();
  const path = location.hash.split("/").slice(1);
  fill(siteMain, ...viewAt(path, viewLife.signal));
  for (const link of navLinks) {
    link.setAttribute("aria-current", link.hash === `#/${path[0] ?? ""}` ? "page" : "false");
  }
  const heading = siteMain.querySelector("h1")?.textContent;
  document.title = heading === contestTitle ? contestTitle : `${heading} · ${contestTitle}`;
  scrollTo(0, 0);
}

document.body.append(masthead(contestTitle, html("nav", {}, ...navLinks)), siteMain);
addEventListener("hashchange", showAddress);
showAddress();

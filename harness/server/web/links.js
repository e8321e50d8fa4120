// Shows new personal links.

import { byId } from "./api.js";
import { counted, html } from "./dom.js";

const MAX_ROWS = 20;

/** @param {{ members: { name: string, team: string, link: string }[], notes: string[], sheet: string }} answer */
export function showLinks({ members, notes, sheet }) {
  const href = URL.createObjectURL(new Blob([sheet], { type: "text/csv" }));
  const download = html(
    "a",
    { class: "button primary", href, download: "links.csv" },
    "Download links.csv",
  );
  const row = (/** @type {(typeof members)[0]} */ { name, team, link }) =>
    html(
      "li",
      {},
      html("bdi", {}, team ? `${name} (${team}): ` : `${name}: `),
      html("code", {}, link),
    );
  const heading = html("h2", { tabindex: -1 }, counted(members.length, "new link"));
  const batch = html(
    "div",
    "stack",
    heading,
    members.length > 0 &&
      html(
        "p",
        "row",
        download,
        html("span", "quiet", "with name, email, team, link, id and section, for a mail merge"),
      ),
    members.length <= MAX_ROWS && html("ul", {}, ...members.map(row)),
    ...notes.map((note) => html("p", "quiet sentence", note)),
  );
  byId("links").prepend(batch);
  byId("links").hidden = false;
  heading.focus();
}

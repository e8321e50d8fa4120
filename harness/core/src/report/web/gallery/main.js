// Several matches, with a list to choose from. `#3` in its address opens the third.

import { clamp, fill, html, onKeys, pageData, set } from "../dom.js";
import { iconButton } from "../icons.js";
import { masthead } from "../masthead.js";
import { player } from "../viewer/player.js";

/** @import { Gallery, Replay } from "../types" */

/** @type {Gallery} */
const gallery = pageData("gallery");
/** @type {HTMLAnchorElement[]} By replay. */
const matchLinks = [];
const groupLists = gallery.groups.map(({ heading, labels }) => {
  const lines = labels.map((label) => {
    const link = html("a", { href: `#${matchLinks.length + 1}` }, html("bdi", {}, label));
    // As with the buttons, a click leaves the keys to the match.
    link.addEventListener("mousedown", (event) => event.preventDefault());
    matchLinks.push(link);
    return html("li", {}, link);
  });
  return html("div", {}, html("h2", {}, html("bdi", {}, heading)), html("ol", {}, ...lines));
});
const matchList = html("nav", { class: "card match-list", "aria-label": "Matches" }, ...groupLists);
const shownMatch = html("div", "shown-match");
const [shownCount, shownSeed] = [html("span", { "aria-live": "polite" }), html("code")];
let [shownId, shownLife, chosenSpeed] = [0, new AbortController(), 1];

/** @param {number} by */
const turnBy = (by) => matchLinks[shownId + by]?.click();
const [toPrevious, toNext] = [() => turnBy(-1), () => turnBy(1)];
const previousButton = iconButton("back", "Previous match", "K", toPrevious);
const nextButton = iconButton("forward", "Next match", "J", toNext);

/**
 * Scrolls the list alone, since on a phone the page may be showing the match.
 * @param {HTMLElement} link
 */
function centreInList(link) {
  const [top, room] = [link.offsetTop - matchList.scrollTop, matchList.clientHeight];
  if (top < 0 || top + link.offsetHeight > room)
    matchList.scrollTop = link.offsetTop - (room - link.offsetHeight) / 2;
}

function showMatch() {
  shownLife.abort();
  shownLife = new AbortController();
  shownId = clamp(Number.parseInt(location.hash.slice(1), 10) || 1, 1, matchLinks.length) - 1;
  /** @type {Replay} */
  const replay = pageData(`replay-${shownId}`);
  const { root, playback } = player(replay, shownLife.signal);
  playback.setSpeed(chosenSpeed);
  playback.watch(() => {
    chosenSpeed = playback.speed;
  });
  fill(shownMatch, root);
  fill(shownCount, `${shownId + 1} of ${matchLinks.length}`);
  fill(shownSeed, replay.seed);
  for (const [id, link] of matchLinks.entries()) set(link, { "aria-current": `${id === shownId}` });
  // A button that was truly disabled would lose the focus.
  set(previousButton, { "aria-disabled": `${shownId === 0}` });
  set(nextButton, { "aria-disabled": `${shownId === matchLinks.length - 1}` });
  centreInList(matchLinks[shownId]);
}

if (matchLinks.length === 0) {
  const note = html("h1", "no-matches", "There are no matches to show.");
  document.body.append(masthead(gallery.title, html("span", "seed")), html("main", "page", note));
} else {
  const pager = html("div", "pager", previousButton, shownCount, nextButton);
  document.body.append(
    masthead(gallery.title, pager, html("span", "seed", "Seed ", shownSeed)),
    html("main", "page gallery", matchList, shownMatch),
  );
  onKeys({ k: toPrevious, j: toNext });
  addEventListener("hashchange", showMatch);
  showMatch();
}

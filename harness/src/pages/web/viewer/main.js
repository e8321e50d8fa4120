// The page of one match. `#57` in its address opens it paused at step 57.

import { html, pageData } from "../dom.js";
import { GAME_TITLES, masthead } from "../masthead.js";
import { player } from "./player.js";

/** @type {import("../types").Film} */
const pageFilm = pageData("film");
const pagePlayer = player(pageFilm);

function seekToAddress() {
  if (/^#\d+$/.test(location.hash)) pagePlayer.playback.seek(Number(location.hash.slice(1)));
}

document.body.append(
  masthead(
    `${GAME_TITLES[pageFilm.game]} replay`,
    html("span", "seed", "Seed ", html("code", {}, pageFilm.seed)),
  ),
  html("main", "page", pagePlayer.root),
);
addEventListener("hashchange", seekToAddress);
seekToAddress();

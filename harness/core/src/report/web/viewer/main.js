// The page of one match. `#57` in its address opens it paused at step 57.

import { html, pageData } from "../dom.js";
import { GAME_TITLES, masthead } from "../masthead.js";
import { player } from "./player.js";

/** @type {import("../types").Replay} */
const pageReplay = pageData("replay");
const pagePlayer = player(pageReplay);

function seekToAddress() {
  if (/^#\d+$/.test(location.hash)) pagePlayer.playback.seek(Number(location.hash.slice(1)));
}

const seed = html("span", "seed", "Seed ", html("code", {}, pageReplay.seed));
// In a frame, as on a server's workbench, the page around it has the masthead.
if (window.parent === window) {
  document.body.append(masthead(`${GAME_TITLES[pageReplay.game]} replay`, seed));
} else {
  document.documentElement.classList.add("framed");
  // Its debugger follows the match, and moves it.
  Object.assign(window, { viewer: pagePlayer });
  pagePlayer.root.querySelector(".result")?.append(" ", seed);
}
document.body.append(html("main", "page", pagePlayer.root));
addEventListener("hashchange", seekToAddress);
seekToAddress();

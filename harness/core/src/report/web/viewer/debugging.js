// The page of `harness debug`, which holds the steps itself.

import { Debugger } from "../debugger.js";
import { html, onKeys, pageData } from "../dom.js";
import { GAME_TITLES, masthead } from "../masthead.js";
import { player } from "./player.js";

/** @type {import("../types").Replay} */
const debuggedReplay = pageData("replay");
/** @type {{ files: import("../types").SourceFile[], trace: import("../types").PackedTrace, tick: number }} */
const debugged = pageData("script");
const debuggedPlayer = player(debuggedReplay);
debuggedPlayer.playback.seek(debugged.tick);
const panel = new Debugger(
  debugged.files,
  debuggedReplay.noun,
  async () => debugged.trace,
  debuggedPlayer,
);
onKeys(panel.keys);
document.body.append(
  masthead(
    `${GAME_TITLES[debuggedReplay.game]} debugger`,
    html("span", "seed", "Seed ", html("code", {}, debuggedReplay.seed)),
  ),
  html("main", "page debugging", panel.root, debuggedPlayer.root),
);

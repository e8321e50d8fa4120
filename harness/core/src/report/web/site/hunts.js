// A Snark bot's result in every cell of the grid.

import { counted, html, styled } from "../dom.js";
import { unpack } from "../packed.js";
import { contest } from "./contest.js";
import { heated } from "./heat.js";
import { titledCard } from "./parts.js";

/** @import { Seeker } from "../types" */

/** A finer grid has colours only. */
const MAX_NUMBERED_GRID = 25;

/**
 * @param {Seeker} bot
 * @param {(hunt: number) => void} onChoose
 */
export function huntMap(bot, onChoose) {
  const size = contest.gridSize;
  const results = unpack(bot.cells);
  const most = Math.max(...results, 1);
  const cells = results.map((shots, hunt) => {
    const [x, y] = [hunt % size, Math.floor(hunt / size)];
    const [sign, words] =
      shots > 0
        ? [`${shots}`, `killed in ${counted(shots, "shot")}`]
        : shots < 0
          ? ["✕", "faulted"]
          : ["–", "missed"];
    const cell = html(
      "span",
      { class: "heat", title: `Match ${hunt}, at (${x}, ${y}): ${words}` },
      size <= MAX_NUMBERED_GRID && sign,
    );
    cell.addEventListener("click", () => onChoose(hunt));
    return styled(heated(cell, shots > 0 ? 1 - (0.35 * (shots - 1)) / most : 0), { row: size - y });
  });
  return titledCard(
    "By hiding place",
    styled(html("div", "hunt-map", ...cells), {
      size,
      gap: size <= MAX_NUMBERED_GRID ? "2px" : "0px",
    }),
    html(
      "p",
      "quiet",
      "Blue is a kill, with the shots that it took. Orange is a miss (–) or a fault (✕). North is up. Click a cell for its command.",
    ),
  );
}

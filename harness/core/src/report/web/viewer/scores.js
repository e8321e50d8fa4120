// Who is ahead in a duel that is won on points, and where the points came from.

import { capitalised, fill, grouped, html, styled } from "../dom.js";
import { unpack } from "../packed.js";
import { seatDot } from "./cards.js";
import { leadChart } from "./lead-chart.js";

/** @import { Replay, Scoring } from "../types" */

/**
 * One tank's name and score, over a bar with a part for each source of points.
 * @param {string} name
 * @param {number} seat
 * @param {string[]} kinds Of the sources.
 */
function scoreRow(name, seat, kinds) {
  const total = html("b", "total");
  const parts = kinds.map((kind) => html("i", `from-${kind}`));
  const sums = kinds.map(() => html("b"));
  const sources = kinds.map((kind, at) =>
    html("li", {}, html("i", `from-${kind}`), sums[at], ` from ${kind}`),
  );
  const root = html(
    "div",
    `score-row seat-${seat}`,
    html("h2", {}, seatDot(seat), html("bdi", "name", name)),
    total,
    html("div", "score-bar", ...parts),
    html("ul", "legend", ...sources),
  );
  /**
   * @param {number[]} points By source.
   * @param {number} full The points that fill the bar.
   */
  const show = (points, full) => {
    fill(total, grouped(points.reduce((sum, part) => sum + part)));
    for (const [at, part] of points.entries()) {
      styled(parts[at], { share: Math.max(part, 0) / full });
      fill(sums[at], grouped(part));
    }
  };
  return { root, show };
}

/**
 * Who is ahead, in that tank's colour, and which kind of points put it there.
 * @param {Replay} replay
 */
function leadBanner(replay) {
  const root = html("p");
  /**
   * @param {number} tick
   * @param {number} lead Black's.
   * @param {{ kind: string, gap: number }[]} gaps Black's lead, by source.
   */
  const show = (tick, lead, gaps) => {
    const leader = Number(lead < 0);
    root.className = lead === 0 ? "lead" : `lead seat-${leader}`;
    if (lead === 0) return fill(root, html("span", {}, "The scores are level"));
    const causes = gaps.filter(({ gap }) => gap * lead > 0).map(({ kind }) => kind);
    const by = `ahead by ${grouped(Math.abs(lead))}`;
    // A fault or a kill ends a match whatever the scores are.
    const isInVain = tick === replay.lastStep && replay.winner !== leader;
    const words = isInVain
      ? `Was ${by}, but did not win`
      : `${capitalised(by)}, on ${causes.join(" and ")}`;
    return fill(root, html("bdi", {}, replay.names[leader]), html("span", {}, words));
  };
  return { root, show };
}

/**
 * @param {Replay} replay
 * @param {Scoring} scoring
 */
export function scoreCard(replay, { tanks, hasBeacons, hitScore }) {
  const scores = tanks.map((tank) => unpack(tank.score));
  const fromBeacons = tanks.map((tank) => unpack(tank.fromBeacons));
  const fromHits = scores.map((own, seat) => own.map((all, at) => all - fromBeacons[seat][at]));
  const sources = [
    ...(hasBeacons ? [{ kind: "beacons", points: fromBeacons }] : []),
    ...(hitScore > 0 ? [{ kind: "hits", points: fromHits }] : []),
  ];
  /** @type {(seat: number, tick: number) => number} */
  const barPoints = (seat, tick) => Math.max(fromBeacons[seat][tick], 0) + fromHits[seat][tick];
  const full = scores[0].reduce(
    (most, _, at) => Math.max(most, barPoints(0, at), barPoints(1, at)),
    1,
  );
  const kinds = sources.map((source) => source.kind);
  const rows = replay.names.map((name, seat) => scoreRow(name, seat, kinds));
  const leads = scores[0].map((black, tick) => black - scores[1][tick]);
  const [chart, banner] = [leadChart(leads), leadBanner(replay)];

  const totals = [html("b"), html("b")];
  const line = html(
    "p",
    "score-line",
    seatDot(0, replay.names[0]),
    totals[0],
    " to ",
    totals[1],
    seatDot(1, replay.names[1]),
  );

  /** @param {number} tick */
  const show = (tick) => {
    for (const [seat, row] of rows.entries()) {
      fill(totals[seat], grouped(scores[seat][tick]));
      const points = sources.map((source) => source.points[seat][tick]);
      row.show(points, full);
    }
    const gaps = sources.map(({ kind, points }) => ({
      kind,
      gap: points[0][tick] - points[1][tick],
    }));
    banner.show(tick, leads[tick], gaps);
    chart.show(tick);
  };
  const parts = [...rows.map((row) => row.root), banner.root, chart.root];
  return { root: html("section", "card score-card", ...parts), line, show };
}

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { assertAccessible, contrasts } from "./seeing.js";
import {
  assertDrawnAs,
  assertFitsWidth,
  click,
  follow,
  madeJson,
  madePath,
  PHONE,
  pageTest,
  press,
  shownStep,
  texts,
  tourSite,
} from "./support.js";

/** @import { Page } from "playwright-core" */

/** @type {{ standings: any[], pairings: any[] }} */
const small = madeJson("small.json");
/** @type {string[]} */
const names = small.standings.map((row) => row.name);
const SMALL = "small/site/index.html";
const CLASS = "class/site/index.html";

/**
 * Runs the command that the page gives, in the run folder.
 * @type {(page: Page, run: string) => Promise<any>}
 */
async function runCommand(page, run) {
  const command = await page.locator(".command code").innerText();
  const env = {
    ...process.env,
    PATH: dirname(process.env.HARNESS ?? "") + delimiter + process.env.PATH,
  };
  return JSON.parse(
    execSync(command.replace("--watch", "--json"), { cwd: madePath(run), env, encoding: "utf8" }),
  );
}

/** @type {(a: string, b: string) => number} */
function scoreOf(a, b) {
  const pairing = small.pairings.find(
    (pairing) => [a, b].includes(pairing.a) && [a, b].includes(pairing.b),
  );
  return 10 * ((pairing.a === a ? pairing.wins : pairing.losses) + pairing.draws / 2);
}

pageTest("the standings are the run's, with each interval drawn to scale", SMALL, async (page) => {
  assert.deepEqual(await texts(page, "td.name"), names);
  for (const [row, bot] of small.standings.entries()) {
    const figures = [
      `${(100 * bot.score).toFixed(1)}%`,
      Math.round(bot.rating),
      bot.wins,
      bot.draws,
      bot.losses,
      bot.faults,
      bot.overruns,
    ];
    assert.deepEqual(await texts(page, `tr:nth-child(${row + 1}) td.number`), figures.map(String));
  }
  const marks = await page
    .locator(".scale span")
    .evaluateAll((marks) =>
      marks.map((mark) => [Number(mark.textContent), parseFloat(getComputedStyle(mark).left)]),
    );
  const [[low, lowAt], [high, highAt]] = marks;
  const bars = await page.locator(".interval").evaluateAll((intervals) =>
    intervals.map((interval) => {
      const { left, width } = getComputedStyle(interval, "::before");
      return [parseFloat(left), parseFloat(left) + parseFloat(width)];
    }),
  );
  for (const [row, { rating_low, rating_high }] of small.standings.entries()) {
    for (const [end, rating] of [rating_low, rating_high].entries()) {
      const pixels = lowAt + ((rating - low) * (highAt - lowAt)) / (high - low);
      assert(Math.abs(bars[row][end] - pixels) < 2, `${rating} is drawn at ${bars[row][end]}`);
    }
  }
  await page.getByRole("searchbox").fill("TEAM/E, faul");
  assert.deepEqual(await texts(page, "td.name"), ["team/é #1%", "faulty"]);
});

pageTest("the cross table has every pairing's score", SMALL, async (page) => {
  await follow(page, "Cross table");
  await page.locator(".cell").nth(15).waitFor();
  const expected = names.flatMap((a) => names.map((b) => (a === b ? "" : `${scoreOf(a, b)}`)));
  assert.deepEqual(await texts(page, ".cell"), expected);
});

pageTest("every bot has a page, whatever its name, and its commands run", SMALL, async (page) => {
  for (const [row, name] of names.entries()) {
    await follow(page, "Standings");
    await follow(page, name);
    assert.deepEqual(await texts(page, "h1"), [name]);
    const others = names.filter((other) => other !== name);
    assert.deepEqual(
      await texts(page, "td b"),
      others.map((other) => `${scoreOf(name, other).toFixed(1)}%`),
    );
    const faults = await texts(page, "td:last-child");
    assert.equal(
      faults.reduce((sum, text) => sum + Number(text), 0),
      small.standings[row].faults,
    );
    await follow(page, others[0]);
    const match = await runCommand(page, "small");
    assert.deepEqual(
      match.bots.map((/** @type {any} */ bot) => bot.name).sort(),
      [name, others[0]].sort(),
    );
  }
});

pageTest("results by seat are those of the matches themselves", SMALL, async (page) => {
  await follow(page, names[0]);
  await follow(page, names[1]);
  const tallies = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (let number = 0; number < 10; number++) {
    await page.getByRole("spinbutton").fill(`${number}`);
    const { bots, winner } = await runCommand(page, "small");
    const seat = bots[0].name === names[0] ? 0 : 1;
    tallies[seat][winner === seat ? 0 : winner === null ? 1 : 2]++;
  }
  assert.deepEqual(
    await texts(page, ".pair-line .quiet"),
    tallies.map((tally) => tally.join(" – ")),
  );
});

pageTest("a match on the site is the one that its command plays", SMALL, async (page) => {
  await follow(page, names[1]);
  await follow(page, /^Watch a loss/);
  await assertDrawnAs(page, (await runCommand(page, "small")).frames);
  assert.equal(await page.locator(".log, .drawings").count(), 0);
});

pageTest(
  "the projector plays the top matches, then reveals the podium from third",
  SMALL,
  async (page) => {
    await follow(page, "Projector");
    await click(page, "Start");
    await page.clock.runFor(4_000);
    await press(page, "Space");
    const step = await shownStep(page);
    await page.clock.runFor(60_000);
    assert(step > 0 && step === (await shownStep(page)));
    await press(page, "Space");
    /** @type {Set<string>} */
    const seen = new Set();
    for (let second = 0; second < 200 && (await texts(page, ".holders")).length < 3; second++) {
      await page.clock.runFor(1_000);
      seen.add((await texts(page, ".bout header > b, .holders bdi")).join());
    }
    const matches = [1, 2, 3, 4, 5, 6].map((number) => `Match ${number} of 6`);
    const reveals = [3, 2, 1, 0].map((first) => names.slice(first, 3).reverse().join());
    assert.deepEqual([...seen], [...matches, ...reveals]);
    await press(page, "ArrowLeft");
    assert.equal((await texts(page, ".holders")).length, 2);
    await press(page, "Escape");
    await page.getByRole("heading", { name: "Standings" }).waitFor();
  },
);

pageTest(
  "a table of 150 keeps its headers in view, searches, and gives commands",
  CLASS,
  async (page) => {
    const pseudonyms = await texts(page, "td.name");
    assert.equal(new Set(pseudonyms).size, 150);
    await follow(page, "Cross table");
    await page.locator(".cross").evaluate((table) => table.scrollTo(9_999, 9_999));
    const corner = page.locator(`.cell[title^="${pseudonyms[149]} against ${pseudonyms[148]}:"]`);
    await corner.waitFor();
    assert((await page.locator(".cell").count()) < 1_000);
    const heads = await corner.evaluate((cell) => {
      const [box, table] = [cell, /** @type {Element} */ (cell.closest(".cross"))].map((element) =>
        element.getBoundingClientRect(),
      );
      const points = [
        [table.x + 5, box.y + box.height / 2],
        [box.x + box.width / 2, table.y + 5],
      ];
      return points.map(
        ([x, y]) => document.elementFromPoint(x, y)?.closest(".head")?.lastChild?.textContent,
      );
    });
    assert.deepEqual(heads, [pseudonyms[149], pseudonyms[148]]);
    await page.getByRole("searchbox").fill(pseudonyms[70]);
    assert.deepEqual(await texts(page, ".side-heads a"), [pseudonyms[70]]);
    await page.locator("a.cell").last().click();
    assert.equal((await runCommand(page, "class")).game, "tank");
  },
);

pageTest(
  "a Snark site maps each hiding place to its result",
  "snark/site/index.html",
  async (page) => {
    const second = madeJson("snark.json").standings[1];
    await follow(page, second.name);
    const shots = (await texts(page, ".hunt-map span")).map(Number).filter(Boolean);
    assert.deepEqual(
      [shots.length, shots.reduce((sum, count) => sum + count)],
      [second.kills, second.shots],
    );
    await page.getByTitle("at (7, 2)").click();
    assert.deepEqual((await runCommand(page, "snark")).snark, [7, 2]);
  },
);

// Axe passes over text of one character.
pageTest("zeros can be read in both themes", SMALL, async (page) => {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    const ratios = await contrasts(page, ".zero", ".table-card");
    assert(ratios.length > 0 && Math.min(...ratios) >= 4.5, `${colorScheme}: ${ratios}`);
  }
});

pageTest("axe finds nothing serious in the table of a class", CLASS, async (page) => {
  await follow(page, "Cross table");
  await page.getByRole("searchbox").fill("otter, lynx");
  await assertAccessible(page);
});

for (const run of ["small", "snark", "atlas"]) {
  pageTest(`axe finds nothing serious in any view of ${run}`, `${run}/site/index.html`, (page) =>
    tourSite(page, assertAccessible),
  );
  pageTest(
    `every view of ${run} fits a phone`,
    `${run}/site/index.html`,
    async (page) => {
      const [first] = await texts(page, "td.name");
      const table = run === "snark" ? [] : ["Cross table"];
      for (const name of [
        first,
        /^Watch a win/,
        ...table,
        "Top matches",
        "Standings",
        "Projector",
      ]) {
        await follow(page, name);
        await assertFitsWidth(page);
      }
      await press(page, ...Array(12).fill("ArrowRight"));
      assert((await texts(page, ".holders bdi")).includes(first));
    },
    PHONE,
  );
}

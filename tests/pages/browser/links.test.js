import assert from "node:assert/strict";
import { settle } from "./seeing.js";
import {
  follow,
  leaveBy,
  madeJson,
  madeUrl,
  pageTest,
  press,
  seek,
  shownStep,
  texts,
} from "./support.js";

/** @import { Page } from "playwright-core" */

/** @type {(run: string) => string} */
const siteOf = (run) => `${run}/site/index.html`;

/** @type {(page: Page, run: string, address: string) => Promise<void>} */
async function open(page, run, address) {
  const url = madeUrl(siteOf(run)) + address;
  if (page.url().startsWith(madeUrl(siteOf(run)))) await leaveBy(page, () => page.goto(url));
  else await page.goto(url);
}

/** @param {Page} page */
const cardLinks = (page) =>
  page
    .locator(".replay-card")
    .evaluateAll((cards) => cards.map((card) => card.getAttribute("href") ?? ""));

/**
 * What each link shows: the names, the result and where the tanks start.
 * @type {(page: Page, run: string, links: string[]) => Promise<string[]>}
 */
async function shownBy(page, run, links) {
  const shown = [];
  for (const link of links) {
    await open(page, run, link);
    shown.push((await texts(page, "h1, .result, .seat-card dd")).join("|"));
  }
  return shown;
}

pageTest(
  "a match's link leads to that match or to none, whatever changes",
  siteOf("before"),
  async (page) => {
    await follow(page, "Top matches");
    const links = await cardLinks(page);
    const matches = await shownBy(page, "before", links);
    assert.equal(new Set(matches).size, links.length);
    const kept = [];
    for (const run of ["late", "changed"]) {
      const shown = await shownBy(page, run, links);
      assert.deepEqual(
        shown,
        shown.map((view, at) => (view === "Not found" ? view : matches[at])),
      );
      kept.push(shown.filter((view) => view !== "Not found"));
    }
    assert(
      kept[0].some((view) => view.includes("a b")),
      "no link outlasted the late entry",
    );
    assert(!kept[1].some((view) => view.includes("a b")), "a link outlasted its bot's file");
    await open(page, "changed", "#/match/a%20b/z/0");
    await follow(page, "See the results of a b against z");
    assert.deepEqual(await texts(page, "h1"), ["a b against z"]);
  },
);

pageTest("under pseudonyms, each match has its own link too", siteOf("hidden"), async (page) => {
  await follow(page, "Top matches");
  const links = await cardLinks(page);
  const shown = await shownBy(page, "hidden", links);
  assert(links.length >= 6 && new Set(shown).size === links.length && !shown.includes("Not found"));
});

pageTest(
  "names that differ only by escapes have their own pages",
  siteOf("before"),
  async (page) => {
    for (const name of ["a b", "a%20b", "100%"]) {
      await follow(page, name);
      assert.deepEqual(await texts(page, "h1"), [name]);
      await follow(page, "Standings");
    }
    await open(page, "before", "#/bot/100%");
    assert.deepEqual(await texts(page, "h1"), ["100%"]);
  },
);

pageTest("after a search, ≈ joins only true neighbours", siteOf("class"), async (page) => {
  /** @type {{ name: string, too_close_to_next: boolean }[]} */
  const standings = madeJson("class.json").standings;
  const at = standings.findIndex(
    (bot, at) =>
      bot.too_close_to_next &&
      standings.slice(at, at + 2).every(({ name }) => name.startsWith("student")),
  );
  const [upper, lower] = [standings[at].name, standings[at + 1].name];
  const last = standings.findLast(({ name }) => name.startsWith("student"))?.name;
  for (const [query, marks] of [
    [`${upper},${lower}`, 1],
    [`${upper},${last}`, 0],
    [upper, 0],
  ]) {
    await page.getByRole("searchbox").fill(`${query}`);
    assert.equal((await texts(page, "abbr")).length, marks, `${query}`);
  }
});

pageTest(
  "Back and reloading return to the same search and place",
  siteOf("class"),
  async (page) => {
    const place = async () => [
      await page.getByRole("searchbox").inputValue(),
      await texts(page, "td.name"),
      await page.evaluate(() => scrollY),
    ];
    await page.getByRole("searchbox").fill("student");
    const link = page.locator("td.name a >> visible=true").nth(35);
    await link.scrollIntoViewIfNeeded();
    const before = await place();
    assert(Number(before[2]) > 500);
    await leaveBy(page, () => link.click());
    assert.deepEqual(
      [await page.getByRole("searchbox").inputValue(), await page.evaluate(() => scrollY)],
      ["", 0],
    );
    await leaveBy(page, () => page.goBack());
    assert.deepEqual(await place(), before);
    assert(await link.evaluate((it) => it.matches(":focus")));
    await page.reload();
    assert.deepEqual(await place(), before);
  },
);

pageTest("Back returns to the same cells of the cross table", siteOf("class"), async (page) => {
  await follow(page, "Cross table");
  await page.getByRole("searchbox").fill("student");
  await page.locator(".cross").evaluate((table) => table.scrollTo(320, 480));
  await settle(page);
  const cells = () =>
    page.locator("a.cell").evaluateAll((all) => all.map((it) => it.getAttribute("href")));
  const before = await cells();
  await leaveBy(page, () =>
    page
      .locator("a.cell")
      .nth(before.length >> 1)
      .dispatchEvent("click"),
  );
  await leaveBy(page, () => page.goBack());
  await settle(page);
  assert.deepEqual(
    await page.locator(".cross").evaluate((it) => [it.scrollLeft, it.scrollTop]),
    [320, 480],
  );
  assert.deepEqual(await cells(), before);
});

pageTest("Back returns to the same step of a match", siteOf("before"), async (page) => {
  await follow(page, "Top matches");
  await leaveBy(page, () => page.locator(".replay-card").first().click());
  await seek(page, 12);
  await press(page, "+");
  await follow(page, "See them");
  await leaveBy(page, () => page.goBack());
  assert.deepEqual([await shownStep(page), await page.getByLabel("Speed").inputValue()], [12, "2"]);
});

pageTest(
  "after a late entry, every link between unchanged bots still plays",
  siteOf("before"),
  async (page) => {
    const links = [];
    for (const address of ["#/matches", "#/bot/z", "#/bot/a%20b"]) {
      await open(page, "before", address);
      links.push(...(await cardLinks(page)));
    }
    assert(links.length > 10);
    assert.deepEqual(await shownBy(page, "late", links), await shownBy(page, "before", links));
  },
);

pageTest("a number after a match's link opens it at that tick", siteOf("before"), async (page) => {
  await follow(page, "Top matches");
  await open(page, "before", `${(await cardLinks(page))[0]}#20`);
  assert.equal(await shownStep(page), 20);
});

pageTest("the projector keeps its place after a reload", siteOf("before"), async (page) => {
  await follow(page, "Projector");
  await press(page, ...Array(12).fill("ArrowRight"));
  const podium = await texts(page, ".finale");
  await page.reload();
  assert.deepEqual(await texts(page, ".finale"), podium);
  assert.equal(podium.length, 1);
});

pageTest(
  "the winner of a match that is shown is as often blue as black",
  siteOf("seats"),
  async (page) => {
    const winners = await page.evaluate(() =>
      [...document.querySelectorAll("[id^=replay-]")].map(
        (block) => JSON.parse(block.textContent ?? "").winner,
      ),
    );
    const [black, blue] = [0, 1].map((seat) => winners.filter((winner) => winner === seat).length);
    assert(Math.min(black, blue) > 0.3 * (black + blue), `${black} to ${blue}`);
  },
);

import assert from "node:assert/strict";
import {
  assertDrawnAs,
  assertFitsWidth,
  click,
  MARKUP,
  madeJson,
  PHONE,
  pageTest,
  press,
  seek,
  shownStep,
  texts,
} from "./support.js";

const duel = madeJson("duel.json");

pageTest("the positions drawn are the replay's", "duel.html", (page) =>
  assertDrawnAs(page, duel.frames),
);

pageTest("the panel shows each tank's state and fuel", "duel.html", async (page) => {
  await seek(page, 20);
  for (const seat of [0, 1]) {
    const { x, y, gun, fuel } = duel.frames[20].tanks[seat];
    const [position, angle, , used] = await texts(page, `.seat-card.seat-${seat} dd`);
    assert.deepEqual([position, angle, used], [`${x}, ${y}`, `${gun}°`, fuel.toLocaleString("en")]);
  }
});

pageTest("buttons and keys step, jump and stop at the ends", "duel.html", async (page) => {
  /** @type {[string, number][]} */
  const clicks = [
    ["Step back", 0],
    ["Step forward", 1],
    ["Go to the end", duel.ticks],
    ["Step back", duel.ticks - 1],
    ["Go to the start", 0],
  ];
  for (const [name, tick] of clicks) {
    await click(page, name);
    assert.equal(await shownStep(page), tick, name);
  }
  /** @type {[string, number][]} */
  const keys = [
    ["Shift+ArrowRight", 10],
    ["ArrowLeft", 9],
    ["End", duel.ticks],
    ["ArrowRight", duel.ticks],
    ["Home", 0],
  ];
  for (const [key, tick] of keys) {
    await press(page, key);
    assert.equal(await shownStep(page), tick, key);
  }
  await page.getByRole("slider").click();
  const middle = await shownStep(page);
  assert(Math.abs(middle - duel.ticks / 2) <= 2, `a click in the middle went to ${middle}`);
  await press(page, "ArrowRight");
  assert.equal(await shownStep(page), middle + 1);
});

pageTest("play keeps the game's time at each speed, and pause holds", "full.html", async (page) => {
  /** @param {number} expected */
  const assertTicksInASecond = async (expected) => {
    const before = await shownStep(page);
    await page.clock.runFor(1_000);
    const ticks = (await shownStep(page)) - before;
    assert(Math.abs(ticks - expected) <= expected / 10, `${ticks} ticks, not ${expected}`);
  };
  await click(page, "Play");
  await assertTicksInASecond(50);
  await press(page, "+");
  await assertTicksInASecond(100);
  await press(page, "Space");
  await assertTicksInASecond(0);
  await page.getByLabel("Speed").selectOption("0.5");
  await click(page, "Play");
  await assertTicksInASecond(25);
  await click(page, "Pause");
  await assertTicksInASecond(0);
});

pageTest(
  "a match plays by itself and stops at its end",
  "markup.html",
  async (page) => {
    await page.clock.runFor(1_000);
    assert.equal(await shownStep(page), 30);
    assert(await page.getByRole("button", { name: "Play" }).isVisible());
  },
  { reducedMotion: "no-preference" },
);

pageTest("each kind of shot is marked, and looks different", "duel.html", async (page) => {
  const words = { hit: "Hits", glance: "Glances off", slow: "Too slow" };
  for (const [kind, caption] of Object.entries(words)) {
    const tick = duel.frames.findIndex((/** @type {any} */ frame) => frame.tanks[0].shot === kind);
    assert(tick > 0, `the duel has no ${kind}`);
    assert(await page.locator(`.lane.seat-0 .${kind}`).count());
    await seek(page, tick - 1);
    await press(page, "n");
    assert.deepEqual(await texts(page, `.seat-0 .shot.${kind}`), [caption]);
    assert.equal(await page.locator(".seat-0 .laser").count(), kind === "slow" ? 0 : 1);
  }
});

pageTest("overruns and faults are marked and told", "markup.html", async (page) => {
  await press(page, "n");
  assert.equal(await shownStep(page), 10);
  assert.deepEqual(await texts(page, ".status"), ["Overrun", "Overrun"]);
  assert.equal(
    await page.locator(".lane.seat-1 .overrun").count(),
    madeJson("markup.json").overruns[1],
  );
  assert.deepEqual(await texts(page, ".fault-note"), []);
  await press(page, "n");
  assert.equal(await page.locator(".lane.seat-0 .fault").getAttribute("data-step"), "30");
  assert.deepEqual(await texts(page, ".status"), ["Faulted", "Faulted"]);
});

pageTest(
  "switches hide range circles, aim lines and one bot's drawings",
  "markup.html",
  async (page) => {
    await seek(page, 5);
    const layers = [".range", ".aim", ".seat-0 .drawings", ".seat-1 .drawings"];
    const shown = () => Promise.all(layers.map(async (layer) => (await texts(page, layer)).length));
    assert.deepEqual(await shown(), [2, 2, 1, 1]);
    assert.equal(await page.locator(".seat-0 .drawings line").getAttribute("x2"), "5");
    await page.getByLabel("Range circles").click();
    await page.getByLabel("Blue’s drawings").click();
    assert.deepEqual(await shown(), [0, 2, 1, 0]);
    assert.deepEqual(
      [await texts(page, ".labels"), await texts(page, ".seat-1 .labels")],
      [[MARKUP], []],
    );
    await press(page, "r", "a", "1", "2");
    assert.deepEqual(await shown(), [2, 0, 0, 1]);
  },
);

pageTest("markup in a name, seed, log, label or fault stays text", "markup.html", async (page) => {
  await seek(page, 5);
  assert.deepEqual(await texts(page, ".log-line.now .text"), [MARKUP, MARKUP]);
  assert.equal(await page.locator(".log-line").count(), 10);
  await press(page, "End");
  for (const selector of ["h1", ".seed", ".name", ".labels text", ".fault-note"]) {
    assert((await texts(page, selector))[0].includes(MARKUP), selector);
  }
  assert.equal(await page.title(), `${MARKUP} against ${MARKUP}`);
});

pageTest(
  "a full log keeps the page small, and its earlier lines can be fetched",
  "full.html",
  async (page) => {
    for (const tick of [2_000, 700, 1_500]) {
      await seek(page, tick);
      assert((await page.locator("*").count()) < 1_000);
    }
    assert.equal((await texts(page, ".log-line .text"))[0], "\\u{1}");
    await page.locator(".earlier").click();
    assert.equal(await page.locator(".log-line").count(), 75);
  },
);

pageTest("the log can be narrowed to one bot", "markup.html", async (page) => {
  await seek(page, 3);
  await page.getByLabel("Whose log").selectOption({ index: 2 });
  assert.deepEqual(await texts(page, ".log-line .when"), ["1", "2", "3"]);
  assert.equal(await page.locator(".log-line .seat-1").count(), 3);
});

pageTest("a hunt shows its shots, hints and shrinking region", "hunt.html", async (page) => {
  const { shots } = madeJson("hunt.json");
  assert(shots.length > 1);
  for (const [index, { x, y, hint, possible }] of shots.entries()) {
    await press(page, "ArrowRight");
    const region = await page.locator(".region").evaluate((/** @type {SVGRectElement} */ rect) => {
      const { x, y, width, height } = rect.getBBox();
      return { x: [x, x + width - 1], y: [10 - y - height, 9 - y] };
    });
    assert.deepEqual(region, possible);
    const marker = await page.locator(".hunt-shot").nth(index).getAttribute("transform");
    assert(marker?.startsWith(`translate(${x + 0.5} ${9.5 - y})`));
    const [words] = (await texts(page, ".hint b")).slice(-1);
    assert.equal(words.replace(/↑|orth|ast|outh|est|-/g, ""), hint.toLowerCase());
  }
});

pageTest("an Atlas chain grows, with points and lock-outs", "atlas.html", async (page) => {
  const { turns, scores } = madeJson("atlas.json");
  const failure = turns.findIndex((/** @type {any} */ turn) => turn.action === "fail");
  await press(page, "End");
  assert.equal(await page.locator(".chain li").count(), turns.length + 1);
  const points = await texts(page, ".figures div:first-child dd");
  assert.deepEqual(
    points.map((text) => Number(text.replace(",", ""))),
    scores,
  );
  await seek(page, failure + 1);
  const added = turns.slice(0, failure).map((/** @type {any} */ turn) => turn.name);
  assert.deepEqual(await texts(page, ".link-add bdi"), added);
  assert.deepEqual(await texts(page, ".link-fail"), [`Locked out: ${turns[failure].reason}`]);
  assert.deepEqual(await texts(page, ".status"), ["Locked out", "Playing"]);
});

for (const name of ["markup", "hunt", "atlas"]) {
  pageTest(
    `${name} fits a phone, and switches from dark to light`,
    `${name}.html`,
    async (page) => {
      await press(page, "End");
      await assertFitsWidth(page);
      const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await paper(), "rgb(16, 19, 25)");
      await click(page, "Switch between light and dark");
      assert.equal(await paper(), "rgb(245, 244, 240)");
    },
    { ...PHONE, colorScheme: "dark" },
  );
}

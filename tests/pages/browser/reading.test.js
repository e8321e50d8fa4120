import assert from "node:assert/strict";
import { assertAccessible, assertWhollySeen, contrasts } from "./seeing.js";
import {
  click,
  LAPTOP,
  madeJson,
  pageTest,
  press,
  seek,
  shownStep,
  tabTo,
  texts,
} from "./support.js";

const LABELS = 7;

pageTest(
  "labels stay on the field, clear of the tank that they name",
  "labels.html",
  async (page) => {
    const lastTick = madeJson("labels.json").ticks;
    for (let tick = 1; tick < lastTick; tick += 20) {
      await seek(page, tick);
      const { field, tanks, labels, isOnTop } = await page.locator(".field").evaluate((field) => {
        /** @param {string} selector */
        const all = (selector) => [...field.querySelectorAll(selector)];
        /** @type {(element: Element) => DOMRect} */
        const box = (element) => element.getBoundingClientRect().toJSON();
        const labels = all("g:is(.seat-0, .seat-1) text");
        return {
          field: box(field),
          tanks: all(".dome").map(box),
          labels: labels.map(box),
          isOnTop: all(".turret, g:is(.seat-0, .seat-1) text").indexOf(labels[0]) === 2,
        };
      });
      assert(isOnTop && labels.length === LABELS);
      for (const { left, top, right, bottom } of labels) {
        assert(
          left >= field.left && right <= field.right,
          `tick ${tick}: from x ${left} to ${right}`,
        );
        assert(
          top >= field.top && bottom <= field.bottom,
          `tick ${tick}: from y ${top} to ${bottom}`,
        );
      }
      for (const [label, tank] of [
        [labels[0], tanks[1]],
        [labels[1], tanks[0]],
      ]) {
        const gap = Math.max(tank.top - label.bottom, label.top - tank.bottom);
        assert(gap >= 0 && gap < tank.height, `tick ${tick}: a gap of ${gap}`);
      }
    }
  },
);

pageTest("a label of any colour can be read in both themes", "labels.html", async (page) => {
  await seek(page, 1);
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    const ratios = await contrasts(page, ".field .seat-0 text", ".field");
    assert(ratios.length === LABELS && Math.min(...ratios) >= 4.5, `${colorScheme}: ${ratios}`);
  }
});

pageTest("after a click on a menu or a box, keys steer the match", "crashes.html", async (page) => {
  const [speed, whose, trails] = ["Speed", "Whose log", "Trails"].map((label) =>
    page.getByLabel(label),
  );
  /** @type {(menu: typeof speed) => () => Promise<void>} */
  const choose = (menu) => async () => {
    await menu.click();
    await press(page, "ArrowDown", "Enter");
  };
  const settings = async () => [
    await speed.inputValue(),
    await whose.evaluate((/** @type {HTMLSelectElement} */ menu) => menu.selectedIndex),
    await trails.isChecked(),
  ];
  for (const use of [choose(speed), choose(whose), () => trails.click()]) {
    for (const key of ["ArrowRight", "Space"]) {
      await seek(page, 3);
      await use();
      const chosen = await settings();
      await press(page, key);
      assert.equal(await shownStep(page), key === "Space" ? 3 : 4);
      assert.equal(await page.getByRole("button", { name: "Pause" }).isVisible(), key === "Space");
      assert.deepEqual(await settings(), chosen);
    }
  }
  assert.deepEqual(await settings(), ["4", 2, true]);
});

pageTest("a control that was reached by Tab keeps its own keys", "crash.html", async (page) => {
  const [speed, trails] = [page.getByLabel("Speed"), page.getByLabel("Trails")];
  await tabTo(page, speed);
  await press(page, "ArrowDown", "ArrowRight", "ArrowDown");
  assert.deepEqual([await speed.inputValue(), await shownStep(page)], ["4", 1]);
  await tabTo(page, trails);
  await press(page, "Space");
  assert(!(await trails.isChecked()));
  assert(await page.getByRole("button", { name: "Play" }).isVisible());
});

for (const name of ["crash", "crashes"]) {
  pageTest(
    `on a small laptop, ${name} shows the log and the fault`,
    `${name}.html`,
    async (page) => {
      for (const width of [1366, 1024]) {
        await page.setViewportSize({ ...LAPTOP.viewport, width });
        await press(page, "End");
        await assertWhollySeen(page, ".log-line.now, .fault-note, .counter");
        assert((await texts(page, ".log-line.now")).length > 0);
      }
    },
  );
}

pageTest(
  "an overrun is explained from its tick on",
  "crash.html",
  async (page) => {
    await seek(page, 9);
    assert.deepEqual(await texts(page, ".overrun-note"), []);
    await press(page, "End");
    const [note, ...others] = await texts(page, ".overrun-note");
    const [overruns] = madeJson("crash.json").overruns;
    assert.match(
      note,
      RegExp(`^faulty: ${overruns} overruns?\\. It used all 100,000 fuel .* no fault`),
    );
    assert.deepEqual(others, []);
    await assertWhollySeen(page, ".overrun-note");
  },
  LAPTOP,
);

pageTest("at the end, no card says that its bot still plays", "atlas.html", async (page) => {
  const { winner } = madeJson("atlas.json");
  await press(page, "End");
  assert.deepEqual(await texts(page, ".status"), winner ? ["Loses", "Wins"] : ["Wins", "Loses"]);
});

pageTest("the theme that was chosen outlasts a reload", "hunt.html", async (page) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  for (const isLight of [false, true]) {
    await click(page, "Switch between light and dark");
    await page.reload();
    assert.equal((await paper()) === light, isLight);
  }
  // Back at the system's theme, it follows the system again.
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await paper(), light);
});

pageTest("a browser that refuses storage still shows the page", "hunt.html", async (page) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("refused", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await page.reload();
  await click(page, "Switch between light and dark");
  assert.equal(await page.evaluate(() => document.documentElement.style.colorScheme), "dark");
});

for (const name of ["labels", "crash", "crashes", "atlas", "hunt"]) {
  pageTest(`axe finds nothing serious in ${name}`, `${name}.html`, async (page) => {
    for (const key of ["n", "End"]) {
      await press(page, key);
      await assertAccessible(page);
    }
  });
}

import assert from "node:assert/strict";
import { assertAccessible, assertWhollySeen } from "./seeing.js";
import { assertFitsWidth, LAPTOP, PHONE, pageTest, press, texts } from "./support.js";

pageTest(
  "a traceback leads with its cause, and underlines what Python points at",
  "crash.html",
  async (page) => {
    await press(page, "End");
    const cause = "ZeroDivisionError: division by zero";
    assert.deepEqual(await texts(page, ".fault-note b"), [`bot faulted at tick 7: ${cause}`]);
    assert.deepEqual((await texts(page, ".fault-note pre")).join().trimEnd().split("\n"), [
      "Traceback (most recent call last):",
      'File "bot.py", line 8, in maneuver',
      "closing_speed(300, 200, 7 - tank.tick())",
      'File "bot.py", line 4, in closing_speed',
      "return abs(distance_at_the_start - distance_now) + distance_now / ticks_left + 1",
      cause,
      "Its variables then:",
      "distance_at_the_start = 300",
      "distance_now = 200",
      "ticks_left = 0",
    ]);
    assert.deepEqual(await texts(page, ".fault-note mark"), [
      "closing_speed(300, 200, 7 - tank.tick())",
      "distance_now / ticks_left",
    ]);
    await assertWhollySeen(page, ".fault-note, .log-line.now");
    await assertAccessible(page);
  },
  LAPTOP,
);

pageTest(
  "a traceback fits a phone",
  "crash.html",
  async (page) => {
    await press(page, "End");
    await assertFitsWidth(page);
    await page.locator(".fault-note").scrollIntoViewIfNeeded();
    await assertWhollySeen(page, ".fault-note");
  },
  PHONE,
);

pageTest(
  "the note on a bot that overruns says where its fuel goes",
  "slow.html",
  async (page) => {
    await press(page, "End");
    assert.match(
      (await texts(page, ".overrun-note:has(.seat-1) .functions")).join(),
      /^think near line 4 \((9\d|100)%\)/,
    );
    assert.deepEqual(await texts(page, ".overrun-note:has(.seat-0)"), []);
    await assertWhollySeen(page, ".overrun-note");
  },
  LAPTOP,
);

import assert from "node:assert/strict";
import { test } from "node:test";
import { activate, api, enrol, inspect, lab, signIn, visitor, write } from "./lab.js";
import { assertWhollySeen } from "./seeing.js";

/** @import { Page } from "playwright-core" */

const [first, teammate, second, third, late] = await enrol(
  "team,member\nred,Student A\nred,Student B\ngreen,Student C\nblue,Student D\ngrey,Student E",
);
const bot = (/** @type {string} */ line) => `import tank\n\n\ndef maneuver():\n    ${line}\n`;
const code = async (/** @type {Page} */ page) =>
  (await page.locator(".cm-line").allTextContents()).join("\n");
const saved = (/** @type {Page} */ page) => page.getByText("Saved", { exact: true }).waitFor();

test("a teammate's save leaves the cursor and one's own undo, and marks an old verdict", async (context) => {
  const page = await visitor(context);
  await signIn(page, first);
  await signIn(await visitor(context), teammate);
  await write(page, bot("pass"));
  await page.clock.fastForward(1000);
  await saved(page);
  await activate(page, "Grade");
  await page.getByText("Your bot cannot yet").waitFor();
  await page.locator(".cm-line", { hasText: "pass" }).click();
  await page.keyboard.press("End");

  const { revision } = await api(teammate.token, "GET /draft");
  await api(
    teammate.token,
    "PUT /draft",
    JSON.stringify({ revision, text: `# above\n${bot("pass")}# below` }),
  );
  await page.clock.fastForward(9000);
  await page.locator("#verdict").getByText("Your code has changed since this result.").waitFor();
  await page.keyboard.insertText(" # mine");
  assert.equal(await code(page), `# above\n${bot("pass # mine")}# below`);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  assert.match(await code(page), /# above.*# below/s);
});

test("a loss is repeated with the present code, by a click or by its seed", async (context) => {
  const page = await visitor(context);
  await signIn(page, second);
  await activate(page, "Grade");
  const playedBy = async (/** @type {() => Promise<unknown>} */ act) => {
    const [response] = await Promise.all([page.waitForResponse("**/runs"), act()]);
    await page.locator("#run [aria-busy]").waitFor({ state: "detached" });
    return (await response.json()).match;
  };
  let loss = { seat: 0, seed: "" };
  for (let at = 0; loss.seat === 0; at++) {
    await page.getByRole("button", { name: "Advice" }).click();
    loss = await playedBy(() =>
      page
        .getByRole("button", { name: /^Watch/ })
        .nth(at)
        .click(),
    );
  }
  await write(page, bot("print('new')"));
  assert.deepEqual(
    await playedBy(() => activate(page, "Play this very match again with my code")),
    loss,
  );
  await page.getByLabel("Seed").fill(loss.seed);
  assert.deepEqual(await playedBy(() => activate(page, "Run")), loss);
});

test("an error's cause is in view, Grade says why it cannot play, and the API is this lab's", async (context) => {
  const page = await visitor(context, { viewport: { width: 1366, height: 633 } });
  await signIn(page, second);
  const calls = Array.from({ length: 8 }, (_, at) => `def f${at}():\n    f${at + 1}()\n`).join("");
  await write(page, bot("f0()") + calls);
  await activate(page, "Run");
  await page.locator("#problem .cause").getByText("NameError").waitFor();
  await assertWhollySeen(page, "#problem .cause");
  await write(page, bot("tank.fire("));
  await activate(page, "Grade");
  await page.locator("#verdict").getByText("It could not be graded.").waitFor();
  await page.locator("#problem").getByText("SyntaxError").waitFor();

  await write(page, bot("tank.").trimEnd());
  await page.keyboard.type("RA");
  await page.getByRole("option", { name: "RANGE", exact: true }).waitFor();
  await activate(page, "API");
  const names = await page.locator(".reference dt").allTextContents();
  assert(
    ["Pose.position", "tank.RANGE = 200", "tank.Color.RED = 0xE5484D"].every((name) =>
      names.includes(name),
    ),
    `${names}`,
  );
  assert(!names.some((name) => /walls|beacon/i.test(name)));
  await page.goto(`${lab.url}/guide`);
  await page.getByText("20 points if you hand in a bot that can play.").waitFor();
  await page.getByRole("heading", { name: "Fuel" }).waitFor();
});

test("a double click on Hand in again hands in once, and the receipt names the version", async (context) => {
  const page = await visitor(context);
  await signIn(page, third);
  for (const number of [1, 2, 3])
    await api(third.token, "POST /submissions?filename=bot.py", bot(`${number}`));
  await page.goto(`${lab.url}/versions`);
  const box = await page.getByRole("button", { name: "Hand in again: version 1" }).boundingBox();
  assert(box);
  await page.mouse.move(box.x + 9, box.y + 9);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    // The rows have moved by the time of the second click.
    await page.getByRole("cell", { name: "4 graded" }).waitFor();
  }
  await page.getByText(/version 4, a copy of version 1, was handed in at .* UTC/).waitFor();
  assert.equal(await page.locator("[aria-busy]").count(), 0);
  assert.equal((await api(third.token, "GET /submissions")).submissions.length, 4);
});

test("the workbench says what is handed in, and that the deadline has passed, even offline", async (context) => {
  const page = await visitor(context, undefined, /ERR_INTERNET_DISCONNECTED/);
  const soon = new Date(Date.now() + 3_600_000).toISOString().slice(0, 16);
  await api(lab.token, "PUT /deadline", JSON.stringify({ time: soon, zone: "UTC" }));
  await signIn(page, late);
  await page.getByText("Nothing is handed in yet.").waitFor();
  await activate(page, "Hand in");
  await page.getByText("Receipt: version 1").waitFor();
  await page.reload();
  await page
    .getByText("Version 1 is the one that is graded. The draft is the same as version 1.")
    .waitFor();
  await page.locator("#editor[data-ready]").waitFor();
  await page.context().setOffline(true);
  await page.clock.fastForward(2 * 3_600_000);
  await page.getByText(/The deadline was .* UTC/).waitFor();
  await page.getByText("The server cannot be reached.").waitFor();
  await page.context().setOffline(false);

  await api(lab.token, "PUT /settings", JSON.stringify({ keys: { "late.penalty_percent": "25" } }));
  await api(lab.token, "PUT /deadline", JSON.stringify({ time: "2001-01-01T10:00" }));
  await page.goto(`${lab.url}/versions`);
  await page.getByText(/Version 1 is the one that is graded. It is late.*loses 25%/).waitFor();
  await inspect(page, "versions-late");
});

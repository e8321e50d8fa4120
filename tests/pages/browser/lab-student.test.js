import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  activate,
  api,
  enrol,
  inspect,
  lab,
  signIn,
  visitor,
  waitUntilUsable,
  write,
} from "./lab.js";
import { madePath, PHONE } from "./support.js";

const AIMING = `import tank


def maneuver():
    enemy = tank.enemy_position()
    if tank.distance_to(enemy) > 150:
        tank.move(tank.position().direction_to(enemy))

    error = tank.angle_difference(tank.gunposition(), tank.bearing_to(enemy))
    tank.rotateTurret(tank.LEFT if error > 0 else tank.RIGHT)
    tank.fire()
`;

const [first, second, rival] = await enrol(
  "team,member\nred,Student A\ngreen,Student B\nblue,Student C",
);
await api(rival.token, "POST /submissions?filename=bot.wasm", readFileSync(madePath("bot.wasm")));

test("by keyboard alone: from a link to a receipt, and to a loss on the ladder", async (context) => {
  const page = await visitor(context);
  await page.goto(first.link);
  await page.getByRole("heading", { name: "Welcome, Student A" }).waitFor();
  await inspect(page, "invitation");
  await signIn(page, first);
  assert.match(await page.locator(".cm-content").innerText(), /def maneuver/);
  await inspect(page, "workbench-new");

  await activate(page, "Grade");
  await page.getByText("It never turned its gun").waitFor();
  await inspect(page, "workbench-advice");
  await activate(page, /^Watch 1: .*lost/);
  await page.frameLocator("iframe").getByText("random wins").first().waitFor();

  await write(page, AIMING.replace("tank.fire()", "tank.fir()"));
  await page.keyboard.press("Control+Enter");
  await page.getByRole("alert").getByText("Did you mean: 'fire'").waitFor();
  assert.equal((await page.locator(".faulty-line").innerText()).trim(), "tank.fir()");
  await inspect(page, "workbench-error");

  await write(page, `${AIMING}    tank.dra`);
  await page.keyboard.type("w_");
  await page.getByRole("option", { name: "draw_circle" }).waitFor();
  await write(page, AIMING);
  await page.getByLabel("against").selectOption("hunter");
  await page.getByLabel("Seed").fill("7");
  await activate(page, "Run");
  await page.frameLocator("iframe").getByRole("heading", { name: "red against hunter" }).waitFor();
  assert(await page.locator("#problem").isHidden());
  await page.frameLocator("iframe").getByRole("slider").fill("10");
  const frame = await page.locator("iframe").boundingBox();
  for (const part of [".stage", ".controls"]) {
    const box = await page.frameLocator("iframe").locator(part).boundingBox();
    const isWhole =
      box && frame && box.y >= frame.y && box.y + box.height <= frame.y + frame.height;
    assert(isWhole, `${part} is cut off`);
  }
  await inspect(page, "workbench-match");
  await activate(page, "API");
  await inspect(page, "workbench-api");

  await activate(page, "Hand in");
  await page.getByText("Receipt: version 1 was handed in").waitFor();
  const file = await page.request.get(`${lab.url}/api/v1/submissions/1/file`);
  assert.equal(await file.text(), AIMING);
  await api(first.token, "POST /submissions?filename=bot.py", AIMING.replace("150", "190"));
  await activate(page, "See it on the ladder");
  await page.getByText("with version 2").waitFor();
  await page.getByText("All matches are played.").waitFor();
  await inspect(page, "ladder");
  await activate(page, /^Match \d+ against/);
  await page.getByText("Version 2 played this match.").waitFor();
  await activate(page, "Debug");
  await page.frameLocator("iframe").getByRole("slider").fill("3");
  await page.locator(".position").getByText("Tick 3, step 1").waitFor();
  await page.locator(".source-line").getByText("> 190").waitFor();
  await page.goBack();
  await activate(page, "Rules");
  await page.getByRole("heading", { name: "The rules and the API" }).waitFor();
  await inspect(page, "guide");
});

test("on a phone: a classmate, an upload, a refusal, and going back a version", async (context) => {
  const page = await visitor(context, { ...PHONE, hasTouch: true }, /status of (422|401)/);
  await signIn(page, second);
  await page.getByLabel("against").selectOption("blue");
  await page.getByRole("button", { name: "Run" }).tap();
  await page.frameLocator("iframe").getByRole("heading", { name: "green against blue" }).waitFor();
  await page.getByRole("button", { name: "Hand in" }).tap();
  await page.getByText("Receipt: version 1").waitFor();

  await page.getByRole("link", { name: "Versions" }).tap();
  await waitUntilUsable(page, page.getByLabel("A .py, .java or .wasm file"));
  const upload = async (/** @type {string} */ name, /** @type {Buffer} */ buffer) => {
    await page
      .getByLabel("A .py, .java or .wasm file")
      .setInputFiles({ name, mimeType: "", buffer });
    await page.getByRole("button", { name: "Hand in", exact: true }).tap();
  };
  await upload("broken.py", Buffer.from("import tank\ndef maneuver(:"));
  await page.getByRole("alert").getByText("line 2").waitFor();
  writeFileSync(madePath("edited.py"), "import tank");
  await page.getByLabel("A .py, .java or .wasm file").setInputFiles(madePath("edited.py"));
  rmSync(madePath("edited.py"));
  await page.getByRole("button", { name: "Hand in", exact: true }).tap();
  await page.getByRole("alert").getByText("edited.py has changed since you chose it").waitFor();
  await upload("mine.wasm", readFileSync(madePath("bot.wasm")));
  await page.getByText("Receipt: version 2").waitFor();
  await page.getByRole("button", { name: "Hand in again: version 1" }).tap();
  await page.getByRole("cell", { name: "3 graded" }).waitFor();
  await inspect(page, "versions");

  await page.getByRole("button", { name: "Sign out" }).tap();
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
  await page.goto(`${lab.url}/versions`);
  await page.getByText("You are not signed in").waitFor();
  await inspect(page, "failure");
});

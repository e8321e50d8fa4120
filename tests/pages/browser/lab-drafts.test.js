import assert from "node:assert/strict";
import { test } from "node:test";
import { activate, api, enrol, inspect, lab, signIn, visitor } from "./lab.js";

/** @import { Page } from "playwright-core" */

const [first, teammate, alone] = await enrol(
  "team,member\nred,Student A\nred,Student B\nblue,Student C",
);
const editor = (/** @type {Page} */ page) => page.locator("#editor textarea");
const saved = (/** @type {Page} */ page) => page.getByText("Saved", { exact: true }).waitFor();
const draftOf = async (/** @type {string} */ token) => (await api(token, "GET /draft")).text;

test("a teammate's edit is followed, or asked about, and the other text is kept", async (context) => {
  const [ours, theirs] = [await visitor(context), await visitor(context)];
  await signIn(ours, first);
  await signIn(theirs, teammate);
  await editor(ours).fill("\nimport tank\ndef maneuver():");
  await ours.keyboard.press("Enter");
  await ours.keyboard.type("tank.fire()");
  await saved(ours);
  const typed = "\nimport tank\ndef maneuver():\n    tank.fire()";
  assert.equal(await draftOf(first.token), typed);
  await theirs.getByText("Student A has changed the draft.").waitFor();
  assert.equal(await editor(theirs).inputValue(), typed);
  await ours.reload();
  await ours.locator("#editor[data-ready]").waitFor();
  assert.equal(await editor(ours).inputValue(), typed);
  await activate(ours, "Run");
  await ours.frameLocator("iframe").getByRole("slider").waitFor();

  for (const [choice, winner, loser] of [
    ["Keep mine", "# ours 1", "# theirs 1"],
    ["Take theirs", "# theirs 2", "# ours 2"],
  ]) {
    const [mine, other] = choice === "Keep mine" ? [winner, loser] : [loser, winner];
    // Holding our save back makes sure that theirs comes first.
    const { promise: released, resolve: release } = Promise.withResolvers();
    await ours.route("**/api/v1/draft", (route) => released.then(() => route.continue()));
    await editor(ours).fill(mine);
    await api(
      teammate.token,
      "PUT /draft",
      JSON.stringify({ text: other, revision: 0, overrule: true }),
    );
    release(null);
    await ours.getByText("Student B saved another text").waitFor();
    await ours.unrouteAll({ behavior: "wait" });
    assert.deepEqual(await ours.locator("#clash mark").allTextContents(), [
      `${mine}\n`,
      `${other}\n`,
    ]);
    await inspect(ours, "workbench-clash");
    await activate(ours, choice);
    await saved(ours);
    assert.deepEqual(
      [await editor(ours).inputValue(), await draftOf(first.token)],
      [winner, winner],
    );

    await theirs.goto(`${lab.url}/versions`);
    await theirs.locator("#set-aside").getByRole("button", { name: /^Edit/ }).first().click();
    assert.equal(await editor(theirs).inputValue(), loser);
  }
});

test("text that was written without a connection outlasts its tab", async (context) => {
  const page = await visitor(context, undefined, /ERR_INTERNET_DISCONNECTED/);
  await signIn(page, alone);
  await page.context().setOffline(true);
  await editor(page).fill("# written offline");
  await page.getByText("Not saved yet, but kept in this browser.").waitFor();
  await page.close();
  await page.context().setOffline(false);
  assert.notEqual(await draftOf(alone.token), "# written offline");

  const again = await page.context().newPage();
  await again.goto(lab.url);
  await again.getByText("Your unsaved text from last time is back.").waitFor();
  await saved(again);
  assert.equal(await draftOf(alone.token), "# written offline");
});

test("an open page does not act for whoever signs in next", async (context) => {
  const page = await visitor(context, undefined, /status of 409/);
  await signIn(page, first);
  const before = await draftOf(alone.token);
  await signIn(await page.context().newPage(), alone);
  await editor(page).fill("import tank # not theirs");
  await activate(page, "Hand in");
  await page.getByRole("alert").getByText("Someone else has signed in").waitFor();
  await page.getByText("Not saved yet, but kept in this browser. Someone else").waitFor();
  assert.equal(await draftOf(alone.token), before);
  assert.deepEqual((await api(alone.token, "GET /submissions")).submissions, []);
});

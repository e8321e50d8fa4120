import assert from "node:assert/strict";
import { test } from "node:test";
import {
  activate,
  api,
  choosePassword,
  declining,
  enrol,
  inspect,
  lab,
  signIn,
  visitor,
} from "./lab.js";

/** @import { Page } from "playwright-core" */

const [leaver, offline, earlier, crasher, slow, commuter] = await enrol(
  "team,member\na,Student A\nb,Student B\nc,Student C\nd,Student D\ne,Student E\nf,Student F",
);
const editor = (/** @type {Page} */ page) => page.locator("#editor textarea");
const signedOut = (/** @type {Page} */ page) =>
  page.getByRole("heading", { name: "Sign in" }).waitFor();

test("signing out saves first, and leaves nothing in the browser", async (context) => {
  const page = await visitor(context, undefined, /status of 401|ERR_FAILED/);
  await signIn(page, leaver);
  assert.deepEqual(
    (await page.context().cookies()).map((cookie) => cookie.expires),
    [-1],
  );
  await activate(page, "Versions");
  await activate(page, "Workbench");
  await page.locator("#editor[data-ready]").waitFor();
  const tab = await page.context().newPage();
  await tab.goto(lab.url);
  await tab.locator("#editor[data-ready]").waitFor();
  await tab.route("**/api/v1/draft", (route) => route.abort());
  await editor(tab).fill("# private, in another tab");
  await tab.getByText("Not saved yet").waitFor();

  // With the clock stopped, only signing out can save this.
  await page.clock.pauseAt(Date.now() + 60_000);
  await editor(page).fill("# private, just typed");
  await page.getByRole("button", { name: "Sign out" }).click();
  await Promise.all([page, tab].map(signedOut));
  await page.clock.resume();
  assert.equal((await api(leaver.token, "GET /draft")).text, "# private, just typed");
  const aside = await api(leaver.token, "POST /draft/open", '{"set_aside": 1}');
  assert.equal(aside.text, "# private, in another tab");

  const { cookies, origins } = await page.context().storageState();
  assert.deepEqual(cookies, []);
  assert.doesNotMatch(JSON.stringify(origins), /private/);
  while (await page.goBack()) {
    assert.doesNotMatch(await page.content(), /# private|Student A/);
  }
  await page.goto(leaver.link);
  await page.getByText("This link was used").waitFor();
  await inspect(page, "link-ended");
});

test("text that cannot be saved is not lost without a question", async (context) => {
  const page = await visitor(context, undefined, /ERR_FAILED/);
  await signIn(page, offline);
  await page.route("**/api/v1/draft", (route) => route.abort());
  await editor(page).fill("# not saved");
  declining.add(page);
  const [question] = await Promise.all([page.waitForEvent("dialog"), activate(page, "Sign out")]);
  assert.match(question.message(), /not saved/);
  await page.unrouteAll();
  await page.getByText("Saved", { exact: true }).waitFor();

  await activate(page, "Account: Student B");
  await activate(page, "Make a token");
  const token = await page.locator(".notice code").innerText();
  assert.equal((await api(token, "GET /draft")).text, "# not saved");
  await inspect(page, "account");
});

test("one who came in by a link alone chooses a password before signing out", async (context) => {
  const page = await visitor(context);
  await page.request.post(`${lab.url}/api/v1/session`, { data: { token: earlier.token } });
  await page.goto(`${lab.url}/versions`);
  await activate(page, "Sign out");
  await choosePassword(page, "earlier");
  await page.getByLabel("The password again").fill("another password");
  await activate(page, "Set the password and sign out");
  await page.getByText("The two passwords differ").waitFor();
  await inspect(page, "leaving");
  await choosePassword(page, "earlier");
  await activate(page, "Set the password and sign out");
  await signedOut(page);
  assert.deepEqual(await page.context().cookies(), []);
  await signIn(page, { ...earlier, user: "earlier" });
});

test("before its script has run, the sign-in form is a POST", async (context) => {
  const page = await visitor(context, undefined, /ERR_FAILED|status of 400/);
  await page.route("**/*.js", (route) => route.abort());
  await page.goto(`${lab.url}/sign-in`);
  await page.getByLabel("Your link or token").fill(slow.token);
  await choosePassword(page, "slow", "#invited");
  await activate(page, "Set the password");
  await page.getByText("the page had not finished loading").waitFor();
  assert.equal(page.url(), `${lab.url}/too-early`);
});

test("a bot that crashes is handed in only after a question", async (context) => {
  const page = await visitor(context);
  await signIn(page, crasher);
  const versions = async () => (await api(crasher.token, "GET /submissions")).submissions.length;
  const code = "import tank\ndef maneuver():\n    1 / 0\n";
  await editor(page).fill(code);
  declining.add(page);
  const [question] = await Promise.all([page.waitForEvent("dialog"), activate(page, "Hand in")]);
  assert.match(question.message(), /crashed at tick 1 .* ZeroDivisionError in line 3/);
  await page.getByRole("alert").getByText("Not handed in").waitFor();
  assert.equal(await versions(), 0);

  declining.delete(page);
  await activate(page, "Hand in");
  await page.getByText(/Receipt: version 1 .* It crashed at tick 1/).waitFor();
  await inspect(page, "workbench-crash");

  await activate(page, "Versions");
  await page.getByRole("cell", { name: /Version 1 crashed .* line 3/ }).waitFor();
  declining.add(page);
  const file = { name: "bot.py", mimeType: "", buffer: Buffer.from(code) };
  await page.getByLabel("A .py, .java or .wasm file").setInputFiles(file);
  await activate(page, "Hand in");
  await page.getByRole("alert").getByText("Not handed in").waitFor();
  assert.equal(await versions(), 1);
  await inspect(page, "versions-crash");
});

test("an old draft replaces a bot from elsewhere only after a question", async (context) => {
  const page = await visitor(context);
  await signIn(page, commuter);
  const code = "import tank\ndef maneuver():\n    tank.move(tank.LEFT)\n";
  await api(commuter.token, "POST /submissions?filename=bot.py", code);
  declining.add(page);
  const [question] = await Promise.all([page.waitForEvent("dialog"), activate(page, "Hand in")]);
  assert.match(question.message(), /handed in version 1 after this code was last changed/);
  await page.getByRole("alert").getByText("Not handed in").waitFor();
  assert.equal((await api(commuter.token, "GET /submissions")).submissions.length, 1);

  await editor(page).fill(code);
  await activate(page, "Run");
  await page.getByRole("alert").getByText("Your bot calls move(LEFT) in line 3").waitFor();
  await inspect(page, "workbench-mix-up");
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { api, buttonOrLink, inspect, lab, signIn, visitor, waitUntilUsable } from "./lab.js";

/** @import { Page } from "playwright-core" */

const STUDENTS = 400;
const AT_WORK = 12;
const EXPORT = [
  "Student,ID,SIS Login ID,Section,Lab one (1),Lab two (2)",
  "Points Possible,,,,50,100",
  ...Array.from(
    { length: STUDENTS },
    (_, at) => `Student ${at + 1},${at + 1},s${at + 1}@example.org,Section ${1 + (at % 3)},,`,
  ),
].join("\n");

/** @type {(reach: number, name: string) => string} */
const bot = (reach, name) => `import tank

def maneuver():
    if tank.distance_to(tank.CENTER) > ${reach}:
        tank.move(tank.position().direction_to(tank.CENTER))
    ${name} = tank.angle_difference(tank.gunposition(), tank.bearing_to(tank.enemy_position()))
    if abs(${name}) > 1:
        tank.rotateTurret(tank.LEFT if ${name} > 0 else tank.RIGHT)
    tank.fire()
`;

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
async function press(page, name) {
  const control = buttonOrLink(page, name);
  await waitUntilUsable(page, control);
  await control.click();
}

/** @type {(page: Page, words: string | RegExp) => Promise<void>} */
const sees = (page, words) => page.getByText(words).first().waitFor();

/** @type {(page: Page, label: string) => Promise<void>} */
const giveExport = (page, label) =>
  page
    .getByLabel(label)
    .setInputFiles({ name: "export.csv", mimeType: "text/csv", buffer: Buffer.from(EXPORT) });

/** @type {(page: Page, name: string | RegExp) => Promise<string>} */
async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path(), "utf8");
}

test("a second lab, a section's deadline, an appeal, and grades for all", async (context) => {
  const page = await visitor(context);
  await signIn(page, { id: 0, token: lab.token, link: `${lab.url}/sign-in#${lab.token}` });
  await press(page, "People");
  await giveExport(page, "A gradebook export or a teams file");
  await press(page, "Add new people");
  await sees(page, "400 new links");
  await page.reload();
  const tokens = (await download(page, "Download the 400 open links")).match(/(?<=#)\w+/g) ?? [];
  await page.getByLabel("Name", { exact: true }).fill("Assistant A");
  await page.getByLabel("Role").selectOption("assistant");
  await press(page, "Add");
  const link = await page.locator("#links code").innerText();
  await inspect(page, "term-people");

  await press(page, "Labs");
  await page.getByLabel("The new lab's name").fill("Lab 2");
  await press(page, "Make the lab");
  await sees(page, "You made Lab 2. Students cannot see it yet.");
  await page.getByLabel("The handout").fill("Win three matches in four.");
  await press(page, "Save: what students get");
  await sees(page, "You changed the handout.");
  await page.getByLabel("Hidden from students").uncheck();
  await press(page, "Save: name and times");
  await sees(page, "You stopped hiding the lab.");
  await page.getByLabel("Late: percent off for each day").fill("10");
  await press(page, "Save: points and lateness");
  await sees(page, "late.percent_per_day from nothing to 10.0");
  await inspect(page, "term-settings");
  await press(page, "Class");
  await page.getByLabel("Until the end of this minute").fill("2001-01-01T10:00");
  await page.getByLabel("For").selectOption("Section 2");
  await press(page, "Set");
  await sees(page, 'the deadline of the section "Section 2"');

  const handIn = (/** @type {number} */ at, /** @type {string} */ code) =>
    api(tokens[at], "POST /labs/Lab%202/submissions?filename=bot.py", code);
  for (let at = 0; at < AT_WORK; at++) {
    await handIn(
      at,
      at % 4 === 3
        ? `import tank\ndef maneuver(): tank.move(tank.NORTH) # ${at}`
        : bot(4 + 9 * at, "turn"),
    );
  }
  await handIn(0, bot(5, "turn"));
  await handIn(2, bot(5, "angle"));
  await press(page, "Grades");
  await press(page, "Grade the class");
  await press(page, "Release the grades");
  await sees(page, "Each student sees their own grade");
  await inspect(page, "term-grades");
  await press(page, "Class");
  await sees(page, "400 teams, on page 1 of 2");
  await inspect(page, "term-class");
  await page.getByLabel("Section").first().selectOption("Section 2");
  await page.getByLabel("State").selectOption("late");
  await press(page, "Show");
  await sees(page, /^4 teams$/);

  const assistant = await visitor(context);
  await signIn(assistant, { id: 999, token: "", link });
  await press(assistant, "1");
  await assistant.getByLabel("Beside").selectOption("1");
  await press(assistant, "Show");
  await sees(assistant, "what changed since version 1");
  await inspect(assistant, "term-team-changes");
  await press(assistant, /^Side by side/);
  await sees(assistant, "The marked lines are the same");
  await inspect(assistant, "term-copies");
  await press(assistant, "Class");
  await press(assistant, "2");
  await assistant.getByLabel("Excuse its lateness").check();
  await assistant.getByLabel("The reason").fill("Was ill");
  await assistant.getByLabel("A comment for the student").fill("Get well soon.");
  await press(assistant, "Record");
  await assistant.locator("#decided").getByText("Lateness is excused").waitFor();

  // A page that was open meanwhile saves only what is edited on it.
  await page.goto(assistant.url());
  await assistant.getByLabel("Extension until").fill("2999-01-01T10:00");
  await press(assistant, "Save");
  await sees(assistant, "You changed the extension");
  await page.getByLabel("Public name").fill("renamed");
  await press(page, "Save");
  await sees(page, "You changed the public name");
  await page.reload();
  assert.equal(await page.getByLabel("Extension until").inputValue(), "2999-01-01T10:00");
  await inspect(page, "term-team");
  await press(page, /^Watch: /);
  await sees(page, /wins|[Dd]raw/);

  await page.goBack();
  await press(page, "Grades");
  await press(page, "Grade the class");
  await page.getByRole("link", { name: "grades.csv" }).waitFor();
  await press(page, "Labs");
  await inspect(page, "term-labs");
  await press(page, "All grades");
  await giveExport(page, "With a column for each lab");
  await press(page, "Upload");
  await page.getByLabel("Lab 2").selectOption("Lab two (2)");
  await press(page, "Save");
  assert.match(await download(page, "Download gradebook.csv"), /^Student 2,2,.*,100\r?$/m);
  await inspect(page, "term-all-grades");
  await press(page, "Log");
  await sees(page, "the points of Student 2 (2) went from 0 to 100");
  await inspect(page, "term-log");

  const student = await visitor(context);
  await signIn(student, { id: 2, token: "", link: `${lab.url}/sign-in#${tokens[1]}` });
  await sees(student, "Win three matches in four.");
  await student.locator("#editor textarea").fill("import tank # second lab");
  await sees(student, /^Saved$/);
  await press(student, "Your grade");
  await sees(student, "Get well soon.");
  await inspect(student, "term-own-grade");
  await press(student, "All labs");
  await inspect(student, "term-own-labs");
  await press(student, "lab-1");
  assert.doesNotMatch(await student.locator("#editor textarea").inputValue(), /second lab/);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { activate, api, choosePassword, inspect, lab, signIn, tabTo, visitor } from "./lab.js";
import { madePath, PHONE } from "./support.js";

/** @import { Page } from "playwright-core" */

const EXPORT = `Student,ID,SIS Login ID,Section,Tank lab (12)
Points Possible,,,,10
"A, Student",1001,a@example.org,1,
"B, Student",1002,b@example.org,1,
"C, Student",1003,c@example.org,1,
"D, Student",1004,d@example.org,1,
`;

/**
 * @param {Page} page
 * @param {string} label
 * @param {string} button
 */
async function giveExport(page, label, button) {
  await tabTo(page, page.getByLabel(label));
  await page
    .getByLabel(label)
    .setInputFiles({ name: "export.csv", mimeType: "text/csv", buffer: Buffer.from(EXPORT) });
  await activate(page, button);
}

/** @type {(page: Page, name: string) => Promise<string>} */
async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), activate(page, name)]);
  return readFileSync(await file.path(), "utf8");
}

test("by keyboard, on a phone's width: from an empty folder to a gradebook", async (context) => {
  const page = await visitor(context, { ...PHONE, timezoneId: "Europe/Paris" });
  await signIn(page, { id: 0, token: lab.token, link: `${lab.url}/sign-in#${lab.token}` });
  await inspect(page, "class-empty");
  await page.getByLabel("Until the end of this minute").fill("2999-03-01T23:59");
  await activate(page, "Set");
  await page.getByText("You changed the deadline from none to 1 Mar 2999").waitFor();

  await activate(page, "Add people");
  await giveExport(page, "A gradebook export or a teams file", "Add new people");
  const sheet = await download(page, "Download links.csv");
  assert.match(sheet, /"A, Student",a@example.org,1001,http/);
  const tokens = sheet.match(/(?<=#)\w+/g) ?? [];
  await activate(page, "Open joining");
  const code = await page.locator("#joining .large").innerText();
  await inspect(page, "people");

  const guest = await visitor(context);
  await guest.goto(lab.url);
  await guest.getByLabel("Class code").fill(code);
  await guest.getByLabel("Your name").fill("Guest");
  await choosePassword(guest, "guest", "#joining");
  await inspect(guest, "sign-in");
  await activate(guest, "Join");
  await guest.getByText("Due 1 Mar 2999, 23:59 CET.").waitFor();

  const [strong, idle] = [readFileSync(madePath("bot.wasm")), "import tank\ndef maneuver(): pass"];
  await api(tokens[0] ?? "", "POST /submissions?filename=bot.wasm", strong);
  await api(tokens[1], "POST /submissions?filename=bot.py", idle);
  await api(tokens[2], "POST /submissions?filename=bot.wasm", strong);
  await activate(page, "Grades");
  await giveExport(page, "A fresh gradebook export, to fill in", "Upload: gradebook");
  await page.getByText("uploaded", { exact: true }).waitFor();
  await activate(page, "Play the final");
  await page.getByText("Students cannot see it yet.").waitFor();
  await activate(page, "Grade the class");
  const filled = await download(page, "gradebook.csv");
  assert.deepEqual(filled.match(/(?<=,)\d*$/gm)?.slice(1), ["10", "2", "10"]);
  await activate(page, "Publish");
  await page.getByText("Students can see it.").waitFor();
  await inspect(page, "grades");
  await activate(page, "Projector");
  await page.getByRole("button", { name: "Start" }).waitFor();

  await page.goto(`${lab.url}/class`);
  assert.deepEqual(await page.locator("#queue dd").allInnerTexts(), ["5", "3", "2"]);
  await inspect(page, "class");
  await activate(page, "1001");
  await activate(page, "Replace link: A, Student");
  await page.getByRole("heading", { name: "1 new link" }).waitFor();
  await inspect(page, "team");
  await guest.reload();
  await activate(guest, "Final");
  await guest.getByRole("link", { name: "Projector" }).waitFor();
});

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  activate,
  api,
  choosePassword,
  enrol,
  inspect,
  lab,
  signIn,
  visitor,
  write,
} from "./lab.js";
import { click } from "./support.js";

/** @type {(keys: Record<string, string>) => Promise<unknown>} */
const change = (keys) => api(lab.token, "PUT /settings", JSON.stringify({ keys }));

const CRASHING = `public class Bot extends Tank {
    public void maneuver() {
        int left = 4 - tick();
        rotateTurret(4 / left);
    }
}
`;

test("from the projector's code to a receipt for a bot in Java", async (context) => {
  await change({ "rules.languages": '["java"]' });
  const { code } = await api(lab.token, "PUT /joining", JSON.stringify({ open: true }));
  const projector = await visitor(context, {
    extraHTTPHeaders: { authorization: `Bearer ${lab.token}` },
  });
  await projector.goto(`${lab.url}/projector/join`);
  await projector.getByText(code).waitFor();
  await inspect(projector, "room");

  const page = await visitor(context);
  await page.goto(`${lab.url}/sign-in#code=${code}`);
  await page.locator("[name=name]:focus").fill("Student A");
  await inspect(page, "joining");
  await choosePassword(page, "student-a", "#joining");
  await activate(page, "Join");
  await page.locator("#editor[data-ready]").waitFor();
  await page.locator(".cm-content").getByText("extends").waitFor();
  await click(page, "Check my code");
  await page.getByRole("button", { name: "Next lesson" }).waitFor();
  await inspect(page, "java-lesson");

  await write(page, CRASHING.replace("tick();", "tick()"));
  await activate(page, "Run");
  await page.locator("#problem").getByText('insert ";"').waitFor();
  assert.equal((await page.locator(".faulty-line").innerText()).trim(), "int left = 4 - tick()");

  await write(page, CRASHING);
  await activate(page, "Run");
  await page
    .locator("#problem")
    .getByText(/^java\.lang\.ArithmeticException/)
    .first()
    .waitFor();
  assert.equal((await page.locator(".faulty-line").innerText()).trim(), "rotateTurret(4 / left);");
  await activate(page, "Debug");
  await page.frameLocator("iframe").getByRole("slider").fill("2");
  await page.locator(".position").getByText("Tick 2, step 1").waitFor();
  await activate(page, "Next line");
  await page.locator('.source-line[aria-current="true"]').getByText("4 / left").waitFor();
  await inspect(page, "java-debugger");

  await click(page, "Bot.java");
  await write(page, CRASHING.replace("4 / left", "left"));
  await activate(page, "Hand in");
  await page.getByText("The draft is the same as version 1.").waitFor();
});

test("a lab in Java that has no lessons still has its workbench", async (context) => {
  const [student] = await enrol("team,member\nred,Student B");
  const page = await visitor(context);
  await signIn(page, student);
  const made = { name: "snark", shipped: "snark", hidden: false };
  await api(lab.token, "POST /labs", JSON.stringify(made));
  const keys = { "rules.languages": '["java"]' };
  await api(lab.token, "PUT /labs/snark/settings", JSON.stringify({ keys }));
  await page.goto(`${lab.url}/labs/snark/workbench`);
  await page.locator("#editor[data-ready]").waitFor();
  await activate(page, "Run");
  await page.frameLocator("iframe").getByRole("slider").waitFor();
  assert.equal(await page.getByRole("button", { name: "Lessons" }).count(), 0);
  await inspect(page, "java-snark");
});

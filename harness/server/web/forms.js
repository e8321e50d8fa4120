// Sends a form to the route in its `data-api`. `data-then` says what follows.

import { announce, api, messageOf, Refusal, whileBusy } from "./api.js";
import { html } from "./dom.js";
import { handIn, receiptNotice, receiptText } from "./hand-in.js";
import { showLinks } from "./links.js";
import { refresh } from "./live.js";
import { signOut } from "./sign-out.js";

const DISK_FULL = 507;

/**
 * A browser cannot read a file that was saved again after it was chosen.
 * @param {HTMLFormElement} form
 * @param {File} file
 */
async function contentOf(form, file) {
  const bytes = await file.arrayBuffer().catch(() => {
    form.reset();
    throw new Error(`${file.name} has changed since you chose it. Choose it again.`);
  });
  return new Blob([bytes]);
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const [method, path] = (form.dataset.api ?? "").split(" ");
  const fields = [...form.querySelectorAll("input")];
  const file = fields.find((field) => field.type === "file")?.files?.[0];
  const address = file ? `${path}?filename=${encodeURIComponent(file.name)}` : path;
  const content = file && (await contentOf(form, file));
  if (form.dataset.then === "receipt") return handIn(address, content);
  if (content || form.dataset.body === "none") return api(method, address, content);
  const values = fields
    .filter((field) => field.name)
    .map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]);
  const body = { ...JSON.parse(form.dataset.body || "{}"), ...Object.fromEntries(values) };
  const again = fields.find((field) => "again" in field.dataset);
  if (again && again.value !== body.password) {
    throw new Error("The two passwords differ. Type them again.");
  }
  return api(method, path, body).catch((error) => goOnWithLink(error, body.token));
}

/**
 * A full disk cannot take a new password, but the link still lets its owner read.
 * @param {unknown} error
 * @param {string} [token]
 */
function goOnWithLink(error, token) {
  const question =
    "The server's disk is full, so the password was not set. Sign in without one? You will need your link again.";
  const isFull = error instanceof Refusal && error.status === DISK_FULL;
  if (token && isFull && confirm(question)) return api("POST", "/session", { token });
  throw error;
}

/**
 * @param {HTMLFormElement} form
 * @param {any} answer
 */
async function follow(form, answer) {
  const then = form.dataset.then ?? "";
  if (then.startsWith("/")) return location.assign(then);
  if (then === "sign-out") return signOut();
  if (then === "token") {
    const words = "Copy it now: it cannot be shown again. ";
    form.append(
      html("p", { class: "notice good", role: "status" }, words, html("code", {}, answer.token)),
    );
  } else if (then === "links") {
    form.reset();
    showLinks(answer);
  } else if (then === "receipt" && !form.closest("[data-live]")) {
    form.append(receiptNotice(answer));
  } else {
    announce(then === "receipt" ? receiptText(answer) : "Done.");
  }
  await refresh();
}

/** @param {HTMLFormElement} form */
export function submit(form) {
  return whileBusy(form, async () => {
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
    form.querySelector(".notice")?.remove();
    try {
      await follow(form, await send(form));
    } catch (error) {
      if (!form.matches(".fields")) return announce(messageOf(error));
      form.append(html("p", { class: "notice bad", role: "alert" }, messageOf(error)));
    }
  });
}

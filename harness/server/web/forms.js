// Sends a form to the route in its `data-api`. `data-then` says what follows.

import { announce, api, messageOf, Refusal, whileBusy } from "./api.js";
import { html } from "./dom.js";
import { fieldsOf, keysOf, noteSaved } from "./fields.js";
import { handIn, receiptNotice, receiptText } from "./hand-in.js";
import { showLinks } from "./links.js";
import { refresh } from "./live.js";
import { signOut } from "./sign-out.js";
import { memory } from "./storage.js";

const DISK_FULL = 507;
const newsForNextPage = memory("sessionStorage");

/** Says what a form on the last page did. */
export function announceLastNews() {
  const news = newsForNextPage.get("news");
  newsForNextPage.remove("news");
  if (news) announce(news);
}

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

/**
 * Gives nothing if the user has thought better of it.
 * @param {HTMLFormElement} form
 */
async function send(form) {
  const [method, path] = (form.dataset.api ?? "").split(" ");
  if (form.dataset.body === "none") return api(method, path);
  const [keys, file] = [keysOf(form), form.querySelector("[type=file]")];
  const chosen = file instanceof HTMLInputElement ? file.files?.[0] : undefined;
  const query = chosen ? { ...keys, filename: chosen.name } : {};
  const address = (more = {}) =>
    `${path}?${new URLSearchParams({ ...query, ...more })}`.replace(/\?$/, "");
  const content = chosen && (await contentOf(form, chosen));
  if (form.dataset.then === "receipt") return handIn(address(), content);
  const again = fieldsOf(form).find((field) => "again" in field.dataset);
  if (again && again.value !== keys.password) {
    throw new Error("The two passwords differ. Type them again.");
  }
  if ("edits" in form.dataset && Object.keys(keys).length === 0) {
    return announce("You have edited nothing here.");
  }
  if ("preview" in form.dataset) {
    const { redoes } = await api(method, address({ preview: true }), content ?? keys);
    if (redoes.length > 0 && !confirm(`${redoes.join("\n")}\n\nMake the change?`)) return;
  }
  return api(method, address(), content ?? keys).catch((error) => goOnWithLink(error, keys.token));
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
  noteSaved(form);
  if (then.startsWith("/") || then === "reload" || then === "settings") {
    if (answer.message) newsForNextPage.set("news", answer.message);
    if (then === "reload") return location.reload();
    return location.assign(then === "settings" ? `${answer.base}/class/settings` : then);
  }
  if (then === "reset") form.reset();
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
    announce(then === "receipt" ? receiptText(answer) : (answer.message ?? "Done."));
  }
  await refresh();
}

/** @param {HTMLFormElement} form */
export function submit(form) {
  return whileBusy(form, async () => {
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
    form.querySelector(".notice")?.remove();
    try {
      const answer = await send(form);
      if (answer) await follow(form, answer);
    } catch (error) {
      if (!form.matches(".fields")) return announce(messageOf(error));
      form.append(html("p", { class: "notice bad written", role: "alert" }, messageOf(error)));
    }
  });
}

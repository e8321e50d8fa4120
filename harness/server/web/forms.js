// Sends a form to the route in its `data-api`. `data-then` says what follows.

import { announce, api, messageOf, receiptText, whileBusy } from "./api.js";
import { html } from "./dom.js";
import { showLinks, showOwnLink } from "./links.js";
import { refresh } from "./live.js";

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
  if (file) {
    const query = `filename=${encodeURIComponent(file.name)}`;
    return api(method, `${path}?${query}`, await contentOf(form, file));
  }
  if (form.dataset.body === "none") return api(method, path);
  const values = fields.map((it) => [it.name, it.type === "checkbox" ? it.checked : it.value]);
  return api(method, path, {
    ...JSON.parse(form.dataset.body || "{}"),
    ...Object.fromEntries(values),
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {any} answer
 */
async function follow(form, answer) {
  const then = form.dataset.then ?? "";
  if (then.startsWith("/")) return location.assign(then);
  if (then === "joined") return showOwnLink(form, answer.link);
  if (then === "links") {
    form.reset();
    showLinks(answer);
  } else if (then === "receipt" && !form.closest("[data-live]")) {
    form.append(html("p", { class: "notice good", role: "status" }, receiptText(answer)));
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

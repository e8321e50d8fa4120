// What every page of the server does.

import { messageOf, whileBusy } from "./api.js";
import { html } from "./dom.js";
import { announceLastNews, submit } from "./forms.js";
import { icon } from "./icons.js";
import { keepFresh } from "./live.js";
import { themeButton } from "./masthead.js";
import { signOut } from "./sign-out.js";

document.querySelector(".brand")?.prepend(icon("logo"));
document.querySelector(".masthead .page")?.append(themeButton());

document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || !event.target.dataset.api) return;
  event.preventDefault();
  submit(event.target);
});
// A change can move the rows of a table, so a double click's second half could hit another button.
document.addEventListener("click", (event) => {
  if (
    event.detail > 1 &&
    event.target instanceof Element &&
    event.target.closest("[data-live] [data-api] button")
  )
    event.preventDefault();
});
keepFresh();
announceLastNews();

const signOutForm = document.getElementById("sign-out");
signOutForm?.addEventListener("submit", (event) => {
  event.preventDefault();
  // It must not be missed by someone who is about to walk away.
  whileBusy(signOutForm, () => signOut().catch((error) => alert(messageOf(error))));
});

const zone = document.querySelector("[data-zones]");
if (zone instanceof HTMLInputElement) {
  zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  const names = Intl.supportedValuesOf("timeZone").map((name) => html("option", { value: name }));
  zone.after(html("datalist", { id: "zones" }, ...names));
  zone.setAttribute("list", "zones");
}

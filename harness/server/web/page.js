// What every page of the server does.

import { html } from "./dom.js";
import { submit } from "./forms.js";
import { icon } from "./icons.js";
import { keepFresh } from "./live.js";
import { themeButton } from "./masthead.js";

document.querySelector(".brand")?.prepend(icon("logo"));
document.querySelector(".masthead .page")?.append(themeButton());

document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || !event.target.dataset.api) return;
  event.preventDefault();
  submit(event.target);
});
keepFresh();

/** Signing in takes a press of the button, which a mail scanner does not give. */
function takeTokenFromLink() {
  const field = document.querySelector("input[name=token]");
  if (!(field instanceof HTMLInputElement) || !location.hash) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  field.form?.querySelector("button")?.focus();
}
takeTokenFromLink();
addEventListener("hashchange", takeTokenFromLink);

const zone = document.querySelector("[data-zones]");
if (zone instanceof HTMLInputElement) {
  zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  const names = Intl.supportedValuesOf("timeZone").map((name) => html("option", { value: name }));
  zone.after(html("datalist", { id: "zones" }, ...names));
  zone.setAttribute("list", "zones");
}

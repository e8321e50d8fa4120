// Turns the sign-in page into an invitation when it is opened by a link.

import { announce, api, byId, messageOf } from "./api.js";

const field = /** @type {HTMLInputElement} */ (document.querySelector("input[name=token]"));

const CODE_MARK = "code=";

/** @param {string} code It comes from the projector's QR code. */
function offerJoining(code) {
  const [given, name] = document.querySelectorAll("#joining input");
  if (!(given instanceof HTMLInputElement && name instanceof HTMLInputElement)) return;
  given.value = code;
  byId("invited").hidden = true;
  byId("returning").before(byId("joining"));
  name.focus();
}

/** Only choosing a password uses the link up, and a mail scanner does not do that. */
async function followLink() {
  if (!location.hash) return;
  const token = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if (token.startsWith(CODE_MARK)) return offerJoining(token.slice(CODE_MARK.length));
  field.value = token;
  const { name } = await api("POST", "/invitation", { token });
  const isOpen = name !== null;
  field.value = isOpen ? token : "";
  byId("welcome").textContent = `Welcome, ${name}`;
  byId("welcome").hidden = !isOpen;
  byId("link-ended").hidden = isOpen;
  byId("invited").hidden = !isOpen;
  const others = "#returning, #joining, #invited h2, label:has([name=token])";
  for (const part of document.querySelectorAll(others)) part.toggleAttribute("hidden", isOpen);
  const user = byId(isOpen ? "invited" : "returning").querySelector("input[name=user]");
  if (user instanceof HTMLElement) user.focus();
}

const follow = () => followLink().catch((error) => announce(messageOf(error)));
follow();
addEventListener("hashchange", follow);

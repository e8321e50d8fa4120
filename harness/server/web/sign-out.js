// Signing out saves first, and then leaves nothing of this person in the browser.

import { api, LAB, messageOf, Refusal } from "./api.js";
import { memory } from "./storage.js";

/** The session has ended already, or is now somebody else's. */
const NOT_OURS = [401, 409];

const caller = document.body.dataset.caller ?? "";
const person = caller.split("-")[0];
const copies = memory("localStorage");
const otherTabs = new BroadcastChannel("signed-out");

/** The page's own editor fills these in. */
export const leaving = { save: async () => {}, forget: () => {} };

/** Those of every tab, also from other labs, and from a team that this person has left. */
const ownCopies = () => copies.keys().filter((key) => key.startsWith(`draft-${person}-`));

/**
 * Makes the text the team's draft, or sets it aside if the draft has changed meanwhile.
 * @param {{ text: string, revision: number }} copy
 */
export async function saveOrSetAside({ text, revision }) {
  const { saved } = await api("PUT", `${LAB}/draft`, { text, revision });
  if (!saved) await api("POST", `${LAB}/draft/set-aside`, { text });
}

async function saveAll() {
  await leaving.save();
  for (const key of ownCopies()) {
    const copy = copies.get(key);
    if (copy && key.startsWith(`draft-${caller}-`)) await saveOrSetAside(copy);
    else if (copy)
      await api("POST", `${copy.lab ?? ""}/draft/set-aside`, { text: copy.text }, person);
  }
}

function leave() {
  leaving.forget();
  for (const key of ownCopies()) copies.remove(key);
  document.querySelector("main")?.replaceChildren();
  location.replace("/sign-in");
}

export async function signOut() {
  try {
    await saveAll();
  } catch (error) {
    const question = `Your latest text is not saved. ${messageOf(error)}\n\nSign out anyway, and lose it?`;
    if (!confirm(question)) return;
  }
  await api("DELETE", "/session").catch((error) => {
    if (error instanceof Refusal && NOT_OURS.includes(error.status)) return;
    throw new Error(`You are still signed in. ${messageOf(error)}`);
  });
  otherTabs.postMessage(person);
  leave();
}

otherTabs.addEventListener("message", (event) => event.data === person && leave());

// The Back button can bring a page out of memory, without asking the server who is signed in.
addEventListener("pagehide", () => document.body.toggleAttribute("hidden", true));
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Deleting the account, once the player has typed their password or "delete".
import { button, field, form, panel } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { signOutBy } from "../lib/session.js";
import { wordsFor } from "../shell/page.js";
import { OLD_PASSWORD } from "./password.js";

const EFFECTS = [
  "You lose every match that is in play.",
  "Your name, your messages and your words in disputes are erased.",
  "Past matches stay, under “Deleted player”, so that they can still be checked.",
];

/** @param {Api["Me"]} profile @param {() => unknown} done */
function ask(profile, done) {
  let [typed, trouble] = ["", ""];

  async function submit() {
    try {
      if (!profile.has_password && typed.trim().toLowerCase() !== "delete") throw "Type the word “delete” to confirm.";
      await signOutBy("/me", profile.has_password ? { password: typed } : {});
      dialog.close();
      done();
    } catch (error) {
      trouble = wordsFor(error);
      dialog.redraw();
    }
  }

  const type = (/** @type {string} */ text) => (typed = text);
  const dialog = openDialog(() => ({
    title: "Delete your account for good?",
    body: form(
      submit,
      { class: "stack" },
      h(
        "ul.powers",
        EFFECTS.map((effect) => h("li", effect)),
      ),
      profile.has_password
        ? field("Your password", typed, type, OLD_PASSWORD)
        : field("Type “delete” to confirm", typed, type, { required: true, autocomplete: "off" }),
      h("p.bad.outcome", { role: "alert" }, trouble),
      h(
        ".row.answers",
        button("Keep it", () => dialog.close()),
        h("button.danger", "Delete it"),
      ),
    ),
  }));
}

/** @param {Api["Me"]} profile @param {() => unknown} done */
export const deletionPanel = (profile, done) =>
  panel(
    "Delete your account",
    h(
      ".bar",
      h("p.soft", "This cannot be undone."),
      button("Delete my account…", () => ask(profile, done), { class: "bad" }),
    ),
  );

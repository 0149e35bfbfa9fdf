// The player's own account: name, password, devices, privacy and deletion. A visitor is asked to sign in.
import { setTitle } from "../lib/alerts.js";
import { account, answered } from "../lib/api.js";
import { button, deadEnd, field, form, panel, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { avatar } from "../lib/players.js";
import { myProfile } from "../lib/session.js";
import { playSettings } from "../table/settings.js";
import { blocks, WHAT_BLOCKING_DOES } from "./blocks.js";
import { deletionPanel } from "./deletion.js";
import { devices } from "./devices.js";
import { passwordForm } from "./password.js";
import { signInPage } from "./signin.js";

/** @type {[string, string][]} */
const INVITATIONS = [
  ["anyone", "Anyone"],
  ["past-opponents", "Only those whom I have played"],
  ["nobody", "Nobody"],
];

/** @type {Opener} */
export async function me(page) {
  if (!account()) return signInPage(page);
  const profile = await myProfile();
  const [access, blocked] = await Promise.all([devices(page, profile), blocks(page)]);
  const password = passwordForm(page, profile);
  let [name, invitations, saved, deleted] = [profile.name, profile.invitations, "", false];
  setTitle("Your account");

  /** @param {"name" | "invitations"} setting @param {string} value */
  const change = (setting, value) =>
    page.act(async () => {
      saved = "";
      try {
        await answered("/me", { method: "PATCH", body: JSON.stringify({ [setting]: value }) });
        Object.assign(profile, await myProfile());
        saved = setting;
      } finally {
        ({ invitations } = profile);
      }
    });

  /** @param {string} chosen */
  function allow(chosen) {
    invitations = chosen;
    change("invitations", chosen);
  }

  /** @param {string} setting @param {string} words */
  const outcome = (setting, words) => h("p.good.outcome", { role: "status" }, saved === setting && words);

  const namePanel = () =>
    panel(
      "Name",
      h("p.soft", "A new name shows everywhere, in past matches too. You also sign in with it."),
      form(
        () => change("name", name),
        { class: "row ends" },
        field("Your name", name, (text) => (name = text), { maxlength: 40, required: true, autocomplete: "nickname" }),
        h("button", "Rename"),
      ),
      outcome("name", "Your name is changed."),
    );

  const passwordPanel = () =>
    h(
      "section.panel",
      { class: !profile.has_password && "highlighted" },
      h("h2", "Password"),
      profile.has_password
        ? h("p.soft", "There is no email, so only whoever runs this site can help if you forget it.")
        : h(
            "p",
            "You have none, so your account is lost if this browser is cleared. With one, you can sign in anywhere.",
          ),
      password(),
    );

  const privacyPanel = () =>
    panel(
      "Invitations and blocks",
      select("Who may invite you", INVITATIONS, invitations, allow),
      outcome("invitations", "Saved."),
      h("h3.kicker", "Blocked players"),
      blocked.list(),
      h("p.soft", WHAT_BLOCKING_DOES),
    );

  function afterDeletion() {
    deleted = true;
    page.redraw();
  }

  return () =>
    deleted
      ? deadEnd("Your account has been deleted", "Thank you for playing.")
      : h(
          ".page",
          { key: "account" },
          h(
            ".heading",
            avatar(profile),
            h(".what", h("p.kicker", "Your account"), h("h1", h("bdi", profile.name))),
            h(
              ".row",
              h("a.button", { href: `#/player/${profile.id}` }, "Your page"),
              button("Sign out", access.signOut),
            ),
          ),
          h(
            ".columns.tops",
            h(".stack", passwordPanel(), namePanel(), privacyPanel()),
            h(
              ".stack",
              access.draw(),
              panel("On this device", playSettings(page)),
              deletionPanel(profile, afterDeletion),
            ),
          ),
        );
}

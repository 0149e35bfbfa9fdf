// The devices and apps that can act as the player, and making a key for another.
import { reopen } from "../lib/address.js";
import { all, post, remove } from "../lib/api.js";
import { button, copyable, field, form, panel, select, setter, timeAgo } from "../lib/controls.js";
import { confirmed } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { signOutBy } from "../lib/session.js";
import { day } from "../lib/words.js";

/** @type {[string, string][]} */
const SCOPES = [
  ["play", "Do everything"],
  ["delegate", "Play as you"],
  ["read", "Only watch"],
];
/** What the service calls a token that was given no name. @type {Map<string, string>} */
const UNNAMED = new Map([
  ["first", "Your first device"],
  ["sign-in", "A device that signed in"],
  ["unnamed", "A key with no name"],
]);

/** @param {Api["Token"]} token */
const nameOf = (token) => UNNAMED.get(token.name) ?? token.name;

/** @param {Page} page @param {Api["Me"]} profile */
export async function devices(page, profile) {
  /** @type {Api["Token"][]} */
  let tokens = await all("/me/tokens");
  const wanted = { name: "", scope: "play" };
  /** @type {Api["NewTokenReply"] | null} */
  let made = null;

  /** @param {() => Promise<unknown>} change */
  const changing = (change) =>
    page.act(async () => {
      await change();
      tokens = await all("/me/tokens");
    });

  const make = () =>
    changing(async () => {
      made = await post("/me/tokens", { ...wanted, name: wanted.name.trim() || "Another device" });
      wanted.name = "";
    });

  /** @param {Api["Token"]} token */
  async function revoke(token) {
    const title = ["Revoke ", h("bdi", nameOf(token)), "?"];
    if (await confirmed({ title, text: "It loses access to your account at once.", yes: "Revoke", danger: true }))
      await changing(() => remove(`/me/tokens/${token.id}`));
  }

  async function signOut() {
    const warning = {
      title: "Sign out with no password?",
      text: "Unless you have a key or another device, you cannot get back in, and your matches and ratings are lost to you. Set a password first.",
      yes: "Sign out anyway",
      danger: true,
    };
    if (!(profile.has_password || (await confirmed(warning)))) return;
    await page.act(async () => {
      await signOutBy(`/me/tokens/${tokens.find((token) => token.current)?.id}`);
      if (!page.leaving.aborted) history.replaceState(null, "", "#/");
      reopen();
    });
  }

  /** @param {Api["Token"]} token */
  function row(token) {
    const powers =
      token.scope !== "play" && `Can ${SCOPES.find(([scope]) => scope === token.scope)?.[1].toLowerCase()} · `;
    const use = token.last_used_at ? ["used ", timeAgo(token.last_used_at)] : "not used yet";
    return h(
      "li",
      { key: token.id },
      h("span.emblem", icon(token.app || powers ? "app" : "device")),
      h(
        ".what",
        h("p", h("b.who", h("bdi", nameOf(token))), token.current && h("span.badge", "This device")),
        h("p.soft", powers, `Since ${day(token.created_at)}`, !token.current && [", ", use]),
      ),
      !token.current && button("Revoke", () => revoke(token), { "aria-label": `Revoke ${nameOf(token)}` }),
    );
  }

  const draw = () =>
    panel(
      "Devices and apps",
      h("ul.rows", tokens.toSorted((one, other) => Number(other.current) - Number(one.current)).map(row)),
      h(
        "details",
        h("summary", "Make a key, for another device or a program"),
        h("p.soft", "A key signs in with no password. Whoever has it can act as you, so keep it safe."),
        form(
          make,
          { class: "row ends" },
          field("What it is for", wanted.name, (text) => (wanted.name = text), { maxlength: 40 }),
          select("It can", SCOPES, wanted.scope, setter(page, wanted, "scope")),
          h("button", "Make the key"),
        ),
        made && tokens.some((token) => token.id === made?.id) && copyable("New key, shown only now", made.token),
      ),
    );
  return { draw, signOut };
}

// My record, and my password and tokens, or else signing in.
import { account, all, get, post, remove } from "../lib/api.js";
import { button, copyable, field, form, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { remember } from "../lib/store.js";
import { dated, titled } from "../lib/words.js";
import { passwordPanel, signInForm } from "./signin.js";

/** @param {Api["Token"]} token */
const lastUse = (token) =>
  token.last_used_at ? `used ${dated(token.last_used_at)}` : `made ${dated(token.created_at)}`;

/** @type {Opener} */
export async function me(page) {
  /** @type {Api["Me"] | null} */
  const profile = account() && (await get("/me"));
  /** @type {Api["Token"][]} */
  let tokens = profile ? await all("/me/tokens") : [];
  let [typed, shown] = ["", ""];
  const password = profile && passwordPanel(page, profile.has_password);
  const signIn = signInForm(page, () => (location.hash = "#/"), false);

  const take = () =>
    page.act(async () => {
      const token = typed.trim();
      if (!/^[\w-]+$/.test(token)) return page.fail("A token starts with hst_ and has no spaces.");
      const { id, name } = await get("/me", token);
      remember("account", { id, name, token });
      location.hash = "#/";
    });

  /** @param {() => Promise<unknown>} change */
  const changing = (change) => () =>
    page.act(async () => {
      await change();
      tokens = await all("/me/tokens");
    });
  const make = changing(async () => (shown = (await post("/me/tokens", { name: "another device" })).token));

  /** Offered only with a password, as the player could not come back otherwise. @param {Api["Token"]} token */
  const signOut = (token) => () =>
    page.act(async () => {
      await remove(`/me/tokens/${token.id}`);
      remember("account", null);
      location.hash = "#/";
    });

  /** @param {Api["Token"]} token */
  const tokenLine = (token) =>
    h(
      "li",
      h("span", h("bdi", token.name), h("span.soft", ` · ${token.scope} · ${lastUse(token)}`)),
      token.current
        ? h("span.row", h("span.soft", "This browser"), password?.isSet() && button("Sign out", signOut(token)))
        : button(
            "Revoke",
            changing(() => remove(`/me/tokens/${token.id}`)),
          ),
    );

  /** @param {Api["Records"]} record */
  const recordTable = (record) =>
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          ["Game", "Played", "Won", "Lost", "Drawn"].map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h(
        "tbody",
        Object.entries(record).map(([game, { played, won, lost, drawn }]) =>
          h(
            "tr",
            h("th", { scope: "row" }, titled(game)),
            [played, won, lost, drawn].map((count) => h("td", count)),
          ),
        ),
      ),
    );

  return () => [
    h("h1", h("bdi", profile?.name ?? "Sign in")),
    h(
      ".columns",
      profile && panel("Record", recordTable(profile.record)),
      password ? password.draw() : panel("With a password", signIn()),
      profile &&
        panel(
          "Apps and tokens",
          h("p.soft", "Whoever has a token can play as you. With no password, keep a copy of one somewhere safe."),
          h("ul.lines", tokens.map(tokenLine)),
          shown ? copyable("New token, shown only now", shown) : button("Show a token for another device", make),
        ),
      panel(
        "Take a token",
        profile && h("p.soft", "This browser then forgets the player that it has now."),
        form(
          take,
          { class: "row ends" },
          field("Token", typed, (text) => (typed = text), { autocomplete: "off", required: true }),
          h("button", "Use it"),
        ),
        profile && h("details", h("summary", "Or sign in as another player"), signIn()),
      ),
    ),
  ];
}

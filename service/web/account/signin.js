// Signing in with a password or a key, signing up, and the page of a device that has been signed out.
import { reopen } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { get, put, signIn } from "../lib/api.js";
import { button, field, form, tabs } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { signedUp } from "../lib/seating.js";
import { deviceName, setAccount } from "../lib/session.js";
import { recall } from "../lib/store.js";
import { NEW_PASSWORD, OLD_PASSWORD } from "./password.js";

/** @param {Page} page @param {() => unknown} done called once this browser has the account
 * @param {string} [returning] the name of a player who is coming back, and so is not offered signing up
 * @returns {() => Child} */
export function signInForm(page, done, returning) {
  let [name, password, isNew] = [returning ?? "", "", false];

  const submit = () =>
    page.act(async () => {
      if (isNew) await signedUp(name);
      else setAccount(await signIn(name, password, deviceName()));
      if (isNew && password) await put("/me/password", { password });
      password = "";
      await done();
    });

  /** @param {boolean} chosen */
  function show(chosen) {
    isNew = chosen;
    page.redraw();
  }

  /** @type {[boolean, string][]} */
  const kinds = [
    [false, "I have an account"],
    [true, "I am new"],
  ];
  const typed = (/** @type {string} */ text) => (password = text);
  return () => [
    !returning && tabs("Your account", kinds, isNew, show),
    form(
      submit,
      { class: "stack" },
      field("Name", name, (text) => (name = text), { autocomplete: "username", maxlength: 40, required: true }),
      field(isNew ? "Password, if you want one" : "Password", password, typed, isNew ? NEW_PASSWORD : OLD_PASSWORD),
      isNew && h("p.soft", "Without a password, your account lives only in this browser, and goes if that is cleared."),
      h("button.primary.centred", isNew ? "Sign up" : "Sign in"),
    ),
  ];
}

/** @param {Page} page @param {() => unknown} done */
function keyForm(page, done) {
  let typed = "";
  const submit = () =>
    page.act(async () => {
      const token = typed.trim();
      if (!/^[\w-]+$/.test(token)) return page.fail("A key starts with hst_ and has no spaces.");
      const { id, name } = await get("/me", token).catch((error) =>
        Promise.reject(error.code === "unauthenticated" ? "That key is not known, or has been revoked." : error),
      );
      setAccount({ id, name, token });
      done();
    });
  return () =>
    h(
      "details.panel",
      h("summary", "No password? Sign in with a key"),
      h("p.soft", "Make one on the account page of a device that is signed in, or ask whoever runs this site."),
      form(
        submit,
        { class: "row ends" },
        field("Key", typed, (text) => (typed = text), { autocomplete: "off", required: true }),
        h("button", "Use it"),
      ),
    );
}

/** @type {Opener} */
export async function signInPage(page) {
  const done = () => (location.hash = "#/");
  const [byPassword, byKey] = [signInForm(page, done), keyForm(page, done)];
  setTitle("Sign in");
  return () => h(".page.slim", h("h1", "Sign in"), h("section.panel", byPassword()), byKey());
}

/** Shown in place of any screen after a revocation, until the player signs in or goes on as a visitor.
 * @type {Opener} */
export async function signedOutPage(page) {
  const name = recall("signed-out");
  const [byPassword, byKey] = [signInForm(page, reopen, name), keyForm(page, reopen)];
  const carryOn = () => {
    setAccount(null);
    reopen();
  };
  setTitle("Signed out");
  return () =>
    h(
      ".page.slim",
      h("h1", "This device has been signed out"),
      h(
        "p",
        "It was signed in as ",
        h("b", h("bdi", name)),
        ". That was ended from another device, or by whoever runs this site. If you have matches in play, their clocks are still running.",
      ),
      h("section.panel", byPassword()),
      byKey(),
      h(".more", button("Carry on as a visitor", carryOn)),
    );
}

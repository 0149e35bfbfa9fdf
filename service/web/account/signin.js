// Signing in or up with a password, and setting one.
import { post, put, signIn } from "../lib/api.js";
import { button, field, form, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { remember } from "../lib/store.js";

const NEW_PASSWORD = { type: "password", autocomplete: "new-password", minlength: 8 };

/** @param {Page} page @param {() => unknown} done called once this browser has the account
 * @param {boolean} mayBeNew whether to offer signing up too @returns {() => Child} */
export function signInForm(page, done, mayBeNew) {
  let [name, password, isNew] = ["", "", false];

  const submit = () =>
    page.act(async () => {
      remember("account", isNew ? await post("/players", { name }) : await signIn(name, password));
      if (isNew && password) await put("/me/password", { password });
      password = "";
      await done();
    });

  /** @param {string} label @param {boolean} forNew */
  function tab(label, forNew) {
    const show = () => {
      isNew = forNew;
      page.redraw();
    };
    return button(label, show, { "aria-pressed": isNew === forNew });
  }

  const typed = (/** @type {string} */ text) => (password = text);
  return () => [
    mayBeNew &&
      h(
        ".tabs",
        { role: "group", "aria-label": "Your account" },
        tab("I have an account", false),
        tab("I am new", true),
      ),
    form(
      submit,
      { class: "stack" },
      field("Name", name, (text) => (name = text), { autocomplete: "username", maxlength: 40, required: true }),
      isNew
        ? field("Password, if you want to sign in elsewhere", password, typed, NEW_PASSWORD)
        : field("Password", password, typed, { type: "password", autocomplete: "current-password", required: true }),
      h(".row", h("button.primary", isNew ? "Sign up" : "Sign in")),
    ),
  ];
}

/** @param {Page} page @param {boolean} isSet */
export function passwordPanel(page, isSet) {
  let [current, password, saved] = ["", "", false];

  const submit = () =>
    page.act(async () => {
      saved = false;
      await put("/me/password", { password, current: isSet ? current : undefined });
      [current, password, saved, isSet] = ["", "", true, true];
    });

  const old = { type: "password", autocomplete: "current-password", required: true };
  const draw = () =>
    panel(
      "Password",
      h("p.soft", "With a password you can sign in on any device, even if this browser is cleared."),
      form(
        submit,
        { class: "stack" },
        isSet && field("Current password", current, (text) => (current = text), old),
        field("New password", password, (text) => (password = text), { ...NEW_PASSWORD, required: true }),
        h(
          ".row",
          h("button", isSet ? "Change it" : "Set it"),
          h("span.good", { role: "status" }, saved && "Your password is saved."),
        ),
      ),
    );
  return { draw, isSet: () => isSet };
}

// Setting and changing a password.
import { account, put } from "../lib/api.js";
import { field, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";

export const NEW_PASSWORD = { type: "password", autocomplete: "new-password", minlength: 8, maxlength: 1000 };
export const OLD_PASSWORD = { type: "password", autocomplete: "current-password", required: true };

/** @param {Page} page @param {{has_password: boolean}} profile which is kept up to date */
export function passwordForm(page, profile) {
  let [current, password, saved] = ["", "", false];

  const submit = () =>
    page.act(async () => {
      saved = false;
      await put("/me/password", { password, current: profile.has_password ? current : undefined });
      [current, password, saved, profile.has_password] = ["", "", true, true];
    });

  const fresh = { ...NEW_PASSWORD, required: true, placeholder: "8 characters or more" };
  return () =>
    form(
      submit,
      { class: "stack" },
      // A password manager files the password under this name.
      h("input", { hidden: true, autocomplete: "username", value: account()?.name }),
      h(
        ".row.ends",
        profile.has_password && field("Current password", current, (text) => (current = text), OLD_PASSWORD),
        field("New password", password, (text) => (password = text), fresh),
        h("button", { class: !profile.has_password && "primary" }, profile.has_password ? "Change it" : "Set it"),
      ),
      h("p.good.outcome", { role: "status" }, saved && "Your password is saved."),
    );
}

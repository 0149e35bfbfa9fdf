// Suggests a password to a player who has none, until they set one or decline.
import { account } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { myProfile } from "../lib/session.js";
import { recall, remember } from "../lib/store.js";

/** @param {Page} page @param {Api["Me"] | null} [profile] which is otherwise read when this is first drawn
 * @returns {() => Child} */
export function passwordNudge(page, profile) {
  let asked = Boolean(profile);
  return () => {
    const declined = `no-password:${account()?.id}`;
    if (!account() || recall(declined)) return null;
    if (!asked) {
      asked = true;
      myProfile().then((found) => {
        profile = found;
        page.redraw();
      }, page.fail);
    }
    const decline = () => {
      remember(declined, true);
      page.redraw();
    };
    return (
      profile?.has_password === false &&
      h(
        ".nudge",
        h("p", h("b", "Keep your account. "), "With no password, it is lost if this browser is cleared."),
        h(".row", h("a.button", { href: "#/me" }, "Set a password"), button("Not now", decline, { class: "quiet" })),
      )
    );
  };
}

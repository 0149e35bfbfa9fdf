// An app asks to act for the player, who sees where the grant goes and allows or denies it.
import { account, get, post, Refused } from "../lib/api.js";
import { button, field, form, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { signInForm } from "./signin.js";

const SEES = "See your matches, your hidden cards and your notifications";
const ACTS = ["Start, join, play and resign matches as you", "Send messages and file disputes as you"];

/** The code grant, which ends with the browser going back to the app. @type {Opener} */
export async function authorize(page) {
  const query = String(page.query);
  const asked = await get(`/consent/code?${new URLSearchParams({ query })}`, "").catch((error) => {
    if (error instanceof Refused) return error;
    throw error;
  });
  if (asked instanceof Refused) return () => faulty(asked.detail.replace(/^query: /, ""));
  const question = await asking(page, asked, async (allow) => {
    location.replace((await post("/consent/code", { query, allow })).redirect_to);
  });
  return () => h(".consent.stack", question());
}

/** The device grant, which starts with the code that the app shows. @type {Opener} */
export async function device(page) {
  let code = page.query.get("user_code") ?? "";
  /** @type {() => Child} */
  let step = () => [
    h("h1", "Connect an app"),
    form(
      () => page.act(lookUp),
      { class: "panel" },
      field("The code that the app shows you", code, (text) => (code = text), {
        autocomplete: "off",
        autocapitalize: "characters",
        spellcheck: "false",
        placeholder: "XXXX-XXXX",
        required: true,
      }),
      h(".row", h("button.primary", "Go on")),
    ),
  ];

  async function lookUp() {
    const asked = await get(`/consent/device?${new URLSearchParams({ user_code: code })}`, "");
    const answer = async (/** @type {boolean} */ allow) => {
      await post("/consent/device", { user_code: code, allow });
      step = () => answered(allow);
    };
    step = await asking(page, asked, answer, code.toUpperCase());
  }

  if (code) await lookUp().catch(page.fail);
  return () => h(".consent.stack", step());
}

/** @param {Page} page @param {Api["AppRequest"]} asked @param {(allow: boolean) => Promise<unknown>} answer
 * @param {string} [code] a device's @returns {Promise<() => Child>} */
async function asking(page, asked, answer, code) {
  // If this browser's token has been revoked, this makes it forget the account.
  if (account()) await get("/me").catch(() => {});
  const signIn = signInForm(page, () => {});
  const reply = (/** @type {boolean} */ allow) => () => page.act(() => answer(allow));
  return () => {
    const me = account();
    return [
      h("h1", asked.scope === "read" ? "Let an app see your matches?" : "Let an app play as you?"),
      h("section.panel.highlighted.recipient", recipient(asked, code)),
      panel(
        "It will be able to",
        h(
          "ul.powers",
          [SEES, ...(asked.scope === "read" ? [] : ACTS)].map((power) => h("li", power)),
        ),
        h("p.soft", "It cannot change your account or manage your devices. You can revoke it on your account page."),
      ),
      me
        ? h(
            ".bar",
            h("p", "Signed in as ", h("b", h("bdi", me.name))),
            h(".row", button("Deny", reply(false)), button("Allow", reply(true), { class: "primary" })),
          )
        : panel(
            "Sign in to answer",
            signIn(),
            h("p.soft", "No password? Open this page in the browser in which you play."),
          ),
    ];
  };
}

/** @param {Api["AppRequest"]} asked @param {string} [code] @returns {Child} */
function recipient({ host, goes_to, verified }, code) {
  if (verified) return [h("p.kicker", "Access goes to"), h("p.host", goes_to)];
  const goesTo = goes_to ? `A program on this device (${goes_to})` : `Whoever showed you the code ${code}`;
  return [
    h("p.kicker", "Access goes to"),
    h("p.host", goesTo),
    h(
      "p",
      "It calls itself ",
      h("b", host),
      ". That name is only a claim: anyone can use it. Allow this only if you started it yourself, just now.",
    ),
  ];
}

/** @param {boolean} allowed */
function answered(allowed) {
  return [
    h("h1", { tabindex: -1, "data-landing": true }, allowed ? "The app is connected" : "The app was denied"),
    h("p", allowed ? "You can go back to it now." : "It has no access to your account."),
    h("p", h("a", { href: "#/me" }, "See your devices and apps")),
  ];
}

/** @param {string} fault */
function faulty(fault) {
  return h(
    ".consent.stack",
    h("h1", "The app's request is faulty"),
    h("p", "Nothing has been granted. Its author will want to know this:"),
    h("blockquote", fault),
  );
}

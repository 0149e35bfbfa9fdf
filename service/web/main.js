// The page around every screen, and the way from an address to its screen.

import { me } from "./account/account.js";
import { authorize, device } from "./account/consent.js";
import { signedOutPage } from "./account/signin.js";
import { audit } from "./hearings/case-file.js";
import { dispute } from "./hearings/dispute.js";
import { disputes } from "./hearings/disputes.js";
import { keepPlace, placeKept } from "./lib/address.js";
import { setTitle, startAlerts } from "./lib/alerts.js";
import { account, connection, sendUnsent } from "./lib/api.js";
import { button } from "./lib/controls.js";
import { h, patch } from "./lib/dom.js";
import { recall } from "./lib/store.js";
import { lobby } from "./lobby/lobby.js";
import { resumeSeek, seekBar } from "./lobby/seek.js";
import { setup } from "./lobby/setup.js";
import { leaderboards } from "./players/leaderboards.js";
import { player } from "./players/player.js";
import { search } from "./players/search.js";
import { replay } from "./replay/replay.js";
import { masthead, useTheme } from "./shell/masthead.js";
import { announcement, startNotifications } from "./shell/notifications.js";
import { newPage, wordsFor } from "./shell/page.js";
import { match } from "./table/match/screen.js";
import { tournaments } from "./tournaments/list.js";
import { tournament } from "./tournaments/tournament.js";

/** @type {Record<string, Opener>} */
const SCREENS = {
  "": lobby,
  new: setup,
  matches: search,
  player,
  leaderboards,
  match,
  replay,
  audit,
  disputes,
  dispute,
  tournaments,
  tournament,
  me,
  authorize,
  device,
};
const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();
let redraw = () => {};

/** @param {string} title @param {string} why */
const deadEnd = (title, why) =>
  h(".page.slim.empty", h("h1", title), h("p", why), h("a.button", { href: "#/" }, "Back to the lobby"));

/** @param {ReturnType<typeof newPage>} page @param {Child} content */
function draw(page, content) {
  const dismiss = button("Dismiss", () => page.fail(""), { class: "quiet" });
  const focused = document.activeElement;
  patch(root, [
    masthead(page.name, page.redraw),
    h(
      "main",
      { key: page.path, tabindex: -1, "aria-busy": page.busy },
      h(
        ".notices",
        { role: "alert" },
        connection.lost && h("p", "No connection. Trying again…"),
        page.trouble && h("p", page.trouble, dismiss),
      ),
      announcement(page.name === "match"),
      seekBar(page, page.name === "match"),
      content,
    ),
  ]);
  // A keyboard user whose button has just gone goes on from the prompt, not from the top.
  if (focused && !focused.isConnected)
    root.querySelector(/** @type {"h2"} */ ("[data-landing]"))?.focus({ preventScroll: true });
}

/** @param {string} name @returns {Opener} */
function screenOf(name) {
  // An app's request has a form of its own for signing in.
  if (recall("signed-out") && !["authorize", "device"].includes(name)) return signedOutPage;
  if (Object.hasOwn(SCREENS, name)) return SCREENS[name];
  return async () => () => deadEnd("There is no such page", "The link may be mistyped, or cut short.");
}

/** Another tab has changed what this browser keeps. @param {StorageEvent} event */
function onStorage({ key, oldValue }) {
  const switched = key === "hustings:account" && JSON.parse(oldValue ?? "null")?.token !== account()?.token;
  if (switched || key === "hustings:signed-out") open();
  else if (key === "hustings:account" || key?.startsWith("hustings:read:")) redraw();
}

async function open() {
  leaving.abort();
  leaving = new AbortController();
  const scrolled = placeKept("scrolled") ?? 0;
  /** @type {() => Child} */
  let content = () => h("p.loading", "Loading…");
  const page = newPage(location.hash.slice(2), leaving.signal, () => draw(page, content()));
  ({ redraw } = page);
  setTitle("Hustings");
  redraw();
  try {
    content = await screenOf(page.name)(page);
  } catch (error) {
    const why = wordsFor(error);
    content = () => deadEnd("That cannot be shown", why);
  }
  if (page.leaving.aborted) return;
  redraw();
  scrollTo(0, scrolled);
  (root.querySelector(/** @type {"input"} */ ("main [autofocus]")) ?? root.querySelector("main"))?.focus({
    preventScroll: true,
  });
  for (const event of ["scrollend", "click"])
    addEventListener(event, () => keepPlace("scrolled", scrollY), { capture: true, signal: page.leaving });
}

// Apps send players to /authorize and /device, as OAuth allows no fragment in those addresses.
if (location.pathname !== "/") history.replaceState(null, "", `/#${location.pathname}${location.search}`);
history.scrollRestoration = "manual";
useTheme(recall("theme"));
matchMedia("(prefers-color-scheme: dark)").onchange = () => redraw();
connection.onchange = () => redraw();
connection.onrevoked = open;
addEventListener("hashchange", open);
addEventListener("storage", onStorage);
sendUnsent();
startAlerts();
startNotifications(() => redraw());
resumeSeek(() => redraw());
open();

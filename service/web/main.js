// The page around every screen, and the way from an address to its screen.

import { keepPlace, placeKept } from "./lib/address.js";
import { setTitle, startAlerts } from "./lib/alerts.js";
import { account, connection, sendUnsent } from "./lib/api.js";
import { button, deadEnd } from "./lib/controls.js";
import { h, patch } from "./lib/dom.js";
import { loaded } from "./lib/modules.js";
import { recall } from "./lib/store.js";
import { resumeSeek, seekBar } from "./lobby/seek.js";
import { masthead, useTheme } from "./shell/masthead.js";
import { announcement, startNotifications } from "./shell/notifications.js";
import { newPage, wordsFor } from "./shell/page.js";

/** By the first part of the address. Each is loaded when it is first opened.
 * @type {Record<string, () => Promise<Opener>>} */
const SCREENS = {
  "": async () => (await import("./lobby/lobby.js")).lobby,
  new: async () => (await import("./lobby/setup.js")).setup,
  matches: async () => (await import("./players/search.js")).search,
  player: async () => (await import("./players/player.js")).player,
  leaderboards: async () => (await import("./players/leaderboards.js")).leaderboards,
  match: async () => (await import("./table/match/screen.js")).match,
  replay: async () => (await import("./replay/replay.js")).replay,
  audit: async () => (await import("./disputes/case-file.js")).audit,
  disputes: async () => (await import("./disputes/disputes.js")).disputes,
  dispute: async () => (await import("./disputes/dispute.js")).dispute,
  tournaments: async () => (await import("./tournaments/list.js")).tournaments,
  tournament: async () => (await import("./tournaments/tournament.js")).tournament,
  me: async () => (await import("./account/account.js")).me,
  authorize: async () => (await import("./account/consent.js")).authorize,
  device: async () => (await import("./account/consent.js")).device,
};
const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();
let redraw = () => {};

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

/** @param {string} name @returns {Promise<Opener>} */
async function screenOf(name) {
  // An app's request has a form of its own for signing in.
  if (recall("signed-out") && !["authorize", "device"].includes(name))
    return (await import("./account/signin.js")).signedOutPage;
  if (Object.hasOwn(SCREENS, name)) return SCREENS[name]();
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
    const opener = await loaded(screenOf(page.name));
    if (page.leaving.aborted) return;
    content = await opener(page);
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

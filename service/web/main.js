// The page around every screen, and the way from an address to its screen.

import { audit } from "./hearings/case-file.js";
import { dispute, disputes } from "./hearings/disputes.js";
import { setTitle, startAlerts } from "./lib/alerts.js";
import { account, connection, Refused, sendUnsent } from "./lib/api.js";
import { button } from "./lib/controls.js";
import { h, patch } from "./lib/dom.js";
import { recall, remember } from "./lib/store.js";
import { replay } from "./replay/replay.js";
import { me } from "./screens/account.js";
import { authorize, device } from "./screens/consent.js";
import { lobby } from "./screens/lobby.js";
import { setup } from "./screens/setup.js";
import { match } from "./table/match.js";

/** @type {Record<string, Opener>} */
const SCREENS = { "": lobby, new: setup, match, replay, audit, disputes, dispute, me, authorize, device };
const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();
let redraw = () => {};

/** @param {string | null} theme */
function useTheme(theme) {
  remember("theme", theme);
  document.documentElement.style.colorScheme = theme ?? "";
}

function masthead() {
  const dark = (recall("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  const switchTheme = () => {
    useTheme(dark ? "light" : "dark");
    redraw();
  };
  return h(
    "header.masthead",
    h("a.brand", { href: "#/" }, h("img", { src: "/web/icon.svg", alt: "", width: 26, height: 26 }), "Hustings"),
    h(
      "nav",
      { "aria-label": "Site" },
      account() && h("a", { href: "#/disputes" }, "Disputes"),
      h("a.wide", { href: "/docs" }, "API"),
      h("a.me", { href: "#/me" }, h("bdi", account()?.name ?? "Sign in")),
      button(dark ? "Light" : "Dark", switchTheme, { class: "quiet" }),
    ),
  );
}

async function open() {
  leaving.abort();
  leaving = new AbortController();
  const [path, query] = location.hash.slice(2).split(/\?(.*)/);
  const [name, ...parts] = path.split("/").map(encodeURIComponent);
  const { signal } = leaving;
  let trouble = "";
  /** @type {() => Child} */
  let content = () => h("p.loading", "Loading…");

  /** @type {Page} */
  const page = {
    parts,
    query: new URLSearchParams(query),
    leaving: signal,
    busy: false,
    redraw() {
      if (signal.aborted) return;
      const dismiss = button("Dismiss", () => page.fail(""), { class: "quiet" });
      const focused = document.activeElement;
      patch(root, [
        masthead(),
        h(
          "main",
          { key: path, tabindex: -1, "aria-busy": page.busy },
          h(
            ".notices",
            { role: "alert" },
            connection.lost && h("p", "No connection. Trying again…"),
            trouble && h("p", trouble, dismiss),
          ),
          content(),
        ),
      ]);
      // A keyboard user whose button has just gone goes on from the prompt, not from the top.
      if (focused && !focused.isConnected)
        root.querySelector(/** @type {"h2"} */ ("[data-landing]"))?.focus({ preventScroll: true });
    },
    fail(error) {
      if (typeof error !== "string" && !(error instanceof Refused)) console.error(error);
      trouble = error instanceof Error ? error.message : String(error);
      page.redraw();
    },
    async act(task) {
      if (page.busy) return;
      [page.busy, trouble] = [true, ""];
      page.redraw();
      await task().catch(page.fail);
      page.busy = false;
      page.redraw();
    },
  };
  ({ redraw } = page);
  setTitle("Hustings");
  redraw();
  try {
    content = Object.hasOwn(SCREENS, name) ? await SCREENS[name](page) : () => h("h1", "There is no such page");
  } catch (error) {
    content = () => [h("h1", "That cannot be shown"), h("p", h("a", { href: "#/" }, "Back to the lobby"))];
    page.fail(error);
  }
  if (signal.aborted) return;
  redraw();
  scrollTo(0, 0);
  root.querySelector("main")?.focus({ preventScroll: true });
}

// Apps send players to /authorize and /device, as OAuth allows no fragment in those addresses.
if (location.pathname !== "/") history.replaceState(null, "", `/#${location.pathname}${location.search}`);
useTheme(recall("theme"));
matchMedia("(prefers-color-scheme: dark)").onchange = () => redraw();
connection.onchange = () => redraw();
addEventListener("hashchange", open);
sendUnsent();
startAlerts();
open();

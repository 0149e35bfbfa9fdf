// The row at the top of every screen. On a phone, the later sections are in the menu.
import { account } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { recall, remember } from "../lib/store.js";
import { bell } from "./notifications.js";

/** Each section's label, and its screens. The first of those is where its link goes. @type {[string, string[]][]} */
const SECTIONS = [
  ["Play", ["", "new", "match"]],
  ["Matches", ["matches", "replay", "player"]],
  ["Leaderboards", ["leaderboards"]],
  ["Tournaments", ["tournaments", "tournament"]],
  ["Disputes", ["disputes", "dispute", "audit"]],
];
const ALWAYS_SHOWN = 2;

/** @param {string | null} theme null follows the device */
export function useTheme(theme) {
  remember("theme", theme);
  document.documentElement.style.colorScheme = theme ?? "";
}

/** A menu closes once one of its links has been followed. */
const MENU = {
  popover: true,
  onclick(/** @type {any} */ event) {
    if (event.target.closest("a")) event.currentTarget.hidePopover();
  },
};

/** @param {string} screen @param {() => void} redraw */
export function masthead(screen, redraw) {
  const me = account();
  const dark = (recall("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  const switchTheme = () => {
    useTheme(dark ? "light" : "dark");
    redraw();
  };
  const sections = (/** @type {string} */ later) =>
    SECTIONS.map(([label, screens], index) =>
      h(
        "a",
        { href: `#/${screens[0]}`, class: index >= ALWAYS_SHOWN && later, "aria-current": screens.includes(screen) },
        label,
      ),
    );
  return h(
    "header.masthead",
    h("a.brand", { href: "#/" }, h("img", { src: "/web/icon.svg", alt: "", width: 24, height: 24 }), "Hustings"),
    h("nav", { "aria-label": "Site" }, sections("wide")),
    me ? bell(MENU) : [h("a", { href: "#/me" }, "Sign in"), null],
    h(
      "button.quiet",
      { type: "button", popovertarget: "site-menu", "aria-label": me ? `Menu: ${me.name}` : "Menu" },
      me && h("bdi.wide.me", me.name),
      icon("menu"),
    ),
    h(
      "nav.drop-down",
      { ...MENU, id: "site-menu", "aria-label": "More" },
      h(".narrow", sections("").slice(ALWAYS_SHOWN)),
      me && h("a", { href: `#/player/${me.id}` }, "Your page"),
      me && h("a", { href: "#/me" }, "Account"),
      button(dark ? "Light colours" : "Dark colours", switchTheme, { class: "quiet" }),
      h("a", { href: "/docs" }, "API, for programmers"),
    ),
  );
}

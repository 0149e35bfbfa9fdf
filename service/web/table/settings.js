// The player's settings for every table, which this browser keeps.
import { sound } from "../lib/alerts.js";
import { checkbox } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/store.js";

/** @returns {{sound?: boolean, notify?: boolean, answer?: boolean}} */
export const settings = () => recall("settings") ?? {};

/** @param {Page} page */
export function playSettings(page) {
  const permission = globalThis.Notification?.permission;
  const { sound: sounding, notify, answer } = settings();
  const change = (/** @type {object} */ changed) => {
    remember("settings", { ...settings(), ...changed });
    page.redraw();
  };
  const setSound = (/** @type {boolean} */ on) => {
    if (on) sound("turn");
    change({ sound: on });
  };
  const setNotify = async (/** @type {boolean} */ on) =>
    change({ notify: on && (await globalThis.Notification?.requestPermission()) === "granted" });
  const barred = {
    denied: "This browser blocks notifications from this site. Allow them in its settings first.",
    undefined: "This browser has no notifications.",
  };
  /** @param {string} label @param {unknown} on @param {(on: boolean) => unknown} set @param {string} more */
  const setting = (label, on, set, more) => h("div", checkbox(label, Boolean(on), set), h("p.soft", more));
  return h(
    ".settings",
    setting("Play a sound", sounding, setSound, "For your turn, an offer, low time and the start of a match."),
    setting(
      "Show a notification",
      notify && permission === "granted",
      setNotify,
      Reflect.get(barred, String(permission)) ?? "For the same things, when that match is not in front of you.",
    ),
    setting(
      "Answer for me when there is only one choice",
      answer,
      (on) => change({ answer: on }),
      "A quick answer can give your hand away: rivals may guess that you had nothing to play.",
    ),
  );
}

// The table's menu: pausing, abandoning and resigning, the settings, the terms, and how to play.

import { post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { remember } from "../../lib/store.js";
import { termsInFull } from "../../lib/terms.js";
import { turnReminder } from "../dock.js";
import { tableOf } from "../games.js";
import { guide } from "../guide.js";
import { press } from "../parts/controls.js";
import { sheet } from "../parts/sheet.js";
import { playSettings } from "../settings.js";
import { origin } from "./origin.js";

/** @typedef {import("./feed.js").Feed} Feed */

/** Whether the viewer has a seat and is still in the game. @param {Api["View"]} view */
export function isPlaying({ you, seats, status, state, game }) {
  if (status !== "playing" || you === null) return false;
  return seats[you].status === "playing" && !tableOf({ id: game }).isOut?.(state, you);
}

/** @param {Page} page @param {Feed} feed @param {string} action @param {object} [body] */
export const request = (page, feed, action, body) =>
  page.act(async () => feed.take((await post(`${feed.path}/${action}`, body)).view));

/** Gives the function that draws whichever of the menu's sheets is open.
 * @param {Page} page @param {Feed} feed @param {Api["Game"]} game */
export function menu(page, feed, game) {
  let opened = "";

  /** @param {string} name */
  function open(name) {
    opened = name;
    if (name === "guide") remember(`taught:${game.id}`, true);
    page.redraw();
  }

  const close = () => open("");
  /** @param {string} action @param {object} [body] */
  const asking = (action, body) => () => {
    close();
    request(page, feed, action, body);
  };

  function leaving() {
    const { tournament, seats, paused, proposals, you } = feed.view;
    const alone = seats.filter(({ kind, status }) => kind !== "bot" && status === "playing").length === 1;
    const agreed = alone ? "" : " The others must agree.";
    const barred = (/** @type {string} */ kind) =>
      (tournament && "In a tournament, only the director can stop a match.") ||
      (proposals.some((each) => each.seat === you && each.kind === kind) && "You have proposed this.");
    /** @param {string} label @param {() => unknown} action @param {string} more @param {string | false} [why] */
    const row = (label, action, more, why) =>
      h("li", press(label, action, { disabled: Boolean(why) }), h("span.soft", why || more));
    const left =
      seats.some(({ status }) => status !== "playing") && "A player has left, so the match must be played out.";
    return h(
      "ul.ways-out",
      row(
        "Pause",
        asking("proposals", { kind: "pause" }),
        `Stops the clocks.${agreed}`,
        barred("pause") || (paused && "The match is paused."),
      ),
      row("Abandon", () => open("abandon"), `Ends the match with no winner.${agreed}`, barred("abandon") || left),
      row("Resign", () => open("resign"), "You leave the match, and lose."),
    );
  }

  /** @param {string} title @param {Child} body @param {Child} [foot] */
  const shown = (title, body, foot) => sheet({ title, key: opened, close, aside: turnReminder(feed.view) }, body, foot);
  /** @param {string} title @param {string} text @param {string} yes @param {() => unknown} action */
  const question = (title, text, yes, action) =>
    isPlaying(feed.view) &&
    shown(title, h("p", text), [
      press("Play on", close, { autofocus: true }),
      press(yes, action, { class: "primary" }),
    ]);

  /** @type {Record<string, () => Child>} */
  const sheets = {
    menu: () =>
      shown("Menu", [
        h(
          ".row",
          press("How to play", () => open("guide")),
          feed.view.state && h("a", { href: `#/replay/${feed.view.id}` }, "Replay the moves"),
        ),
        isPlaying(feed.view) && leaving(),
        h("h3", "Settings"),
        playSettings(page),
        h("h3", "This match"),
        h("p", origin(feed.view)),
        termsInFull(feed.view),
      ]),
    settings: () => shown("Settings", playSettings(page)),
    guide: () => shown("How to play", guide(game), press("Got it", close, { class: "primary" })),
    resign: () =>
      question("Resign?", "You will lose this match. It cannot be undone.", "Yes, resign", asking("resign")),
    abandon: () =>
      question(
        "Abandon the match?",
        "Once every player has agreed, it ends and counts for nobody.",
        "Yes, abandon",
        asking("proposals", { kind: "abandon" }),
      ),
  };

  return Object.assign(() => sheets[opened]?.(), { open });
}

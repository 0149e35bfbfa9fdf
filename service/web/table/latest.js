// What has just happened: the last card to land on the table, and the last few facts.

import { h } from "../lib/dom.js";
import { effectsOf, factsOf } from "./facts.js";
import { press } from "./parts/controls.js";
import { sheet } from "./parts/sheet.js";

const SHOWN = 3;

/** The player's last move and all since; for anyone else, about a round. A replay has only its last event.
 * @param {Api["View"]} view @param {Api["Event"][]} events @param {boolean} live */
export function recentEvents(view, events, live) {
  if (!live) return events.slice(-1);
  if (view.you === null) return events.slice(-view.seats.length);
  const last = events.findLastIndex(
    ({ actor, type }) => type === "move.made" && actor.seat === view.you && actor.by === "player",
  );
  return events.slice(Math.max(0, last));
}

/** @param {Table<any>} table @param {Api["Event"][]} events */
const factsIn = ({ game, cards, view }, events) =>
  events.flatMap((event) => factsOf(event, { game, cards, seats: view.seats }));

/** @param {Table<any>} table */
function landed(table) {
  for (const event of table.events.slice(-3 * table.names.length).reverse()) {
    const effects = effectsOf(event);
    for (const effect of effects.toReversed()) {
      const shown = table.game.lands?.(table, effect, effects);
      if (shown) return h(".landed", { key: event.seq }, shown);
    }
  }
}

/** @param {Table<any>} table @param {number} seen the last event that the player saw before this visit */
export function latest(table, seen) {
  const telling = (/** @type {Api["Event"][]} */ events) =>
    factsIn(table, events).filter(({ weight }) => weight !== "minor");
  const found = telling(table.events.slice(-12));
  const facts = (found.length ? found : factsIn(table, table.events.slice(-1))).slice(-SHOWN);
  const count = telling(table.recent).length;
  const missed = seen > 0 && telling(table.recent.filter(({ seq }) => seq > seen)).length;
  const more =
    table.own !== null &&
    count > SHOWN &&
    press(missed ? `${missed} new` : "More", () => table.open("recent"), {
      class: missed ? "all-facts missed" : "all-facts",
      title: "Since your last move",
    });
  return (
    facts.length > 0 &&
    h(
      "section.latest",
      { "aria-label": "What just happened", "data-toolbar": true },
      landed(table),
      h(".latest-lines", h("div", { key: table.events.length }, facts.map(({ line }) => line).reverse())),
      more,
    )
  );
}

/** @param {Table<any>} table */
export function recentSheet(table) {
  const lines = factsIn(table, table.recent).map(({ line }) => line);
  return sheet({ title: "Since your last move", key: "recent", close: () => table.open("") }, h("div", lines));
}

// Draws a match's table, to play at or to look at. It fills the box that it is given.

import { seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { namedSeat } from "../lib/players.js";
import { seatName, titled } from "../lib/words.js";
import { dock, turnReminder } from "./dock.js";
import { effectsOf } from "./facts.js";
import { cardsOf, tableOf } from "./games.js";
import { latest, recentEvents, recentSheet } from "./latest.js";
import { Moves } from "./moves.js";
import { cardName } from "./parts/card.js";
import { onToolbarKey } from "./parts/keyboard.js";
import { countScores, DEPARTURES } from "./parts/plate.js";
import { sheet } from "./parts/sheet.js";
import { dropStaleTooltip } from "./parts/tooltip.js";

/** What the match's screen adds to a live table. `ending` takes the place of the hand and the prompt.
 * @typedef {{banners?: Child, ending?: Child, idle?: {hint?: Child, actions?: Child}, shortcut?: Child,
 *   seen?: number}} Extras */

/** The referee's view has every hand. @param {Table<any>} table */
function openHands({ state, cards, names }) {
  const held = (/** @type {string[]} */ hand, /** @type {number} */ seat) =>
    h(
      "li",
      seatTag(seat, names[seat]),
      hand.length ? hand.map((key) => cardName(cards[key], cards[key].face.short)) : "No cards",
    );
  return h("ul.open-hands", { tabindex: 0, "aria-label": "Every hand" }, state.hands.map(held));
}

/** @param {Table<any>} table */
function seatSheet(table) {
  const seat = table.view.seats[Number(table.opened.slice("seat-".length))];
  const status = DEPARTURES[seat.status] ?? (seat.level && `${titled(seat.level)} bot`);
  const title = [namedSeat(seat), status && h("span.badge", status)];
  const how = {
    title,
    key: table.opened,
    close: () => table.open(""),
    aside: table.decision && turnReminder(table.view),
  };
  return sheet(how, table.game.details?.(table, seat.seat));
}

/** What a screen reader is told as play goes on. @param {Table<any>} table @param {string | undefined} question */
function commentary({ events, decision }, question) {
  const last = events.at(-1);
  const asked = decision && h("p", { key: decision.id }, `Your move. ${question}`);
  return h(".unseen", { role: "log" }, last && h("p", { key: last.seq }, last.text), asked);
}

/** @param {Page} page @param {Api["Game"]} rules */
export function tableFor(page, rules) {
  const [game, cards] = [tableOf(rules), cardsOf(rules)];
  const moves = new Moves(page);
  let [scope, opened] = ["", ""];

  /** @param {Api["View"]} view @param {Send | null} send @param {Api["Event"][]} events @returns {Table<any>} */
  function describe(view, send, events) {
    const decision = send && view.decision;
    const recent = recentEvents(view, events, Boolean(send));
    return {
      view,
      state: view.state,
      game,
      cards,
      names: view.seats.map(seatName),
      you: view.you,
      own: send ? view.you : null,
      decision,
      choices: decision?.choices ?? [],
      anytime: send ? view.anytime : [],
      events,
      recent,
      news: recent.flatMap(effectsOf),
      picks: moves.picks,
      draft: moves.draft,
      refusal: moves.refusal,
      opened,
      open(name) {
        [opened, moves.refusal] = [name, ""];
        page.redraw();
      },
      move: (label, move, options = {}) =>
        moves.button(/** @type {Send} */ (send), options.anytime ? null : (decision?.id ?? null), label, move, options),
    };
  }

  /** @param {Api["View"]} view @param {Send | null} [send] null for a table that is only looked at
   * @param {Api["Event"][]} [events] those up to this view @param {Extras} [extras] */
  return (view, send = null, events = [], { banners, ending, idle = {}, shortcut, seen = 0 } = {}) => {
    if (!view.state) return null;
    const table = describe(view, send, events);
    const present = game.scope?.(table) ?? table.decision?.id ?? "";
    // A pause closes the decision for a while, and takes nothing from the table.
    if (present !== scope && !view.paused) {
      scope = present;
      moves.picks.clear();
    }
    const drawn = game.draw(table);
    const hand = table.state.hands ? openHands(table) : drawn.hand;
    const over = opened === "recent" ? recentSheet(table) : opened.startsWith("seat-") ? seatSheet(table) : drawn.sheet;
    queueMicrotask(() => {
      countScores(game.score);
      dropStaleTooltip();
    });
    return h(
      `.table.${view.game}`,
      { onkeydown: send && onToolbarKey, "aria-busy": moves.sending, "data-asked": table.decision?.kind },
      h(
        ".felt",
        { class: ending ? "over" : !send && "read-only" },
        h(".board", drawn.board),
        latest(table, seen),
        h(".banners", { role: "status" }, h("div", drawn.banners), h("div", banners)),
        !ending &&
          hand &&
          h(
            ".hand",
            !send && h(".zone-head", view.you === null ? "Hands" : h("bdi", `Hand of ${table.names[view.you]}`)),
            hand,
          ),
        ending || (send && dock(table, drawn.ask, idle, shortcut)),
      ),
      over || null,
      moves.takeQuestion(),
      send && commentary(table, drawn.ask ? drawn.ask.title : undefined),
    );
  };
}

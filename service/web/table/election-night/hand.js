// A hand of any size, as four suits with a stack for each value.
import { h } from "../../lib/dom.js";
import { titled } from "../../lib/words.js";
import { art } from "../parts/art.js";
import { card } from "../parts/card.js";
import { stacks } from "../picks.js";
import { spoken, TYPES, tintOf } from "./cards.js";
import { worth } from "./claim.js";

/** How each card that has just come into the hand got there. @param {import("./index.js").Election} table */
function arrivals({ news, you }) {
  /** @type {Record<string, string>} */
  const how = {};
  for (const [place, effect] of news.entries()) {
    if (effect.type === "cards.seen" && effect.seat === you) for (const key of effect.cards) how[key] = "New";
    if (effect.type === "card.passed" && effect.to === you)
      how[effect.card] = news[place - 1].type === "card.stolen" ? "Loot" : "Lent";
  }
  return how;
}

/** @param {import("./index.js").Election} table @param {string[]} held @param {import("./index.js").Handling} handling */
export function hand(table, held, handling) {
  const { cards, state, you } = table;
  const came = arrivals(table);
  if (state.request?.card && state.turn === you) came[state.request.card] = "Lent";
  /** @param {string} type @param {number} index */
  function suit(type, index) {
    const own = stacks(held.filter((key) => cards[key].influence === type));
    const stack = (/** @type {[string, number]} */ [key, count]) =>
      card(cards[key], { class: "value", count, fresh: key in came, note: came[key], ...handling.card?.(key) });
    return h(
      `.suit.tint-${tintOf(type)}`,
      h(
        "p",
        art(type),
        titled(spoken(type)),
        handling.progress?.(index) || h("span.total", `worth ${worth(table, held)[index]}`),
      ),
      h(".values", own.map(stack)),
    );
  }
  return h(".suits", { role: "toolbar", "aria-label": "Hand" }, TYPES.map(suit));
}

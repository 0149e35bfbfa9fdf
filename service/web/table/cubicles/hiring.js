// The pool, buying from it, and auctions.

import { h } from "../../lib/dom.js";
import { dollars } from "../../lib/words.js";
import { card, cardName, reading, tray, zone } from "../parts/card.js";
import { stepper } from "../parts/controls.js";
import { DANGER, money, perk } from "./cards.js";

/** @typedef {import("./cards.js").Firms} Firms */

const RAISE = 5000;

/** @param {Firms} table @param {(key: string) => CardState} [handle] */
export function pool(table, handle) {
  const { pool: listings, lot } = table.state;
  const forSale = (/** @type {Api["CubiclesListing"]} */ { card: key, price }) => {
    const auctioned = lot?.card === key && { figure: money(lot.amount), note: "At auction", class: "threatened" };
    return card(table.cards[key], { figure: money(price), ...auctioned, ...handle?.(key) });
  };
  const standing = lot && [
    h("bdi", table.names[lot.bidder]),
    ` leads at ${dollars(lot.amount)} for `,
    cardName(table.cards[lot.card]),
  ];
  return zone(
    "pool",
    h("span", standing || "For hire"),
    tray("The pool", listings.map(forSale), { narrow: 4, wide: 7, empty: "The pool is empty" }),
  );
}

/** @param {Firms} table @returns {import("./index.js").Handling} */
export function hiring(table) {
  const { state, picks, cards, view } = table;
  const [you, bids] = [Number(table.you), table.choices.map(({ move }) => move).filter(({ type }) => type === "bid")];
  const { budget } = state.offices[you];
  const key =
    state.lot?.card ??
    picks.one(
      "lot",
      bids.map((bid) => bid.card),
      (each) => cards[each].name,
    );
  const least = bids.find((bid) => bid.card === key);
  const pass = table.move("Pass", { type: "pass" }, { primary: !bids.length });
  const title = state.lot ? `Outbid ${dollars(state.lot.amount)}?` : "Hire, or pass";
  /** @param {string} each */
  const forSale = (each) => {
    if (state.lot) return each === key ? {} : { why: "This must wait until the auction is over." };
    if (!bids.some((bid) => bid.card === each))
      return { why: `You have ${dollars(budget)}, and must keep more than $0.` };
    return { chosen: each === key, choose: () => picks.set({ lot: each === key ? undefined : each, raises: 0 }) };
  };
  if (!least) {
    const hint = bids.length
      ? "Press a card to read it, or a rival to see their staff. You have no income, so keep plenty back. Hiring ends when everyone passes."
      : `With ${dollars(budget)} you cannot afford a bid.`;
    const idle =
      bids.length > 0 &&
      table.move(state.auction ? "Bid" : "Hire", { type: "bid" }, { primary: true, why: "Press a card in the pool." });
    return { forSale, ask: { title, hint, actions: [idle, pass] } };
  }
  const rebate =
    state.auction && view.rules_version > 1 && cards[least.card].type === "employee" ? perk(table, you, "discount") : 0;
  const raises = picks.now.raises ?? 0;
  const amount = least.amount + raises * RAISE;
  const left = budget + rebate - amount;
  const by = (/** @type {number} */ step) => () => picks.set({ raises: raises + step });
  const verb = state.auction ? "Bid" : cards[least.card].type === "asset" ? "Buy for" : "Hire for";
  const warn = left <= DANGER && `That leaves you ${dollars(left)}. You have no income, and at $0 you are out.`;
  return {
    forSale,
    ask: {
      title,
      hint: [
        reading(cards[least.card]),
        h("b", `Leaves you ${dollars(left)}${rebate ? `, after your ${dollars(rebate)} discount` : ""}.`),
      ],
      actions: [
        table.move(`${verb} ${dollars(amount)}`, { ...least, amount }, { primary: true, warn }),
        state.auction && stepper("your bid", "", raises ? by(-1) : null, left > RAISE ? by(1) : null),
        pass,
      ],
    },
  };
}

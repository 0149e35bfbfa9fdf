// Paying for a state, asking a partner for a card, and lending one.

import { h } from "../../lib/dom.js";
import { listed, sum } from "../../lib/words.js";
import { art } from "../parts/art.js";
import { cardName, reading } from "../parts/card.js";
import { press } from "../parts/controls.js";
import { pickingCopies } from "../picks.js";
import { inWords, spoken, TYPES } from "./cards.js";

/** @typedef {import("./index.js").Election} Election */
/** @typedef {import("./index.js").Handling} Handling */

/** What these cards pay of each type. @param {Election} table @param {string[]} keys */
export const worth = ({ cards }, keys) =>
  TYPES.map((type) => sum(keys.map((key) => (cards[key].influence === type ? cards[key].value : 0))));

/** @param {number[]} needs @param {number[]} paid */
const shortfall = (needs, paid) => needs.map((need, type) => Math.max(0, need - paid[type]));

/** Why a payment that is enough is still a mistake, if it is.
 * @param {Election} table @param {string} name @param {number[]} needs @param {string[]} payment */
function waste(table, name, needs, payment) {
  const paid = worth(table, payment);
  const spare = payment
    .map((key) => table.cards[key])
    .find(({ influence, value }) => paid[TYPES.indexOf(influence)] - value >= needs[TYPES.indexOf(influence)]);
  if (!spare) return null;
  const type = spoken(spare.influence);
  const fault = needs[TYPES.indexOf(spare.influence)]
    ? `You can win ${name} without your ${type} ${spare.value}.`
    : `${name} needs no ${type} influence.`;
  return `${fault} You get no change, so that card would be lost.`;
}

/** @param {Election} table @param {Api["ElectionNightRace"]} race @returns {Ask} */
function asking(table, { state, needs }) {
  const lacking = shortfall(needs[Number(table.you)], worth(table, table.state.hand ?? []));
  const wanted = sum(lacking) ? lacking : needs[Number(table.you)];
  const back = () => table.picks.set({ asking: false });
  const ask = (/** @type {string} */ influence, /** @type {number} */ type) =>
    wanted[type] > 0 && table.move([art(influence), influence], { type: "ask", state, influence }, { done: back });
  return {
    title: "Ask your partner",
    hint: `Which type do you want for ${table.cards[state].name}? A card that you do not spend this turn goes back.`,
    actions: [TYPES.map(ask), press("Back", back)],
  };
}

/** @param {Election} table @returns {Handling} */
export function claim(table) {
  const { state, cards, picks, choices } = table;
  const held = state.hand ?? [];
  const affordable = choices.map(({ move }) => move).filter(({ type }) => type === "claim");
  const nearest = choices.find(({ move }) => move.type === "ask")?.move.state;
  const key =
    picks.one(
      "state",
      state.row.map((each) => each.state),
      (each) => cards[each].name,
    ) ??
    affordable[0]?.state ??
    nearest;
  const race = state.row.find((each) => each.state === key);
  const needs = race?.needs[Number(table.you)] ?? [];
  const cheapest = affordable.find((move) => move.state === key);
  /** @type {string[]} */
  const payment = picks.now.payment ? picks.many("payment", held, (each) => cards[each].name) : (cheapest?.cards ?? []);
  const paid = worth(table, cheapest ? payment : held);
  const short = listed(inWords(shortfall(needs, paid)));
  const name = race && cards[race.state].name;

  const why = short && (cheapest ? `Press cards for ${short} more.` : `For ${name} you are short of ${short}.`);
  const paying = `The raised cards pay ${sum(paid)} for a price of ${sum(needs)}. Press a card or a state to change that.`;
  const forgone =
    affordable.length > 0 && `You can afford ${cards[affordable[0].state].name}. End the turn without a state?`;
  const ask = {
    title: affordable.length ? "Claim a state" : "No state is in reach",
    hint: race ? why || paying : "Your cards keep for next turn. Press a state to see what you lack.",
    actions: [
      affordable.length > 0 &&
        table.move(
          `Claim ${name}`,
          { type: "claim", state: key, cards: payment },
          { primary: true, why, warn: !why && waste(table, String(name), needs, payment) },
        ),
      state.may_ask && press("Ask partner", () => picks.set({ asking: true, state: key ?? state.row[0].state })),
      table.move("End turn", { type: "pass" }, { primary: !affordable.length, warn: forgone }),
    ],
  };
  return {
    ask: race && picks.now.asking && state.may_ask ? asking(table, race) : ask,
    race: (each) => ({
      chosen: each === key,
      choose: () => picks.set({ state: each, payment: undefined }),
      ...(affordable.some((move) => move.state === each) ? { note: "In reach" } : { class: "far" }),
    }),
    card: (each) =>
      cheapest ? pickingCopies(each, held, payment, (payment) => picks.set({ state: key, payment })) : {},
    progress: (type) =>
      needs[type] > 0 && h(paid[type] >= needs[type] ? "b.enough" : "b.lacking", `${paid[type]} of ${needs[type]}`),
  };
}

/** The partner sees what the asker must pay, not its own price. @param {Election} table @returns {Handling} */
export function lending(table) {
  const { state, cards, picks, names } = table;
  const wish = /** @type {Api["ElectionNightWish"]} */ (state.request?.wish);
  const lent = picks.one("lent", state.hand ?? [], (key) => cards[key].name);
  const need = state.row.find((each) => each.state === wish.state)?.needs[state.turn][TYPES.indexOf(wish.influence)];
  const wanted = spoken(wish.influence);
  const asker = h("bdi", names[state.turn]);
  const warn =
    lent &&
    cards[lent].influence !== wish.influence &&
    `${names[state.turn]} asked for ${wanted}, and this card is ${spoken(cards[lent].influence)}.`;
  return {
    ask: {
      title: `Lend a ${wanted} card?`,
      hint: lent
        ? reading(cards[lent])
        : [
            asker,
            " wants ",
            cardName(cards[wish.state]),
            `, which costs them ${need} ${wanted}. A card that is not spent comes back.`,
          ],
      actions: [
        table.move(
          "Lend it",
          { type: "give", card: lent },
          { primary: true, why: !lent && "Press a card in your hand.", warn },
        ),
        table.move("Lend nothing", { type: "give", card: null }),
      ],
    },
    payer: state.turn,
    race: (key) => (key === wish.state ? { note: "Wanted", class: "threatened" } : {}),
    card: (key) => ({ chosen: key === lent, choose: () => picks.set({ lent: key === lent ? undefined : key }) }),
  };
}

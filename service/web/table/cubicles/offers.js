// Offers that involve the player. Each opens in a sheet of its own, so no other offer can take its place.

import { h } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { droppedNotice, turnReminder } from "../dock.js";
import { effectsOf } from "../facts.js";
import { card, tray } from "../parts/card.js";
import { banner, press } from "../parts/controls.js";
import { sheet } from "../parts/sheet.js";
import { stacks, without } from "../picks.js";
import { ANY_EVENT, holdings, inPlay } from "./cards.js";
import { cardPicker, goods, transferFault } from "./offer-form.js";

/** @typedef {import("./cards.js").Firms} Firms */
/** @typedef {Api["CubiclesProposal"]} Offer */

/** @param {Firms} table */
const ownOffers = ({ state, own }) => state.offers.filter(({ by, to }) => by === own || to === own);

/** @param {Firms} table @param {Pick<Offer, "by" | "to">} offer */
const titleOf = ({ own, names }, { by, to }) => (by === own ? `Your offer to ${names[to]}` : `${names[by]}'s offer`);

/** How the player's offers have ended, the latest last. One lapses when a turn starts or a party goes out.
 * @param {Firms} table @returns {{number: number, seq: number, text: string}[]} */
function endedOffers(table) {
  const { events, own } = table;
  const open = new Map();
  const ended = [];
  for (const event of events) {
    for (const effect of effectsOf(event)) {
      if (effect.type === "offer.made" && [effect.by, effect.to].includes(own)) open.set(effect.offer, effect);
      for (const { offer, by, to } of open.values()) {
        const answered =
          effect.offer === offer &&
          { "swap.made": "accepted", "offer.dropped": effect.how === "declines" ? "declined" : "withdrawn" }[
            String(effect.type)
          ];
        const lapsed =
          ["turn.started", "quarter.started"].includes(effect.type) || (effect.place && [by, to].includes(effect.seat));
        if (!answered && !lapsed) continue;
        const which = titleOf(table, { by, to });
        ended.push({ number: offer, seq: event.seq, text: `${which} ${answered ? `was ${answered}` : "has lapsed"}.` });
        open.delete(offer);
      }
    }
  }
  return ended;
}

/** @param {Firms} table */
export function offerBanner(table) {
  const { own, names, recent } = table;
  const all = ownOffers(table);
  const offer = all.find(({ to }) => to === own) ?? all[0];
  if (!offer) {
    const last = table.state.last_offer > 0 && endedOffers(table).at(-1);
    return last && last.seq >= recent[0]?.seq && banner("note", last.text);
  }
  const more = all.length > 1 && ` ${counted(all.length - 1, "more offer")} open.`;
  const see = press("See the offer", () => table.open(`offer-${offer.number}`));
  if (offer.to === own) return banner("call", [h("bdi", names[offer.by]), " offers you a swap.", more], see);
  return banner("note", ["Your offer to ", h("bdi", names[offer.to]), " is open.", more], see);
}

/** Why an offer cannot be accepted as things stand, if so. @param {Firms} table @param {Offer} offer */
function obstacle(table, { number, by, to, gives, takes, named, stale, events_taken }) {
  const { state, anytime, view } = table;
  const hand = state.hand ?? [];
  const missing = without(named, hand);
  if (view.paused) return "The match is paused.";
  if (anytime.some(({ move }) => move.type === "accept" && move.offer === number)) return null;
  if (
    stale ||
    without(gives, holdings(state.offices[by])).length ||
    without(takes, holdings(state.offices[to])).length
  ) {
    return "A card in this offer has gone, so it can only be declined.";
  }
  if (missing.length) return `You do not hold ${goods(table, missing, 0)}.`;
  if (events_taken > hand.length) return `You hold only ${counted(hand.length, "Event")}.`;
  const wait = state.fight
    ? "It must wait until this fight is over."
    : "It would change their attack, so it must wait until their CYA step.";
  return transferFault(table, by, [...gives, ...takes]) || wait;
}

/** @param {Firms} table @param {string} label @param {string[]} keys @param {number} unnamed */
function side(table, label, keys, unnamed) {
  const shown = stacks(keys).map(([key, count]) => inPlay(table, key, { count, fresh: false }));
  return [
    h("h3", label),
    tray(label, [...shown, ...(unnamed ? [card(ANY_EVENT, { count: unnamed, class: "back" })] : [])], {
      empty: "Nothing",
    }),
  ];
}

/** @param {Firms} table @param {Offer} offer @returns {[body: Child, foot: Child]} */
function received(table, offer) {
  const { state, draft, cards } = table;
  const { number, gives, shown, takes, named } = offer;
  const [free, spare, name] = [offer.events_taken - named.length, without(state.hand ?? [], named), `answer ${number}`];
  const events = draft.many(name, spare, (key) => cards[key].name);
  const why = obstacle(table, offer) || (events.length !== free && `Press exactly ${counted(free, "Event")} to give.`);
  const warn = !gives.length && !shown.length && "You would get nothing in return.";
  const done = () => table.open("");
  return [
    [
      side(table, "You get", [...gives, ...shown], 0),
      (takes.length + named.length > 0 || !free) && side(table, "You give", [...takes, ...named], 0),
      free > 0 && [
        h("h3", `You give ${counted(free, "Event")} of your choice`),
        cardPicker(table, "Events to give", name, spare, events),
      ],
    ],
    [
      h("p.hint", { role: "status" }, droppedNotice(draft) || h("b.bad", table.refusal || why)),
      table.move("Decline", { type: "decline", offer: number }, { anytime: true, done }),
      table.move(
        "Accept",
        { type: "accept", offer: number, events },
        { primary: true, anytime: true, why, warn, done },
      ),
    ],
  ];
}

/** @param {Firms} table @param {Offer} offer @returns {[body: Child, foot: Child]} */
function sent(table, { number, gives, shown, takes, named, events_taken }) {
  return [
    [
      side(table, "You give", [...gives, ...shown], 0),
      side(table, "You get", [...takes, ...named], events_taken - named.length),
    ],
    [
      h("p.hint", table.refusal || "It lapses when this turn ends."),
      table.move("Withdraw", { type: "withdraw", offer: number }, { anytime: true, done: () => table.open("") }),
    ],
  ];
}

/** @param {Firms} table @param {number} number */
export function offerSheet(table, number) {
  const all = ownOffers(table);
  const offer = all.find((each) => each.number === number);
  const others = all
    .filter((each) => each !== offer)
    .map((each) => press(titleOf(table, each), () => table.open(`offer-${each.number}`), { class: "chip" }));
  const gone = () => [h("p", { role: "alert" }, endedOffers(table).find((each) => each.number === number)?.text), null];
  const [body, foot] = !offer ? gone() : offer.to === table.own ? received(table, offer) : sent(table, offer);
  const how = {
    title: offer ? titleOf(table, offer) : "This offer is closed",
    key: table.opened,
    close: () => table.open(""),
    aside: turnReminder(table.view),
  };
  return sheet(how, [body, others.length > 0 && h(".row", h("span.soft", "Also open:"), others)], foot);
}

// How the cards of Cubicles look, for sale, in a department and in a hand.
import { h } from "../../lib/dom.js";
import { art } from "../parts/art.js";
import { card } from "../parts/card.js";

/** @typedef {Table<Api["CubiclesState"]>} Firms */

/** @type {Record<string, string>} */
const ROLES = {
  Management: "tie",
  Tech: "monitor",
  Sales: "tag",
  Finance: "calculator",
  Legal: "scales",
  Admin: "clipboard",
};

/** One small attack or fine ends a firm with this much. */
export const DANGER = 20_000;

/** @param {number} amount */
export const money = (amount) => (amount ? `$${Number((amount / 1000).toFixed(3))}k` : "$0");

/** For each action: its drawing, its colour, and what it does in a word or two.
 * @type {Record<string, (amount: number) => [string, string, string]>} */
const ACTIONS = {
  gain: (amount) => ["financial", "green", `+${money(amount)}`],
  draw: (amount) => ["cards", "green", `Draw ${amount}`],
  fine: (amount) => ["bill", "red", `−${money(amount)}`],
  audit: (amount) => ["bill", "red", `All −${money(amount)}`],
  skillz: (amount) => ["bolt", "pink", `+${amount} Skillz`],
  clout: (amount) => ["shield", "teal", `+${amount} Clout`],
  morale: (amount) => ["mug", "teal", `All +${amount} Clout`],
  cover: (amount) => ["shield", "teal", `Block ${amount}`],
  delegate: () => ["clock", "purple", "Delegate"],
  remove: () => ["bin", "purple", "Remove"],
  fire: () => ["bin", "purple", "Fire"],
  softball: () => ["ball", "red", "Softball"],
};

/** An Asset's lasting benefit, in a word or two. @type {Record<string, (asset: any) => string>} */
const PERKS = {
  discount: ({ amount }) => `Hires −${money(amount)}`,
  teamwork: ({ amount }) => `Teams +${amount}`,
  defence: ({ amount }) => `Defence +${amount}`,
  cushion: ({ amount }) => `Losses −${money(amount)}`,
  spoils: ({ amount }) => `Hits +${money(amount)}`,
  refill: () => "Extra draw",
  immunity: () => "No fines",
  "type-skillz": ({ favours, amount }) => `${favours} +${amount} Skillz`,
  "type-clout": ({ favours, amount }) => `${favours} +${amount} Clout`,
};

/** @param {{skillz: number, clout: number, skillz_boost?: number, clout_boost?: number}} of */
export function ratings({ skillz, clout, skillz_boost, clout_boost }) {
  /** @param {string} name @param {string} drawing @param {string} tint @param {number} value @param {number} [boost] */
  const rating = (name, drawing, tint, value, boost) =>
    h(
      `span.pip.tint-${tint}`,
      { class: Boolean(boost) && "boosted", title: name },
      art(drawing),
      h("span.unseen", ` ${name} `),
      h("b", value),
    );
  return [
    rating("Skillz", "bolt", "pink", skillz, skillz_boost),
    rating("Clout", "shield", "teal", clout, clout_boost),
  ];
}

/** Marks an Employee whose text has more than its ratings. @param {any} of */
const benefit = ({ perk }) => perk && h("span.pip.tint-amber", { title: "Has a benefit" }, art("star"));

/** What an Event does, in a word or two. @param {any} of */
export const inShort = ({ action, amount }) => ACTIONS[action](amount)[2];

/** @param {any} of @returns {Face} */
export function face(of) {
  if (of.type === "corporation") return { art: "tower", tint: "grey", kind: "Corporation" };
  if (of.type === "asset") {
    const [drawing, , does] = of.action ? ACTIONS[of.action](of.amount) : ["copier", "", PERKS[of.perk]?.(of)];
    return { art: drawing, tint: "amber", kind: "Asset", foot: h("b.does", does) };
  }
  if (of.type === "employee") {
    const text = of.text.replace(/^.*?Clout \d+\. ?/, "");
    return { art: ROLES[of.role], tint: "blue", kind: of.role, foot: [ratings(of), benefit(of)], text };
  }
  const [drawing, tint, does] = ACTIONS[of.action](of.amount);
  return { art: drawing, tint, kind: "Event", foot: h("b.does", does) };
}

/** An Event that is not shown. @type {Card} */
export const ANY_EVENT = {
  key: "any-event",
  type: "event",
  name: "Any Event",
  text: "One Event, which its holder chooses.",
  face: { art: "cards", tint: "grey", kind: "Event" },
};

/** @param {Api["CubiclesOffice"]} office */
export const holdings = ({ employees, assets }) => [...employees, ...assets].map((each) => each.card);

/** @param {Firms} table @param {string} key */
export const ownerOf = ({ state }, key) => state.offices.find((office) => holdings(office).includes(key));

/** @param {Firms} table @param {string} key */
const hasJustCome = ({ news }, key) =>
  news.some(
    (effect) =>
      (effect.type === "resource.bought" && effect.card === key) ||
      (effect.type === "swap.made" && [...effect.gives, ...effect.takes].includes(key)),
  );

/** Any card, with the ratings and the state that it has on the table now.
 * @param {Firms} table @param {string} key @param {CardState} [how] */
export function inPlay(table, key, how = {}) {
  const office = ownerOf(table, key);
  const worker = office?.employees.find((each) => each.card === key);
  const attacking = table.state.fight?.attackers.includes(key);
  const resting = worker
    ? !worker.ready && (worker.delegated ? "Delegated" : "Defended")
    : office?.assets.find((each) => each.card === key)?.spent && "Used";
  return card(table.cards[key], {
    ...(worker && {
      foot: [ratings(worker), benefit(table.cards[key])],
      about: `Skillz ${worker.skillz} and Clout ${worker.clout} now.`,
    }),
    class: attacking ? "threatened" : Boolean(resting) && "resting",
    note: attacking ? "Attacking" : resting,
    fresh: hasJustCome(table, key),
    ...how,
  });
}

/** The total of one lasting benefit among a seat's cards. @param {Firms} table @param {number} seat @param {string} name */
export function perk({ state, cards }, seat, name) {
  const office = state.offices[seat];
  return [office.corporation, ...holdings(office)].reduce(
    (total, key) => total + (cards[key].perk === name ? cards[key].amount : 0),
    0,
  );
}

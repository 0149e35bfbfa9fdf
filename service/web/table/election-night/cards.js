// How Election Night's cards and dice look.
import { h } from "../../lib/dom.js";
import { titled } from "../../lib/words.js";
import { art } from "../parts/art.js";

/** In the order of every list of four numbers. */
export const TYPES = ["political", "financial", "social", "religious"];
const TINTS = ["blue", "green", "purple", "amber"];
/** @type {Record<string, string>} */
const PARTIES = { democrat: "blue", republican: "red", independent: "amber", green: "green" };
/** @type {Record<string, string>} */
const ACTIONS = { steal: "mask", scandal: "bolt", reroll: "again", wild: "star", blank: "dash" };

/** @param {string} type */
export const spoken = (type) => (type === "social" ? "social media" : type);
/** @param {string} type */
export const tintOf = (type) => TINTS[TYPES.indexOf(type)];

/** An amount of one type of influence. @param {string} type @param {Child} amount @param {string} [state] a class */
export function pip(type, amount, state) {
  return h(
    `span.pip.tint-${tintOf(type)}`,
    { class: state, title: titled(spoken(type)) },
    art(type),
    h("b", amount),
    amount !== spoken(type) && h("span.unseen", ` ${spoken(type)} `),
  );
}

/** @param {number[]} amounts */
export const inWords = (amounts) =>
  amounts.flatMap((amount, type) => (amount > 0 ? `${amount} ${spoken(TYPES[type])}` : []));

/** Shown as what they do to a state's price, where a modifier of +2 is 2 off. @param {number[]} modifiers */
export const discounts = (modifiers) =>
  modifiers.map(
    (each, type) => each !== 0 && pip(TYPES[type], each > 0 ? `−${each}` : `+${-each}`, each > 0 ? "" : "short"),
  );

/** @param {any} card @returns {Face} */
export function face(card) {
  if (card.type === "state") return { art: "star", tint: "teal", kind: card.code };
  if (card.type === "influence") {
    const { influence, value } = card;
    return {
      art: influence,
      tint: tintOf(influence),
      kind: spoken(influence),
      figure: String(value),
      short: pip(influence, value),
    };
  }
  const drawing = card.type === "candidate" ? "lectern" : "person";
  // A small card has room for the party's letter, but not for its name.
  const figure = card.party[0].toUpperCase();
  return { art: drawing, tint: PARTIES[card.party], kind: card.party, figure, foot: discounts(card.modifiers) };
}

/** @param {string} type @param {string} holder @returns {Card} */
export const faceDown = (type, holder) => ({
  key: `${type} of ${holder}`,
  type: "influence",
  name: holder,
  text: `One of their ${spoken(type)} cards, at random.`,
  face: { art: type, tint: tintOf(type), kind: spoken(type) },
});

/** @param {Table<Api["ElectionNightState"]>} table */
export function dice({ state, names, own }) {
  const { action, turn, turn_number, phase } = state;
  // By then `turn` is no longer the seat that rolled.
  if (!action || phase === "pledge" || phase === "over") return null;
  /** @param {string} drawing @param {string} tint @param {string} label */
  const die = (drawing, tint, label) => h(`span.die.tint-${tint}`, art(drawing), h("span", label));
  return h(
    ".dice",
    h("p", turn === own ? "You" : h("bdi", names[turn]), " rolled"),
    h(
      "div",
      { key: `${turn_number} ${state.dice}` },
      state.dice.map((type) => die(type, tintOf(type), type)),
      die(ACTIONS[action], "grey", action),
    ),
  );
}

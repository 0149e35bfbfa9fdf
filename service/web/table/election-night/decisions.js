// Choosing a candidate, using the dice, and pledging.
import { h } from "../../lib/dom.js";
import { art } from "../parts/art.js";
import { card, reading, tray } from "../parts/card.js";
import { faceDown, pip, spoken, TYPES, tintOf } from "./cards.js";

/** @typedef {import("./index.js").Election} Election */
/** @typedef {import("./index.js").Handling} Handling */

/** @type {Record<string, [title: string, hint: string]>} */
const ROLLS = {
  steal: ["You rolled a Steal", "Draw the two cards on your dice, or press a rival's card to steal that instead."],
  scandal: ["You rolled a Scandal", "Only one of your dice counts. Which card will you draw?"],
  reroll: ["You rolled a Reroll", "Draw the two cards on your dice, or roll both again and draw those."],
  wild: ["You rolled a Wild", "Draw the two cards on your dice, or just one of any type."],
};

/** @param {Election} table @returns {Handling} */
export function nomination(table) {
  const { cards, picks } = table;
  const tickets = table.choices.map(({ move }) => move);
  const nameOf = (/** @type {string} */ key) => cards[key].name;
  const free = [...new Set(tickets.map((move) => move.candidate))];
  const candidate = picks.one("candidate", free, nameOf);
  const own = tickets.filter((move) => move.candidate === candidate);
  const mates = own.flatMap((move) => move.running_mate ?? []);
  const mate = picks.one("mate", mates, nameOf);
  const move = own.find((each) => (each.running_mate ?? undefined) === mate);
  const why = !move && (candidate ? "Press a running mate." : "Press a candidate.");
  const runner = (/** @type {string} */ key) =>
    card(cards[key], { chosen: key === candidate, choose: () => picks.set({ candidate: key, mate: undefined }) });
  const second = (/** @type {string} */ key) =>
    card(cards[key], { chosen: key === mate, choose: () => picks.set({ mate: key }) });
  return {
    ask: {
      title: candidate && !move ? "Choose a running mate" : "Choose your candidate",
      hint: candidate
        ? reading(cards[mate ?? candidate])
        : [
            "Each changes what states cost you: −2 is 2 off. The types are ",
            TYPES.map((type) => [pip(type, spoken(type)), " "]),
          ],
      actions: table.move(candidate ? `Run as ${nameOf(candidate)}` : "Run", move ?? { type: "nominate" }, {
        primary: true,
        why,
      }),
    },
    stage: tray("Candidates", free.map(runner), { narrow: 3, wide: 6 }),
    hand: mates.length > 0 && tray("Running mates", mates.map(second)),
  };
}

/** @param {Election} table @returns {Handling} */
export function rolling(table) {
  const { state, picks, names } = table;
  const moves = table.choices.map(({ move }) => move);
  const steals = moves.filter(({ type }) => type === "steal");
  const idOf = (/** @type {any} */ { victim, influence }) => `${victim} ${influence}`;
  const picked = steals.find((move) => idOf(move) === picks.now.steal);
  /** @param {any} move */
  function loot(move) {
    const count = state.campaigns[move.victim].held[TYPES.indexOf(move.influence)];
    const choose = () => picks.set({ steal: move === picked ? undefined : idOf(move) });
    return card(faceDown(move.influence, names[move.victim]), {
      class: "back",
      count,
      chosen: move === picked,
      choose,
    });
  }
  /** @param {any} move */
  function answer(move) {
    if (move.type === "take-dice") return table.move("Draw both", move, { primary: !picked });
    if (move.type === "reroll") return table.move("Roll again", move);
    if (move.type !== "take-one") return null;
    const type = state.action === "wild" ? h("span.roomy", move.influence) : spoken(move.influence);
    return table.move(
      [h("span.unseen", "Draw "), "1", h(`span.pip.tint-${tintOf(move.influence)}`, art(move.influence)), type],
      move,
    );
  }
  const [title, hint] = ROLLS[String(state.action)];
  const stealing =
    steals.length > 0 &&
    table.move(picked ? `Steal ${spoken(picked.influence)}` : "Steal", picked ?? { type: "steal" }, {
      primary: Boolean(picked),
      why: !picked && "Press one of your rivals' cards.",
    });
  return {
    ask: { title, hint, actions: [moves.map(answer), stealing] },
    centre: steals.length > 0 && tray("Cards to steal", steals.map(loot), { narrow: 4, wide: 4 }),
  };
}

/** @param {Election} table @returns {Handling} */
export function pledging(table) {
  const { picks, names, state } = table;
  const leaders = table.choices.map(({ move }) => move.to);
  const to = picks.one("to", leaders, (seat) => names[seat]) ?? (leaders.length === 1 ? leaders[0] : undefined);
  const { votes } = state.campaigns[Number(table.you)];
  const why = to === undefined && "Press the player who gets your votes.";
  return {
    ask: {
      title: "Choose the President",
      hint: `Nobody has 270. Hear the leaders out in Talk, then press the one who gets your ${votes} votes. You become Vice President, and rank second.`,
      actions: table.move(why ? "Pledge" : `Pledge to ${names[to]}`, { type: "pledge", to }, { primary: true, why }),
    },
    seat: (seat) => (leaders.includes(seat) ? { chosen: seat === to, choose: () => picks.set({ to: seat }) } : {}),
  };
}

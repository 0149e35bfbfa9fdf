// A turn: a card, the seat that it is played on, and any secrets or shares that it needs.

import { h } from "../../lib/dom.js";
import { sum } from "../../lib/words.js";
import { stepper } from "../parts/controls.js";
import { whom } from "../parts/plate.js";
import { inBrief } from "./cards.js";

/** @typedef {import("./index.js").Secrets} Secrets */
/** @typedef {import("./index.js").Handling} Handling */

const UNAIMED = { on: undefined, secret: undefined, swap_for: undefined, shares: undefined };
/** @type {Record<string, string>} */
const UNTIMELY = {
  defence: "Keep this until a rival plays a reveal.",
  "before-primaries": "The Primaries are over, so this can no longer be played.",
  "after-primaries": "This can be played only after the Primaries.",
  trailing: "This can be played only while a rival has more points than you.",
};
/** What to press next, by the type of the card. @type {Record<string, string>} */
const NEXT = {
  secret: "Press a player, or yourself.",
  loss: "Press a player, who will lose the points.",
  reveal: "Press a secret, to reveal it.",
  look: "Press a secret, to look at it.",
  shift: "Press a secret, and who gets it.",
  swap: "Press two secrets.",
};

/** @param {Secrets} table @param {number} number */
const holderOf = ({ state }, number) =>
  state.candidates.find(({ secrets }) => secrets.some((each) => each.number === number))?.seat;

/** The target, if the card leaves little doubt of it. @param {Secrets} table @param {Card} of @param {any[]} plays */
function likelyTarget({ you, state }, of, plays) {
  if (of.type === "secret") return undefined;
  if (of.type !== "loss" && of.type !== "reveal") return Number(you);
  const onRivals = plays.filter(({ on }) => on !== you && !state.candidates[on].departed);
  const useful = of.type === "loss" ? onRivals : onRivals.filter(({ secret }) => secret);
  if (!useful.length) return onRivals[0]?.on;
  return new Set(useful.map(({ on }) => on)).size === 1 ? useful[0].on : undefined;
}

/** @param {Secrets} table @param {Card} of @param {any} move */
function harm({ you, names }, { type, name }, { on, secret }) {
  if (on !== you)
    return (type === "gain" || type === "take") && `${name} will give the points to ${names[on]}, not to you.`;
  if (type === "loss") return `${name} will take points from you.`;
  return type === "reveal" && secret && "This reveals a secret of your own, and you will pay its cost.";
}

/** A take starts as the referee suggests, and can be divided in any other way.
 * @param {Secrets} table @param {Card} of @param {any} suggested */
function dividing({ picks, state, names }, of, suggested) {
  /** @type {Record<number, number>} */
  const given =
    picks.now.shares ??
    Object.fromEntries(suggested.shares.map((/** @type {any} */ { seat, points }) => [seat, points]));
  const shares = Object.entries(given)
    .map(([seat, points]) => ({ seat: Number(seat), points }))
    .filter(({ points }) => points > 0);
  const total = sum(shares.map(({ points }) => points));
  const most = sum(suggested.shares.map((/** @type {any} */ { points }) => points));
  /** @param {number} seat */
  function share(seat) {
    if (seat === suggested.on || state.candidates.length === 2) return null;
    const points = given[seat] ?? 0;
    const donor = shares.find((each) => each.seat !== seat);
    const fewer = () => picks.set({ shares: { ...given, [seat]: points - 1 } });
    // At the card's total, one more from this seat is one fewer from another.
    const moved = total === of.points && donor ? { [donor.seat]: donor.points - 1 } : {};
    const more = () => picks.set({ shares: { ...given, ...moved, [seat]: points + 1 } });
    const room = points < Math.min(state.candidates[seat].votes, of.limit ?? of.points);
    return h(
      ".share",
      stepper(`points from ${names[seat]}`, `Gives ${points}`, points ? fewer : null, room ? more : null),
    );
  }
  return {
    share,
    total,
    move: { ...suggested, shares },
    short: total < most && `This takes ${total}, and the card could take ${most}.`,
  };
}

/** @param {Secrets} table @param {Card} of @param {any} move */
function labelOf(table, of, { on, secret, swap_for }) {
  const [target, own] = [whom(table, on, "yourself"), on === table.you];
  if (of.type === "secret") return own ? "Keep it for yourself" : `Plant it on ${target}`;
  if (swap_for) return `Swap secrets ${secret} and ${swap_for}`;
  if (!secret) return of.points ? `Play it on ${target}` : "Play it, to no effect";
  if (of.type === "reveal") return `Reveal secret ${secret}`;
  if (of.type === "shift") return `Move secret ${secret} to ${target}`;
  return own ? `Look at secret ${secret}` : `Show secret ${secret} to ${target}`;
}

/** @param {Secrets} table @param {Card} of @param {any[]} plays the legal ones of this card @returns {Handling} */
function aiming(table, of, plays) {
  const { picks } = table;
  const on = picks.now.on ?? likelyTarget(table, of, plays);
  const fits = (/** @type {any} */ move) =>
    ["secret", "swap_for"].every((name) => move[name] === (picks.now[name] ?? move[name]));
  const fitting = plays.filter((move) => move.on === on && fits(move));
  const take = of.type === "take" && fitting.length > 0 ? dividing(table, of, fitting[0]) : null;
  const move = take?.move ?? (fitting.length === 1 ? fitting[0] : null);
  const next = NEXT[of.type] ?? "Press a player.";
  const label = take
    ? `Take ${take.total} for ${whom(table, on, "yourself")}`
    : move
      ? labelOf(table, of, move)
      : "Play it";
  const warn = move && (harm(table, of, move) || take?.short);

  /** @param {number} number */
  function pressed(number) {
    const holder = holderOf(table, number);
    if (of.type === "reveal") return { on: holder, secret: number };
    if (of.type !== "swap") return { on: holder === on ? undefined : on, secret: number };
    const first = picks.now.swap_for ? undefined : picks.now.secret;
    const second = first && holderOf(table, first) !== holder;
    return second ? { swap_for: number } : { on: holder, secret: number, swap_for: undefined };
  }

  const chosenSecrets = [move?.secret ?? picks.now.secret, move?.swap_for];
  return {
    ask: {
      title: move ? "Play this card?" : next.replace(/[.,].*/, ""),
      hint: [
        inBrief(of),
        of.type === "shift" && "Press the player who gets it, too.",
        of.type === "secret" && "Only you will know what it is.",
      ],
      actions: table.move(label, move ?? { type: "play" }, { primary: true, why: !move && next, warn }),
    },
    seat(seat) {
      // A look or a shift keeps its secret, unless that lies before the new target.
      const kept = ["look", "shift"].includes(of.type) && holderOf(table, picks.now.secret) !== seat;
      const choose = () => picks.set({ ...UNAIMED, on: seat, secret: kept ? picks.now.secret : undefined });
      return { chosen: seat === on && (fitting.length > 0 || !picks.now.secret), choose };
    },
    secret(number) {
      const named = plays.some(({ secret, swap_for }) => secret === number || swap_for === number);
      return named ? { chosen: chosenSecrets.includes(number), choose: () => picks.set(pressed(number)) } : {};
    },
    share: take?.share,
  };
}

/** @param {Secrets} table @returns {Handling} */
export function turn(table) {
  const { cards, picks, choices } = table;
  const moves = choices.map(({ move }) => move);
  const stuck = moves[0].type === "discard";
  const picked = picks.one(
    "card",
    moves.map((move) => move.card),
    (key) => cards[key].name,
  );
  const plays = moves.filter((move) => move.card === picked);
  /** @param {string} key */
  const card = (key) =>
    moves.some((move) => move.card === key)
      ? { chosen: key === picked, choose: () => picks.set({ ...UNAIMED, card: key === picked ? undefined : key }) }
      : { why: UNTIMELY[cards[key].timing] };
  if (picked && !stuck) return { ...aiming(table, cards[picked], plays), card };
  const first = "Press a card in your hand.";
  return {
    card,
    ask: {
      title: stuck ? "Discard a card" : "Play a card",
      hint: picked
        ? inBrief(cards[picked])
        : [stuck && "None of your cards can be played now. ", first, !stuck && " You can read it before you play it."],
      actions: table.move(stuck ? "Discard it" : "Play it", plays[0] ?? { type: moves[0].type }, {
        primary: true,
        why: !picked && first,
      }),
    },
  };
}

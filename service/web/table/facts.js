// Splits an event's text into one line for each fact, with its players marked and its cards pressable.
import { h } from "../lib/dom.js";
import { seatName } from "../lib/words.js";
import { cardName } from "./parts/card.js";

/** @typedef {{game: GameTable<any>, cards: Record<string, Card>, seats: Api["Seat"][]}} Cast */
/** @typedef {{weight: "minor" | "plain" | "major", line: Markup}} Fact */

const MINOR = /^(A match of|The match begins|@ (joins|leaves) the table|Someone (joins|leaves))/;
const NEW_TURN = /^(Turn \d+|It is @'s turn|Quarter \d+ begins)/;
const MAJOR = /runs out of time|resigns\.|forfeits|wins? the match|^The match is|^Play resumes/;

/** An event never changes, so it is split once for each set of names. @type {WeakMap<object, [string, Fact[]]>} */
const split = new WeakMap();

/** @param {Api["Event"]} event @returns {any[]} */
export const effectsOf = (event) => Reflect.get(event.data, "effects") ?? [];

/** The log speaks of seats by number where their holders can change. @param {Api["Event"]} event
 * @param {Api["Seat"][]} seats */
export function textOf({ type, text, data, actor }, seats) {
  const holder = seats.find((seat) => seat.player && seat.player.id === Reflect.get(data, "player"));
  const name = holder ? seatName(holder) : "Someone";
  if (type === "seat.joined") return `${name} joins the table.`;
  if (type === "seat.left") return `${name} leaves the table.`;
  const removed = type === "seat.removed" && seats[Number(actor.seat)];
  return removed
    ? text.replace(/^The player in seat \d+/, () => (removed.status === "removed" ? seatName(removed) : name))
    : text;
}

/** @param {Api["Event"]} event @param {Cast} cast @returns {Map<string, [sign: string, shown: Markup]>} by name */
function namesIn(event, { cards, seats }) {
  const keys = (JSON.stringify(event.data).match(/[\w-]+/g) ?? []).filter((key) => Object.hasOwn(cards, key));
  const names = new Map();
  for (const seat of seats)
    names.set(seatName(seat), [
      "@",
      h(`bdi.actor.seat-${seat.seat}`, { class: seatName(seat).length < 16 && "short" }, seatName(seat)),
    ]);
  for (const key of keys) names.set(cards[key].name, ["#", cardName(cards[key])]);
  names.delete("");
  return names;
}

/** @param {Api["Event"]} event @param {Cast} cast @returns {Fact[]} */
function parse(event, cast) {
  const names = namesIn(event, cast);
  const escaped = [...names.keys()]
    .sort((one, other) => other.length - one.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const anyName = new RegExp(`(?<![\\p{L}\\p{N}])(${escaped.join("|") || "(?!)"})(?![\\p{L}\\p{N}])`, "u");
  /** @type {{form: string, parts: Child[]}[]} */
  const sentences = [{ form: "", parts: [] }];
  /** @param {string} form @param {Child} part */
  const add = (form, part) => {
    const last = sentences[sentences.length - 1];
    last.form += form;
    last.parts.push(part);
  };
  // Names come out first, so that a full stop in one ends no sentence.
  for (const [place, piece] of textOf(event, cast.seats).split(anyName).entries()) {
    const named = place % 2 ? names.get(piece) : undefined;
    if (named) add(...named);
    else {
      for (const [index, words] of piece.split(/(?<=[.!]) /).entries()) {
        if (index) sentences.push({ form: "", parts: [] });
        add(words, words);
      }
    }
  }
  return sentences.map(({ form, parts }) => {
    const major = MAJOR.test(form) || cast.game.major?.test(form);
    const weight = major ? "major" : MINOR.test(form) || cast.game.minor?.test(form) ? "minor" : "plain";
    return { weight, line: h(`p.fact.${weight}`, { class: NEW_TURN.test(form) && "new-turn" }, parts, " ") };
  });
}

/** @param {Api["Event"]} event @param {Cast} cast */
export function factsOf(event, cast) {
  const names = cast.seats.map(seatName).join("\n");
  if (split.get(event)?.[0] !== names) split.set(event, [names, parse(event, cast)]);
  return split.get(event)?.[1] ?? [];
}

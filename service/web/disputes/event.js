// One event of a match, told for a player: who did what and when, from which choices, and under which rules.
import { factList } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { inPlainWords } from "../lib/refusals.js";
import { counted, listed, seatName, span, titled } from "../lib/words.js";
import { textOf } from "../table/facts.js";

const CHOICES_IN_VIEW = 4;

/** @type {Record<string, (name: string) => string>} */
const SENDERS = {
  player: (name) => name,
  bot: (name) => name,
  timeout: (name) => `The referee, as ${name} had run out of time`,
  autopilot: (name) => `The referee, on behalf of ${name}`,
  arbiter: () => "An arbiter",
  server: () => "The referee",
  operator: () => "The site's operator",
  director: () => "The tournament's director",
};

/** @param {string} time */
const toTheSecond = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });

/** @param {Api["CaseFile"]} file @param {Api["DisputeSeat"][]} seats */
export const actorOf = ({ event: { actor } }, seats) =>
  actor.seat === null ? "The match's host" : seatName(seats[actor.seat]);

/** The event's sentence, who sent it and when, and whether it holds under the rules.
 * @param {Api["CaseFile"]} file @param {Api["Seat"][]} seats */
export function whatHappened(file, seats) {
  const { event, time_left_ms, sent_with, signed, reproduced } = file;
  const spare = (time_left_ms ?? 0) < 1000 ? "under a second" : span(Math.floor(Number(time_left_ms) / 1000));
  const inTime = time_left_ms !== null && event.actor.by === "player";
  const rows = [
    ["By", h("bdi", (SENDERS[event.actor.by] ?? SENDERS.server)(actorOf(file, seats)))],
    ["When", `${toTheSecond(event.at)}${inTime ? `, with ${spare} to spare` : ""}`],
    ["Sent from", sent_with && ["The device or app named “", h("bdi", sent_with.name), "”"]],
    ["Signature", signed !== null && (signed ? "It has the player's own" : h("b.bad", "The player's is not valid"))],
  ];
  return [
    h("p.event-text", textOf(event, seats)),
    factList(rows),
    reproduced
      ? h("p.good", "✓ The referee has gone through this again under the rules, and gets the same result.")
      : h("p.bad", h("b", "✗ The rules give another result. Something is wrong with this event.")),
  ];
}

/** @param {Api["Game"]} game @param {unknown} key */
const cardName = (game, key) => game.cards.find((card) => card.key === key)?.name;

/** A move without its blank fields, and with its lists in order: a player may send it either way.
 * @param {object} move */
function essence(move) {
  const fields = Object.entries(move).filter(([, value]) => value !== null && String(value) !== "");
  const sorted = (/** @type {unknown} */ value) =>
    Array.isArray(value) ? value.map((each) => JSON.stringify(each)).sort() : value;
  return JSON.stringify(fields.map(([name, value]) => [name, sorted(value)]).sort());
}

/** Returns a move's label among the choices, or else its kind and the cards that it names.
 * @param {any} move @param {Choice[]} choices @param {Api["Game"]} game */
function moveInWords(move, choices, game) {
  const label = choices.find((choice) => essence(choice.move) === essence(move))?.label;
  const { type, ...fields } = move;
  const named = Object.values(fields)
    .flat()
    .flatMap((value) => cardName(game, value) ?? []);
  return label ?? `${titled(String(type))}${named.length ? `: ${listed(named)}` : ""}`;
}

/** The choices, with the one that was played first. @param {Api["CaseFile"]} file @param {Api["Game"]} game */
export function choicesOf({ event, choices }, game) {
  const { move } = /** @type {{move?: object}} */ (event.data);
  if (!choices || !move) return null;
  const others = choices.filter((choice) => essence(choice.move) !== essence(move));
  const items = (/** @type {Choice[]} */ some) => some.map(({ label }) => h("li", label));
  const rest = others.slice(CHOICES_IN_VIEW);
  return [
    h(
      "ul.choice-list",
      h("li.played", moveInWords(move, choices, game), h("span.badge", "✓ Played")),
      items(others.slice(0, CHOICES_IN_VIEW)),
    ),
    rest.length > 0 && h("details", h("summary", `${rest.length} more`), h("ul.choice-list", items(rest))),
    others.length === 0 && choices.length > 0 && h("p.soft", "There was no other choice."),
  ];
}

/** What the event did, under each rule that applied. @param {Api["CaseFile"]} file */
export function rulesOf({ effects }) {
  const applied = [...new Map(effects.map(({ rule, rule_text }) => [rule, rule_text]))].map(([rule, text]) => ({
    rule,
    text,
    done: effects.flatMap((effect) => (effect.rule === rule && effect.text) || []),
  }));
  // Rules that did only bookkeeping would bury the rest.
  const told = applied.some(({ done }) => done.length) ? applied.filter(({ done }) => done.length) : applied;
  const item = (/** @type {typeof told[0]} */ { rule, text, done }) =>
    h("li", done.length > 0 && h("p", done.join(" ")), h("p.soft", h("b", `Rule ${rule}. `), text));
  return told.length > 0 && h("ul.particulars", told.map(item));
}

/** @param {Api["CaseFile"]} file @param {Api["Game"]} game */
export function chanceOf({ draws }, game) {
  const nameOf = (/** @type {string} */ key) => cardName(game, key) ?? titled(key);
  /** @param {Api["UseOfChance"]} use */
  const outcome = ({ what, kind, result }) => [
    h("dt", titled(what) || titled(kind)),
    h("dd", kind === "shuffle" ? `${counted(result.length, "card")} shuffled` : result.map(nameOf).join(", ")),
  ];
  /** @param {Api["UseOfChance"]} use */
  function working({ what, kind, text, result, steps }) {
    const sums = steps.map((step) => `Draw ${step.n}: 0x${step.number} mod ${step.bound} = ${step.value}`);
    const order = [h("p", `From the top: ${result.map(nameOf).join(", ")}.`), h("pre", sums.join("\n"))];
    return h("li.soft", h("p", h("b", `${titled(what)}. `), text), kind === "shuffle" && order);
  }
  return (
    !!draws?.length && [
      h("dl.facts", draws.map(outcome)),
      h("p.soft", "All of this follows from a secret number that the referee fixed before the match began."),
      h("details", h("summary", "Show the working"), h("ul.particulars", draws.map(working))),
    ]
  );
}

/** @param {Api["CaseFile"]} file @param {Api["Game"]} game */
export function refusalsOf({ refusals, choices }, game) {
  /** @param {Api["RefusedMove"]} refusal */
  function item({ move, code, detail, rule, at, received_at }) {
    // A refusal names cards by their keys. Those with no hyphen read as words already.
    const named = detail.replace(/\w+(-\w+)+/g, (key) => cardName(game, key) ?? key);
    const why = inPlainWords(/** @type {Api["Problem"]} */ ({ code, detail: named }));
    return h(
      "li",
      h("p", h("b", move ? moveInWords(move, choices ?? [], game) : "Something that was no move"), ". ", why),
      h("p.soft", toTheSecond(received_at ?? at), rule && ` · Rule ${rule}`),
    );
  }
  return !!refusals?.length && h("ul.particulars", refusals.map(item));
}

// The terms of a match, a seek or a tournament.
import { getOnce } from "./api.js";
import { factList } from "./controls.js";
import { gameName, span, titled } from "./words.js";

/** @type {Record<string, string>} */
const SEEN_BY = { unlisted: "Anyone with the link", private: "Only its players" };

/** @returns {Promise<Api["GameOutline"][]>} */
export const allGames = async () => (await getOnce("/games")).items;

/** As in "30 seconds a move". @param {Pick<Api["Clock"], "move_seconds" | "bank_seconds">} clock */
export const clockInWords = ({ move_seconds, bank_seconds }) =>
  `${span(move_seconds)} a move${bank_seconds ? ` + ${span(bank_seconds)}` : ""}`;

/** Gives "" if nobody forfeits. @param {Api["Clock"]} clock */
export function forfeitInWords({ forfeit_after }) {
  if (!forfeit_after) return "";
  return forfeit_after === 1
    ? "One missed turn loses the match."
    : `${forfeit_after} missed turns in a row lose the match.`;
}

/** Each option that is on, or has a value. @param {object} options */
export const optionsInWords = (options) =>
  Object.entries(options).flatMap(([name, value]) => (value ? titled(value === true ? name : `${name} ${value}`) : []));

/** As in "Rated · 30 seconds a move". @param {Pick<Terms, "rated" | "practice"> & Pick<ChosenTerms, "clock">} terms */
export const termsInBrief = ({ rated, practice, clock }) =>
  `${practice ? "Practice" : rated ? "Rated" : "Casual"} · ${clockInWords(clock)}`;

/** All that somebody should know before agreeing to play. @param {Terms} terms */
export function termsInFull({ game, clock, options, rated, practice, visibility }) {
  const { move_seconds, reaction_seconds, bank_seconds } = clock;
  const time = [
    `${span(move_seconds)} a move`,
    reaction_seconds !== move_seconds && `${span(reaction_seconds)} to react`,
    bank_seconds && `${span(bank_seconds)} spare`,
  ];
  const rows = [
    ["Game", gameName(game)],
    ["Mode", practice ? "Practice: it counts for nothing" : rated ? "Rated" : "Casual: no rating changes"],
    ["Clock", time.filter(Boolean).join(", ")],
    ["Out of time", `A move is made for you. ${forfeitInWords(clock) || "Nobody forfeits."}`],
    ["Options", optionsInWords(options).join(", ")],
    ["Seen by", SEEN_BY[visibility ?? ""]],
  ];
  return factList(rows);
}

/** A game's usual terms. They can be spread into the request for a match, a seek or a tournament.
 * @param {Api["GameOutline"]} game @returns {ChosenTerms} */
export function newTerms(game, move_seconds = 60) {
  const options = Object.fromEntries(game.options.map((option) => [option.name, option.default]));
  return { game: game.id, options, clock: { move_seconds, bank_seconds: 0 }, rated: false };
}

// A tournament's terms, state and results, in words.
import { now } from "../lib/api.js";
import { counted, listed, relative } from "../lib/words.js";

/** @type {Record<string, string>} */
export const FORMATS = { "round-robin": "Round robin", swiss: "Swiss" };

/** Each tie-break's heading in the table, its name and its meaning. @type {Record<string, string[]>} */
export const TIE_BREAKS = {
  buchholz: ["Buch", "Buchholz", "the sum of the opponents' points"],
  head_to_head: ["H2H", "head-to-head", "points taken from those on the same points"],
  sonneborn_berger: ["SB", "Sonneborn-Berger", "each opponent's points, times those taken from them"],
};

/** Why a tournament ended before its last round. @type {Record<string, string>} */
export const EARLY_ENDINGS = {
  "no-pairing-left": "It ended early, as no round was left without a repeated pairing.",
  "too-few-entrants": "There were fewer than two players.",
  director: "Its director called it off.",
  "director-gone": "Its director's account was closed.",
  expired: "It was not started within a year.",
};

/** @param {Api["Tournament"]} tournament */
const winnersOf = ({ standings }) => standings.filter(({ rank }) => rank === 1).map(({ player }) => player.name);

/** @param {Api["Tournament"]} tournament */
export function stage({ status, paused, round, rounds }) {
  if (status === "playing") return `${paused ? "Paused in round" : "Round"} ${round} of ${rounds}`;
  return { waiting: "Open for entries", finished: "Finished" }[status] ?? "Called off";
}

/** What a list says under the stage. @param {Api["Tournament"]} tournament */
export function news(tournament) {
  const { status, starts_at, entrants } = tournament;
  const winners = winnersOf(tournament);
  if (status === "finished" && winners.length) return winners.length > 2 ? "A shared win" : `Won by ${listed(winners)}`;
  if (status === "waiting" && starts_at) return `Starts ${relative(starts_at, now())}`;
  return counted(entrants.length, "player");
}

/** How a pairing came out, from one side. @param {Api["Pairing"]} pairing @param {number} side */
export function resultFor({ outcome, points }, side) {
  const won = points?.[side] === 2;
  /** @type {Record<string, string>} */
  const words = {
    win: won ? "Won" : "Lost",
    draw: "Drawn",
    bye: "A bye",
    walkover: won ? "Won by walkover" : "Lost by walkover",
    "no-show": "Neither came",
    void: "Void, by a ruling",
    cancelled: "Called off",
  };
  return outcome ? words[outcome] : "Not over yet";
}

/** A match that was played opens as a replay. @param {Api["Pairing"]} pairing */
export const addressOf = ({ match, outcome }) =>
  `#/${["win", "draw", "void"].includes(outcome ?? "") ? "replay" : "match"}/${match}`;

// How two players have done against each other.
import { readList } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { playerLink } from "../lib/players.js";
import { counted, matchCount } from "../lib/words.js";

const MOST = 500;

/** @typedef {{won: number, drawn: number, lost: number}} Score */

/** A player's score against each of the others in these matches. At a larger table, finishing higher is a win.
 * @param {Api["MatchSummary"][]} matches @param {string} player */
export function scoresOf(matches, player) {
  /** @type {Map<string, Score & {player: Api["Player"]}>} */
  const scores = new Map();
  for (const { result, seats, practice } of matches) {
    if (!result || practice || ["void", "abandoned"].includes(result.reason)) continue;
    const places = result.standings.map(({ seat, rank }) => ({ rank, other: seats[seat].player }));
    const own = places.find(({ other }) => other?.id === player);
    for (const { rank, other } of places) {
      if (!own || !other || other.id === player) continue;
      const score = scores.get(other.id) ?? { player: other, won: 0, drawn: 0, lost: 0 };
      score[own.rank < rank ? "won" : own.rank > rank ? "lost" : "drawn"]++;
      scores.set(other.id, score);
    }
  }
  return scores;
}

/** @param {Score} score */
export const total = ({ won, drawn, lost }) => won + drawn + lost;

/** It repeats numbers that are beside it in words. @param {Score} score */
export const scoreBar = (score) =>
  h(
    ".score-bar",
    { "aria-hidden": true },
    /** @type {const} */ (["won", "drawn", "lost"]).map(
      (kind) => score[kind] > 0 && h(`span.${kind}`, { "--count": score[kind] }),
    ),
  );

/** Draws nothing if they have not met. @param {Api["Player"]} one @param {Api["Player"]} other
 * @returns {Promise<Child>} */
export async function headToHead(one, other) {
  const { items, next } = await readList(`/matches?status=finished&player=${one.id}&opponent=${other.id}`, MOST);
  const score = scoresOf(items, one.id).get(other.id);
  if (!score) return null;
  const count = `${next ? "Their last " : ""}${matchCount(total(score))}`;
  return h(
    "section.panel.head-to-head",
    h(
      ".bar",
      h("h2", "Head to head"),
      h(
        "a.soft",
        { href: `#/matches?player=${one.id}&opponent=${other.id}` },
        count,
        score.drawn > 0 && `, with ${counted(score.drawn, "draw")}`,
      ),
    ),
    h("p.names", playerLink(one), h("b.tally", `${score.won} – ${score.lost}`), playerLink(other)),
    scoreBar(score),
  );
}

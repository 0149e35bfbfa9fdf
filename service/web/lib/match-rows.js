// Matches in a list: the game and terms, who plays, and how it stands.
import { account, now } from "./api.js";
import { timeAgo } from "./controls.js";
import { h } from "./dom.js";
import { gameIcon } from "./icons.js";
import { seatLink } from "./players.js";
import { clockInWords } from "./terms.js";
import { counted, gameName, listed, outcome, seatName, span } from "./words.js";

/** @param {string} deadline */
export const timeLeft = (deadline) => `${span(Math.max(0, Date.parse(deadline) - now()) / 1000)} left`;

/** Abbreviates minutes and seconds, so that a row fits a phone. @param {string} words */
const shortened = (words) => words.replace(/(\d min)utes?|(\d sec)onds?/g, "$1$2");

/** How a match stands, and the class that colours it. @param {Api["MatchSummary"]} match
 * @param {string} [player] whose side is taken @returns {[string, string?]} */
function standing(match, player) {
  const { status, seats, result, waiting_for } = match;
  const seatOf = (/** @type {string | undefined} */ id) =>
    seats.find((seat) => id && seat.player?.id === id)?.seat ?? -1;
  if (status === "cancelled") return ["Called off"];
  if (status === "waiting")
    return [`Waiting for ${counted(seats.filter((seat) => seat.status === "empty").length, "player")}`];
  if (result) {
    if (seatOf(player) < 0 || !result.winners.length) return [outcome(match)];
    const how = result.amended_by ? ", by a ruling" : "";
    return result.winners.includes(seatOf(player)) ? [`Won${how}`, "good"] : [`Lost${how}`, "bad"];
  }
  if (match.paused) return ["Paused"];
  if (waiting_for.some((each) => each.seat === seatOf(account()?.id))) return ["Your turn", "due"];
  return [waiting_for.length ? `${listed(waiting_for.map((each) => seatName(seats[each.seat])))} to move` : "In play"];
}

/** @typedef {object} RowOptions
 * @property {string} [player] the one for whom the row says Won or Lost
 * @property {boolean} [rivalsOnly] leaves that player's name out
 * @property {Child} [extra] follows how the match stands
 * @property {Child} [note] replaces the time
 * @property {Child} [actions] replace both the time and how the match stands
 * @property {string} [href]
 * @property {boolean} [due] highlights the row */

/** One row of a `ul.rows`. All of it opens the match, but for the names, which open the players' pages.
 * @param {Api["MatchSummary"]} match @param {RowOptions} [options] */
export function matchRow(match, { player, rivalsOnly, extra, note, actions, href, due } = {}) {
  const [state, tone] = standing(match, player);
  const deadline = match.waiting_for.map((each) => each.deadline).sort()[0];
  const when =
    deadline && !match.paused ? timeLeft(deadline) : timeAgo(match.finished_at ?? match.created_at, shortened);
  const seats = match.seats.filter((seat) => !(rivalsOnly && seat.player?.id === player));
  const versus = h("span.versus", " v ");
  const names = seats.map((seat, index) => [index > 0 && (match.seats.length > 2 ? ", " : versus), seatLink(seat)]);
  const kind = match.practice ? " · Practice" : match.rated && " · Rated";
  const clock = shortened(clockInWords(match.clock));
  const link = {
    href: href ?? `#/${match.result ? "replay" : "match"}/${match.id}`,
    "aria-label": `${gameName(match.game)}: ${listed(match.seats.map(seatName))}`,
  };
  return h(
    "li",
    { key: match.id, class: (due || tone === "due") && "due" },
    gameIcon(match.game),
    h(
      ".what",
      h(
        ".split",
        h("p.names", seats.length < match.seats.length && versus, names),
        !actions && h("p.standing", h(tone ? `b.${tone}` : "span", state), extra && [" ", extra]),
      ),
      h(
        ".split.soft",
        h("p", h("a.whole", link, gameName(match.game)), kind, " · ", h("span.unbroken", clock)),
        !actions && h("p.unbroken", note ?? when),
      ),
    ),
    actions && h(".row.actions", actions),
  );
}

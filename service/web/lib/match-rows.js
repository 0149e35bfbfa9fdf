// Matches in a list: the game and terms, who plays, and how it stands.
import { account, now } from "./api.js";
import { timeAgo } from "./controls.js";
import { h } from "./dom.js";
import { gameIcon } from "./icons.js";
import { seatLink } from "./players.js";
import { termsInBrief } from "./terms.js";
import { counted, gameName, listed, outcome, seatName, span } from "./words.js";

/** @param {string} deadline */
export const timeLeft = (deadline) => `${span(Math.max(0, Date.parse(deadline) - now()) / 1000)} left`;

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

/** One row of a `ul.rows`. All of it opens the match, but for the names, which open the players' pages.
 * @param {Api["MatchSummary"]} match
 * @param {{player?: string, note?: Child, actions?: Child, href?: string, extra?: Child, due?: boolean}} [more] `player` is the one for whom it
 * says Won or Lost. `note` replaces the time, and `actions` replace both that and how the match stands.
 * `extra` follows how it stands, and `due` highlights the row. */
export function matchRow(match, { player, note, actions, href, extra, due } = {}) {
  const [state, tone] = standing(match, player);
  const deadline = match.waiting_for.map((each) => each.deadline).sort()[0];
  const when = deadline && !match.paused ? timeLeft(deadline) : timeAgo(match.finished_at ?? match.created_at);
  const between = match.seats.length > 2 ? ", " : h("span.versus", " v ");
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
        "p.names",
        match.seats.map((seat, index) => [index > 0 && between, seatLink(seat)]),
      ),
      h("p.soft", h("a.whole", link, gameName(match.game)), ` · ${termsInBrief(match)}`),
    ),
    actions
      ? h(".row.actions", actions)
      : h(".state", h("span", h("b", { class: tone }, state), extra && [" ", extra]), h("span.soft", note ?? when)),
  );
}

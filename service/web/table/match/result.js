// The end of a match: who won and why, the standings, and what to do next.

import { passwordNudge } from "../../account/nudge.js";
import { proof } from "../../check/panel.js";
import { amendedBy } from "../../disputes/amended.js";
import { h } from "../../lib/dom.js";
import { namedSeat } from "../../lib/players.js";
import { seatName } from "../../lib/words.js";
import { ratingChanges } from "../../players/rating-change.js";
import { tableOf } from "../games.js";
import { art } from "../parts/art.js";
import { DEPARTURES } from "../parts/plate.js";
import { origin } from "./origin.js";
import { rematch } from "./rematch.js";

/** @type {Record<string, string>} */
const LEFT = { resigned: "resigned", forfeited: "ran out of time", removed: "was removed" };

/** @param {Api["View"]} view @param {Api["Game"]} game @param {Api["Event"][]} events @returns {Child} */
function reasons({ result, seats, state }, game, events) {
  if (!result) return null;
  if (result.amended_by) return null;
  if (result.reason === "abandoned") return "It counts for nobody.";
  const last = events.find(({ data }) => "result" in data)?.text ?? "";
  const left = seats.flatMap((seat) => (LEFT[seat.status] ? `${seatName(seat)} ${LEFT[seat.status]}.` : []));
  return [...left, tableOf(game).ending?.(state, result.reason, seats.map(seatName), last)].filter(Boolean).join(" ");
}

/** @param {Api["View"]} view */
function verdict({ result, you }) {
  if (you === null || !result?.winners.length) return "The match is over";
  return result.winners.includes(you) ? "You won" : "You lost";
}

/** Gives the function that draws the result. @param {Page} page @param {import("./feed.js").Feed} feed
 * @param {Api["Game"]} game */
export function result(page, feed, game) {
  const [check, again] = [proof(page, feed.view.id), rematch(page, feed)];
  const [amended, rating, nudge] = [amendedBy(page, feed.view.id), ratingChanges(page), passwordNudge(page)];

  /** @param {Api["View"]} view @param {Api["Standing"]} standing */
  function place(view, { seat, rank, score }) {
    const { seats } = view;
    return h(
      "li",
      h("b", `${rank}.`),
      namedSeat(seats[seat]),
      h("span.soft", DEPARTURES[seats[seat].status]),
      rating(view, seat),
      h("b.final-score", tableOf(game).score(score)),
    );
  }

  /** @param {Child} kicker @param {Child} heading @param {boolean} won @param {...Child} children */
  const panel = (kicker, heading, won, ...children) =>
    h(
      "section.result",
      { class: won && "won", tabindex: 0, "aria-label": "Result" },
      h(
        ".result-head",
        { role: "alert" },
        art(won ? "trophy" : "ballot"),
        h("div", h("p.kicker", kicker), h("h2", { "data-landing": true, tabindex: -1 }, heading)),
      ),
      children,
    );

  return () => {
    const { events } = feed;
    if (!feed.view.result) {
      const why = events.find(({ type }) => type === "match.cancelled")?.text;
      return panel(
        "No result",
        "This match was called off.",
        false,
        h("p", why),
        h("p", origin(feed.view)),
        h("p", h("a", { href: "#/" }, "Back to the lobby")),
      );
    }
    const { view: logged, outcome, panel: checked } = check(feed.view);
    // The check gives the log's players, but not what became of them.
    const seats = logged.seats.map((seat) => ({ ...feed.view.seats[seat.seat], ...seat }));
    const view = { ...logged, seats };
    return panel(
      verdict(view),
      outcome,
      Boolean(view.you !== null && view.result?.winners.includes(view.you)),
      h("p", reasons(view, game, events), " ", (view.tournament || view.fork_of) && origin(view)),
      amended(view),
      h(".row", again(), h("a", { href: `#/replay/${view.id}` }, "Replay this match")),
      h(
        "ol.standings",
        view.result?.standings.map((/** @type {Api["Standing"]} */ each) => place(view, each)),
      ),
      checked,
      view.you !== null && nudge(),
    );
  };
}

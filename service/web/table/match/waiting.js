// A match before its last seat is filled. For quick play and tournaments, this is the ready check.

import { account, now, post } from "../../lib/api.js";
import { button, copyable } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { namedSeat } from "../../lib/players.js";
import { termsInFull } from "../../lib/terms.js";
import { duration } from "../../lib/words.js";
import { guide } from "../guide.js";
import { hostOf, joining, SPENT_LINK } from "./invitation.js";
import { request } from "./menu.js";
import { origin } from "./origin.js";

/** @param {Api["Seat"]} seat @param {string} address */
function chair(seat, address) {
  const link = seat.code && copyable("Send this link to one friend", `${address}?code=${seat.code}`);
  const state =
    seat.status !== "empty"
      ? h("b.good", "✓ Ready")
      : seat.declined
        ? h("b.bad", "Declined")
        : h("span.soft", "Not here yet");
  return h("li", namedSeat(seat), link || state);
}

/** @param {Api["View"]} view */
function deadline({ join_by, paused, tournament }) {
  if (paused) return h("p", "The tournament is paused, and so is the time for joining.");
  const otherwise = tournament
    ? "Whoever is not ready by then loses the round."
    : "After that, the match is called off.";
  return (
    join_by && h("p", h("b", { role: "timer" }, duration(Date.parse(join_by) - now())), ` left to join. ${otherwise}`)
  );
}

/** Gives the function that draws the waiting room.
 * @param {Page} page @param {import("./feed.js").Feed} feed @param {Api["Game"]} game */
export function waitingRoom(page, feed, game) {
  /** @type {Child} */
  let host;
  if (feed.view.status === "waiting") {
    hostOf(feed.view).then((found) => {
      host = found;
      page.redraw();
    });
  }

  // A player who leaves a private match can no longer see it, so everyone who leaves goes to the lobby.
  const leave = () =>
    page.act(async () => {
      await post(`${feed.path}/leave`);
      feed.stop();
      location.hash = "#/";
    });

  return () => {
    const { view } = feed;
    const [me, arranged] = [account()?.id, Boolean(view.seek || view.tournament)];
    const address = `${location.origin}/#/match/${view.id}`;
    const empty = view.seats.filter((seat) => seat.status === "empty");
    const has = (/** @type {string} */ kind) => empty.some((seat) => seat.kind === kind);
    const kept = empty.find((seat) => me && seat.player?.id === me);
    const linked = page.query.has("code") && view.you === null;
    const welcome = view.you === null && Boolean(kept || has("open") || (linked && has("link")));
    const invited = kept && !kept.declined;
    const title = invited ? (arranged ? "Your match is ready. Are you?" : "You are invited") : "Waiting for players";
    return [
      h(
        "section.panel",
        h("h2", { "data-landing": true, tabindex: -1 }, title),
        h("p", host, origin(view)),
        deadline(view),
        welcome && joining(page, view, arranged ? "I am ready" : "Take a seat"),
        linked && !welcome && h("p.bad", SPENT_LINK),
        h(
          "ul.lines",
          view.seats.map((seat) => chair(seat, address)),
        ),
        has("open") && copyable("Anyone can join here", address),
        termsInFull(view),
        h(
          ".row",
          (view.you !== null || invited) && !view.tournament && button(invited ? "Decline" : "Leave", leave),
          view.created_by === me && !arranged && button("Call it off", () => request(page, feed, "cancel")),
        ),
      ),
      h("section.panel", h("h2", "How to play"), guide(game)),
    ];
  };
}

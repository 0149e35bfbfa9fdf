// News about the match itself, in view at the table: a timeout, a proposal, an arbiter's look, a first visit.

import { h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/store.js";
import { forfeitInWords } from "../../lib/terms.js";
import { counted, dated, listed, seatName } from "../../lib/words.js";
import { recentEvents } from "../latest.js";
import { banner, iconButton, press } from "../parts/controls.js";
import { isPlaying, request } from "./menu.js";
import { origin } from "./origin.js";

/** @typedef {import("./feed.js").Feed} Feed */

/** @param {Feed} feed */
function timeouts({ view, events }) {
  const missed = recentEvents(view, events, true).filter(
    ({ actor }) => actor.seat === view.you && actor.by === "timeout",
  );
  const moves = missed.length > 1 ? `${missed.length} moves were` : "a move was";
  return (
    missed.length > 0 && banner("warning", `Your time ran out, so ${moves} made for you. ${forfeitInWords(view.clock)}`)
  );
}

/** @param {Page} page @param {Feed} feed @param {"pause" | "abandon"} kind @param {(sheet: string) => void} open */
function proposal(page, feed, kind, open) {
  const { proposals, seats, you } = feed.view;
  const backers = proposals.filter((each) => each.kind === kind).map(({ seat }) => seat);
  if (!backers.length) return null;
  if (backers.includes(Number(you)))
    return banner(`note.${kind}`, `You have proposed to ${kind}. Your next move withdraws that.`);
  const names = h("bdi", listed(backers.map((seat) => seatName(seats[seat]))));
  const agree = () => (kind === "abandon" ? open(kind) : request(page, feed, "proposals", { kind }));
  return banner(
    `call.${kind}`,
    [names, ` would like to ${kind} the match. To decline, play on.`],
    press("Agree", agree),
  );
}

/** @param {Feed} feed */
function looks({ looks }) {
  const names = listed([...new Set(looks.map(({ player }) => player.name))]);
  return (
    names &&
    banner("note", [
      h("bdi", names),
      `, an arbiter, has taken ${counted(looks.length, "look")} at what is hidden, for a dispute.`,
    ])
  );
}

/** @param {Page} page @param {Feed} feed @param {Api["Game"]} game @param {(sheet: string) => void} open */
export function banners(page, feed, game, open) {
  const { view, events } = feed;
  if (!isPlaying(view)) return looks(feed);
  const dismiss = () => {
    remember(`taught:${game.id}`, true);
    page.redraw();
  };
  const moves = events.filter(({ type, actor }) => type === "move.made" && actor.seat === view.you).length;
  const newcomer = moves < 3 && !recall(`taught:${game.id}`);
  return [
    looks(feed),
    moves === 0 && view.fork_of && banner("note.fork", origin(view)),
    newcomer &&
      banner(
        "teach",
        "New to this game?",
        press("How to play", () => open("guide")),
        iconButton("close", "I know how to play", dismiss),
      ),
    proposal(page, feed, "pause", open),
    proposal(page, feed, "abandon", open),
    timeouts(feed),
  ];
}

/** What the foot of the table says while the viewer has nothing to answer. @param {Page} page @param {Feed} feed */
export function whileIdle(page, feed) {
  const { view } = feed;
  if (view.paused && view.tournament) return { hint: "No clock runs until the tournament's director resumes play." };
  if (view.paused) {
    return {
      hint: [
        "No clock runs. Any player can resume",
        view.resumes_at && `, or play resumes by itself on ${dated(view.resumes_at)}`,
        ".",
      ],
      actions:
        isPlaying(view) &&
        press("Resume", () => request(page, feed, "proposals", { kind: "resume" }), { class: "primary" }),
    };
  }
  const out = view.you !== null && !isPlaying(view);
  return {
    hint: [
      out && "You are out of this match, and can watch it to the end. ",
      "Press any card or player to read about it.",
    ],
  };
}

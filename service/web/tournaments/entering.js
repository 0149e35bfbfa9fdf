// The top of a tournament's page: what it asks of the reader now, or how it ended.
import { account, now } from "../lib/api.js";
import { button, form } from "../lib/controls.js";
import { confirmed } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { timeLeft } from "../lib/match-rows.js";
import { playerLink } from "../lib/players.js";
import { guest, join, signedUp, withName } from "../lib/seating.js";
import { counted, dated, relative } from "../lib/words.js";
import { EARLY_ENDINGS, resultFor } from "./wording.js";

const PLACES = ["Winner", "Second", "Third"];

/** @param {Child} headline @param {Child} more @param {Child} [actions] @param {boolean} [urgent] */
const call = (headline, more, actions, urgent = false) =>
  h(
    "section.panel.bar.tournament-call",
    { class: urgent && "highlighted" },
    h(
      "div",
      { role: "status" },
      h("h2", { "data-landing": true, tabindex: -1 }, headline),
      h("p.soft", { "aria-live": "off" }, more),
    ),
    actions && h(".row", actions),
  );

/** @param {Api["Tournament"]} tournament */
function podium({ standings, reason }) {
  /** @param {Api["TournamentStanding"]} line */
  const place = ({ player, rank, points }) =>
    h(
      "li.panel",
      { "data-rank": rank },
      h("span.kicker", PLACES[rank - 1]),
      playerLink(player),
      h("span.soft", counted(points, "point")),
    );
  // A tie that runs past the third place would make the choice of three an unfair one.
  const placed = standings.filter(({ rank }) => rank <= PLACES.length && rank !== standings[PLACES.length]?.rank);
  const early = EARLY_ENDINGS[reason ?? ""];
  return [
    placed.length > 0 && h("ol.medals", { "aria-label": "Podium" }, placed.map(place)),
    early && h("p.soft", early),
  ];
}

/** @param {Page} page @param {Api["Tournament"]} tournament @param {Command} send */
function beforeTheStart(page, { entrants, invited, director, starts_at }, send) {
  const me = account()?.id;
  const when = starts_at
    ? `It starts ${relative(starts_at, now())}, on ${dated(starts_at)}.`
    : `It starts when ${director.id === me ? "you say" : "its director says"}.`;
  if (entrants.some(({ id }) => id === me)) {
    return call(
      "You have entered",
      `${when} You will be told of each pairing.`,
      button("Withdraw", () => page.act(() => send("withdraw"))),
    );
  }
  if (invited && ![director, ...invited].some(({ id }) => id === me)) {
    return call("By invitation only", [
      when,
      !me && [" If you are invited, ", h("a", { href: "#/me" }, "sign in"), "."],
    ]);
  }
  const enter = () => page.act(() => signedUp(guest.name).then(() => send("join")));
  const own = director.id === me;
  return call(
    invited && !own ? "You are invited" : "Entries are open",
    when,
    form(enter, {}, withName(h("button", { class: !own && "primary" }, "Enter the tournament"))),
  );
}

/** @param {Page} page @param {Api["Tournament"]} tournament @param {Map<string, Api["MatchSummary"]>} matches
 * @param {Command} send */
function duringPlay(page, { entrants, pairings, round, rounds, paused }, matches, send) {
  const me = entrants.find(({ id }) => id === account()?.id);
  const pause = paused && "The director has paused the tournament, and no clock runs.";
  if (!me) return pause && call("Paused", pause);
  if (me.status !== "playing") {
    return call(me.status === "removed" ? "You were removed" : "You have withdrawn", "You keep your points.");
  }
  async function withdraw() {
    const text = "You lose any match that is not over, and cannot come back. You keep your points.";
    const sure = await confirmed({ title: "Withdraw from the tournament?", text, yes: "Withdraw", danger: true });
    if (sure) await page.act(() => send("withdraw"));
  }
  const leave = button("Withdraw", withdraw, { class: "quiet" });
  const pairing = pairings.findLast(({ players }) => players.some(({ id }) => id === me.id));
  if (!pairing) return null;
  const side = pairing.players.findIndex(({ id }) => id === me.id);
  if (pairing.outcome) {
    const next = round === rounds ? "The tournament ends" : "The next round starts";
    return call(
      `Round ${pairing.round}: ${resultFor(pairing, side)}`,
      pause || `${next} when every match is over.`,
      leave,
    );
  }
  const headline = [`Round ${round}: you play `, h("bdi", pairing.players[1 - side].name)];
  const match = matches.get(pairing.match ?? "");
  if (!match) return call(headline, "Your table is being set up.", leave);
  const address = `#/match/${match.id}`;
  if (match.seats[side].status !== "empty") {
    const state =
      match.status === "waiting" ? "You are seated, and your rival is not yet." : "Your match is under way.";
    return call(headline, pause || state, [leave, h("a.button.primary", { href: address }, "Go to your match")], true);
  }
  const sit = () =>
    page.act(async () => {
      await join(match);
      location.hash = address;
    });
  const warning = `Take your seat in time, or lose the match: ${timeLeft(String(match.join_by))}.`;
  return call(headline, pause || warning, [leave, button("Take your seat", sit, { class: "primary" })], true);
}

/** @param {Page} page @param {Api["Tournament"]} tournament @param {Map<string, Api["MatchSummary"]>} matches
 * @param {Command} send */
export function callToPlay(page, tournament, matches, send) {
  if (tournament.status === "waiting") return beforeTheStart(page, tournament, send);
  if (tournament.status === "playing") return duringPlay(page, tournament, matches, send);
  if (tournament.status === "finished") return podium(tournament);
  return call("This tournament was called off", EARLY_ENDINGS[tournament.reason ?? ""]);
}

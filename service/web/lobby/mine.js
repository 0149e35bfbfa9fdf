// The player's own matches that are not over: invitations, then turns, then the rest.
import { account, now, post, readList } from "../lib/api.js";
import { button, empty } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { followMe, inbox } from "../lib/live.js";
import { matchRow } from "../lib/match-rows.js";
import { seatLink } from "../lib/players.js";
import { join, mySeat } from "../lib/seating.js";
import { termsInFull } from "../lib/terms.js";
import { keepFresh } from "../lib/timing.js";
import { counted, span } from "../lib/words.js";
import { mySeek } from "./seek.js";

const [SHOWN, MOST] = [5, 200];
const SOON_MS = 3_600_000;
const FILTERS = [
  "status=playing&player",
  "status=waiting&player",
  "status=waiting&invited",
  "status=waiting&creator",
  "status=playing&creator",
];

/** @param {Api["MatchSummary"]} match */
const invitesMe = (match) =>
  match.status === "waiting" && mySeat(match)?.status === "empty" && !mySeat(match)?.declined;
/** @param {Api["MatchSummary"]} match */
const hasOffer = (match) => inbox().some((item) => item.match === match.id && item.kind === "offer");

/** A match's group, and its place in that. A turn that is nearly out of time leads; otherwise the newest does.
 * @param {Api["MatchSummary"]} match */
function placeOf(match) {
  const turn = match.waiting_for.find((each) => each.seat === mySeat(match)?.seat);
  const deadline = turn && !match.paused ? Date.parse(turn.deadline) : 0;
  if (deadline && deadline - now() < SOON_MS) return [0, deadline];
  if (invitesMe(match)) return [1, -Date.parse(match.created_at)];
  if (deadline) return [2, 1000 * match.clock.move_seconds - deadline];
  return [hasOffer(match) ? 3 : 4, -Date.parse(match.created_at)];
}

/** Shows an invitation's terms, and takes the answer. @param {Page} page @param {Api["MatchSummary"]} match
 * @param {() => Promise<unknown>} reload */
function answerInvitation(page, match, reload) {
  /** @param {() => Promise<unknown>} send */
  const answer = (send) => () => {
    dialog.close();
    return page.act(() => send().finally(reload));
  };
  const accept = () => join(match).then(() => (location.hash = `#/match/${match.id}`));
  const sender = inbox().find((item) => item.match === match.id)?.sender;
  const kind = match.rematch_of ? "a rematch" : "a match";
  const invitation = sender ? [h("bdi", sender.name), ` invites you to ${kind}`] : `You are invited to ${kind}`;
  const dialog = openDialog(() => ({
    title: match.tournament || match.seek ? "You have been paired" : invitation,
    body: [
      h(
        "p",
        "Players: ",
        match.seats.map((seat, index) => [index > 0 && ", ", seatLink(seat)]),
      ),
      termsInFull(match),
      match.join_by &&
        h("p.soft", `You have ${span(Math.max(0, Date.parse(match.join_by) - now()) / 1000)} to answer.`),
      h(
        ".row.answers",
        button("Later", () => dialog.close(), { class: "quiet", autofocus: true }),
        button(
          "Decline",
          answer(() => post(`/matches/${match.id}/leave`)),
        ),
        button("Accept", answer(accept), { class: "primary" }),
      ),
    ],
  }));
}

/** @param {Page} page */
export async function myMatches(page) {
  /** @type {Api["MatchSummary"][]} */
  let matches = [];
  let [everything, latest, timer] = [false, 0, 0];

  async function load() {
    const [me, mine] = [account(), ++latest];
    if (!me || page.leaving.aborted) return;
    const lists = await Promise.all(FILTERS.map((filter) => readList(`/matches?${filter}=${me.id}`, MOST)));
    if (mine !== latest) return;
    const found = new Map(lists.flatMap((list) => list.items).map((match) => [match.id, match]));
    // A director's matches are on the tournament's page, and a seek's has its ready check.
    matches = [...found.values()].filter(
      (match) => (mySeat(match) ? !mySeat(match)?.declined : !match.tournament) && match.id !== mySeek()?.match,
    );
    page.redraw();
  }

  await load();
  keepFresh(page, load, 20_000);
  followMe(page.leaving, () => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      load().catch(page.fail);
    }, 250);
  });

  /** @param {Api["MatchSummary"]} match */
  function row(match) {
    const side = { player: account()?.id, rivalsOnly: true };
    if (!invitesMe(match)) return matchRow(match, { ...side, note: hasOffer(match) ? "An offer waits" : undefined });
    const open = () => answerInvitation(page, match, load);
    return matchRow(match, { ...side, due: true, actions: button("Invitation…", open, { class: "primary" }) });
  }

  return () => {
    const placed = matches.map((match) => ({ match, place: placeOf(match) }));
    placed.sort((one, other) => one.place[0] - other.place[0] || one.place[1] - other.place[1]);
    const due = placed.filter(({ place }) => place[0] < 4).length;
    const showAll = () => {
      everything = true;
      page.redraw();
    };
    const shown = everything ? placed : placed.slice(0, Math.max(SHOWN, Math.min(due, 2 * SHOWN)));
    return h(
      "section.panel.mine",
      { class: due > 0 && "first" },
      h(
        ".bar",
        h("h2", "Your matches", due > 0 && h("span.badge", `${due} waiting for you`)),
        h("a.soft", { href: `#/matches?player=${account()?.id}&status=finished` }, "Past matches"),
      ),
      placed.length
        ? h(
            "ul.rows",
            shown.map(({ match }) => row(match)),
          )
        : empty("Nothing in play", "Pick a game. Your turns and invitations will be here."),
      shown.length < placed.length &&
        h(".more", button(`Show ${counted(placed.length - shown.length, "other")}`, showAll)),
    );
  };
}

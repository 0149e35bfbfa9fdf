// Disputes and rulings, in words and in lists.
import { timeAgo } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { gameIcon } from "../lib/icons.js";
import { seatLink } from "../lib/players.js";
import { counted, gameName, listed, seatName } from "../lib/words.js";

/** @type {Record<string, string>} */
const STATUSES = { open: "Waits for a ruling", upheld: "Upheld", rejected: "Rejected" };

/** @param {Api["Dispute"]} dispute */
export const statusBadge = ({ status }) => h("span.badge", { "data-dispute": status }, STATUSES[status]);

/** As in "Ann v Ben", with links. @param {Api["DisputeSeat"][]} seats */
export const rivals = (seats) =>
  seats.map((seat, index) => [index > 0 && (seats.length > 2 ? ", " : h("span.versus", " v ")), seatLink(seat)]);

/** What a ruling does to the result, as a sentence.
 * @param {{remedy: string, winners?: number[] | null}} ruling @param {Api["DisputeSeat"][]} seats */
export function consequence({ remedy, winners }, seats) {
  if (remedy === "none") return "It changes nothing in the match.";
  if (remedy === "void") return "The match is void, and counts for nobody.";
  if (!winners?.length) return "The match is a draw.";
  return `${listed(winners.map((seat) => seatName(seats[seat])))} ${winners.length > 1 ? "win" : "wins"} the match.`;
}

/** The heading of a page about one match. @param {{game: string, seats: Api["DisputeSeat"][]}} match
 * @param {Child} title @param {...Child} actions */
export const matchHeading = ({ game, seats }, title, ...actions) =>
  h(
    "header.heading",
    gameIcon(game),
    h(".what", h("h1", title), h("p.names", `${gameName(game)} · `, rivals(seats))),
    h(".row", actions),
  );

/** One row of a `ul.rows`. @param {Api["Dispute"]} dispute @param {boolean} [brief] for a list within its match */
export function disputeRow(dispute, brief = false) {
  const { id, game, seats, player, seq, reason, replies, ruling } = dispute;
  const link = h("a.whole", { href: `#/dispute/${id}` }, h("bdi", player.name), ` disputes event\u00a0${seq}`);
  const answers = replies.length > 0 && ` · ${counted(replies.length, "reply", "replies")}`;
  const outcome =
    ruling &&
    ruling.remedy !== "none" &&
    h("p.soft", consequence(ruling, seats), ruling.replaced_by !== null && " A later ruling has replaced that.");
  return h(
    "li.dispute-row",
    { key: id },
    !brief && gameIcon(game),
    h(
      ".what",
      h("p", h("b", link)),
      reason && h("p.excerpt", { dir: "auto" }, reason),
      !brief && h("p.names.soft", `${gameName(game)} · `, rivals(seats), answers),
      outcome,
    ),
    h(".state", statusBadge(dispute), h("span.soft", timeAgo(ruling?.at ?? dispute.filed_at))),
  );
}

/** @param {Api["Dispute"][]} disputes all of one match */
export const briefList = (disputes) =>
  h(
    "ul.rows",
    disputes.map((each) => disputeRow(each, true)),
  );

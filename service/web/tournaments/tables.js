// The standings and the crosstable.
import { account } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { playerLink } from "../lib/players.js";
import { addressOf, resultFor, TIE_BREAKS } from "./wording.js";

/** @typedef {Api["TournamentStanding"]} Line */
/** @typedef {{pairing: Api["Pairing"], side: number, rival?: Api["Player"]}} Meeting */

/** @type {Record<string, string>} */
const GONE = { withdrawn: "Withdrew", removed: "Removed" };
const TONES = ["lost", "drawn", "won"];

/** @param {Child} short @param {string} long @param {Attributes} [more] */
const heading = (short, long, more) => h("th", { scope: "col", ...more }, h("abbr", { title: long }, short));

/** @param {Api["Tournament"]} tournament @param {Line[]} lines @param {string} label
 * @param {Child} headings @param {(line: Line) => Child} cells */
function table({ entrants }, lines, label, headings, cells) {
  const statuses = new Map(entrants.map(({ id, status }) => [id, status]));
  const me = account()?.id;
  /** @param {Line} line */
  function row(line) {
    const gone = GONE[statuses.get(line.player.id) ?? ""];
    return h(
      "tr",
      { key: line.player.id, class: line.player.id === me && "own" },
      h("td.rank", line.rank),
      h("th", { scope: "row" }, playerLink(line.player), gone && h("span.badge", gone)),
      h("td.total", line.points),
      cells(line),
    );
  }
  const first = [heading("#", "Rank"), h("th", { scope: "col" }, "Player"), h("th", { scope: "col" }, "Points")];
  return h(
    ".league",
    { key: label, role: "group", tabindex: 0, "aria-label": label },
    h("table", h("thead", h("tr", first, headings)), h("tbody", lines.map(row))),
  );
}

/** @param {Api["Tournament"]} tournament @param {Line[]} lines */
export function standings(tournament, lines) {
  const breaks = tournament.ranked_by.filter((name) => name in TIE_BREAKS);
  const headings = [
    ["Won", "Drawn", "Lost"].map((name) => heading(name[0], name, { class: "record" })),
    breaks.map((name) => heading(TIE_BREAKS[name][0], TIE_BREAKS[name][1])),
  ];
  const cells = (/** @type {Line} */ line) => [
    [line.wins + line.byes + line.walkovers, line.draws, line.losses].map((count) => h("td.record", count)),
    breaks.map((name) => h("td.soft", Reflect.get(line, name))),
  ];
  const explained = breaks.map((name) => TIE_BREAKS[name]).map(([short, long, what]) => `${long} (${short}: ${what})`);
  return [
    table(tournament, lines, "Standings", headings, cells),
    h(
      "details.soft",
      h("summary", "How players are ranked"),
      h("p", "A win, a bye or a walkover is 2 points, and a draw 1."),
      h("p", `Ties go by ${explained.join(", then ")}, and then by matches won in play.`),
    ),
  ];
}

/** One result, as a link to its match. @param {Meeting} meeting @param {Set<string>} existing the matches to link to
 * @param {Child} [note] */
function result({ pairing, side, rival }, existing, note) {
  const points = pairing.points?.[side];
  const told = `Round ${pairing.round}${rival ? `, against ${rival.name}` : ""}: ${resultFor(pairing, side)}`;
  const href = pairing.match && (pairing.outcome || existing.has(pairing.match)) && addressOf(pairing);
  const looks = { class: TONES[points ?? -1], title: told, href };
  return h(href ? "a.score" : "span.score", looks, points ?? "…", note, h("span.unseen", `. ${told}`));
}

/** A round robin has a column for each player. A Swiss has one for each round, and names the rival by rank.
 * @param {Api["Tournament"]} tournament @param {Line[]} lines @param {Set<string>} existing */
export function crosstable(tournament, lines, existing) {
  const { standings: everyone, pairings, format, round } = tournament;
  const ranks = new Map(everyone.map(({ player, rank }) => [player.id, rank]));
  /** @type {Map<string, Meeting[]>} */
  const meetings = new Map(everyone.map(({ player }) => [player.id, []]));
  for (const pairing of pairings) {
    for (const [side, { id }] of pairing.players.entries()) {
      meetings.get(id)?.push({ pairing, side, rival: pairing.players[1 - side] });
    }
  }
  /** @param {Line} line @param {(meeting: Meeting) => boolean} fits */
  const found = ({ player }, fits) => meetings.get(player.id)?.filter(fits) ?? [];

  if (format === "swiss") {
    const rounds = Array.from({ length: round }, (_, index) => index + 1);
    const against = (/** @type {Meeting} */ meeting) =>
      result(meeting, existing, h("small", meeting.rival ? `v ${ranks.get(meeting.rival.id)}` : "bye"));
    const cells = (/** @type {Line} */ line) =>
      rounds.map((number) => h("td.cell", found(line, ({ pairing }) => pairing.round === number).map(against)));
    const headings = rounds.map((number) => heading(`R${number}`, `Round ${number}`, { class: "cell" }));
    return [
      table(tournament, lines, "Crosstable", headings, cells),
      h("p.soft", "The points from each round, and the rival's present rank. Press one to open its match."),
    ];
  }

  /** @param {Line} line @param {Line} other */
  const cell = (line, other) =>
    h(
      "td.cell",
      { class: line === other && "self" },
      found(line, ({ rival }) => rival?.id === other.player.id).map((meeting) => result(meeting, existing)),
    );
  const initials = (/** @type {string} */ name) => h("bdi", [...name].slice(0, 3).join(""));
  const headings = everyone.map(({ player }) => heading(initials(player.name), player.name, { class: "cell" }));
  const byes = everyone.some((line) => line.byes > 0) && " A bye adds 2.";
  return [
    table(tournament, lines, "Crosstable", headings, (line) => everyone.map((other) => cell(line, other))),
    h("p.soft", "The points that each row took from each column. Press one to open its match.", byes),
  ];
}

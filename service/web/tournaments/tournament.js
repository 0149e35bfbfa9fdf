// A tournament's page, which keeps itself up to date.
import { setFilters } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { account, get, post, readList } from "../lib/api.js";
import { button, copyable, empty, panel, tabs } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { gameIcon } from "../lib/icons.js";
import { followMe } from "../lib/live.js";
import { playerLink } from "../lib/players.js";
import { termsInFull } from "../lib/terms.js";
import { keepFresh } from "../lib/timing.js";
import { counted, gameName, span } from "../lib/words.js";
import { directing } from "./directing.js";
import { downloadPanel } from "./download.js";
import { callToPlay } from "./entering.js";
import { roundPanel } from "./round.js";
import { crosstable, standings } from "./tables.js";
import { FORMATS, stage } from "./wording.js";

const LINES_AT_FIRST = 30;
/** @type {[string, string][]} */
const TABLES = [
  ["", "Standings"],
  ["crosstable", "Crosstable"],
];

/** @param {Api["Player"][]} players */
const roll = (players) =>
  h(
    "ol.roll",
    players.map((player) => h("li", { key: player.id }, playerLink(player))),
  );

/** @param {Api["Tournament"]} tournament */
function entryList({ entrants, invited, status }) {
  const awaited = invited?.filter(({ id }) => !entrants.some((each) => each.id === id)) ?? [];
  return panel(
    entrants.length ? counted(entrants.length, "player") : "Players",
    entrants.length ? roll(entrants) : empty("Nobody has entered"),
    awaited.length > 0 && [h("p.kicker", "Invited, and not entered"), roll(awaited)],
    status === "waiting" && copyable("Link to share", location.href.split("?")[0]),
  );
}

/** @param {Api["Tournament"]} tournament */
const terms = (tournament) =>
  panel(
    "Terms",
    termsInFull(tournament),
    h("p.soft", `In each round a player has ${span(tournament.join_seconds)} to take their seat.`),
  );

/** @type {Opener} */
export async function tournament(page) {
  const [id] = page.parts;
  const path = `/tournaments/${id}`;
  /** @type {Api["Tournament"]} */
  let shown = await get(path);
  /** Those of the present round, by id. @type {Map<string, Api["MatchSummary"]>} */
  let matches = new Map();
  let everyLine = false;
  const [round, download] = [roundPanel(page), downloadPanel(page, id)];

  /** A reply that was overtaken by a later one is dropped. @param {Api["Tournament"]} latest */
  async function show(latest) {
    const tables = latest.pairings.filter((each) => each.round === latest.round && each.match).length;
    const { items } = await readList(`/matches?tournament=${id}`, latest.status === "playing" ? tables : 0);
    if (latest.seq < shown.seq) return;
    [shown, matches] = [latest, new Map(items.map((match) => [match.id, match]))];
    page.redraw();
  }

  const refresh = async () => show(await get(path));
  /** @type {Command} */
  const send = async (command, body) => show(await post(`${path}/${command}`, body));

  function tables() {
    const kind = page.query.get("table") === "crosstable" ? "crosstable" : "";
    const choose = (/** @type {string} */ table) => {
      setFilters(page, { table });
      page.redraw();
    };
    const showAll = () => {
      everyLine = true;
      page.redraw();
    };
    const lines = shown.standings.filter(
      ({ player }, place) => everyLine || place < LINES_AT_FIRST || player.id === account()?.id,
    );
    return h(
      "section.panel",
      { "aria-label": "Table" },
      tabs("Which table", TABLES, kind, choose),
      kind ? crosstable(shown, lines, new Set(matches.keys())) : standings(shown, lines),
      lines.length < shown.standings.length && h(".more", button(`Show all ${shown.standings.length}`, showAll)),
    );
  }

  await show(shown);
  // A large tournament is a large reply, and one that is over changes only by a ruling.
  const isSlow = shown.finished_at || shown.entrants.length > 64;
  keepFresh(page, refresh, isSlow ? 15_000 : 3000);
  followMe(
    page.leaving,
    (name, news) => name === "notification" && news.tournament === id && refresh().catch(page.fail),
  );
  setTitle(shown.name);
  return () => {
    const { name, game, format, director, status, finished_at, rounds } = shown;
    const length = status === "waiting" && rounds ? `, ${counted(rounds, "round")}` : "";
    return h(
      ".page",
      h(
        "header.heading",
        gameIcon(game),
        h(
          ".what",
          h("h1", h("bdi", name), h("span.badge", stage(shown))),
          h("p.names", `${gameName(game)} · ${FORMATS[format]}${length} · Directed by `, playerLink(director)),
        ),
      ),
      !finished_at && director.id === account()?.id && directing(page, shown, send),
      callToPlay(page, shown, matches, send),
      h(
        ".beside",
        h(".stack", shown.round ? [tables(), round(shown, matches)] : entryList(shown)),
        h(".stack", terms(shown), shown.round > 0 && download(shown)),
      ),
    );
  };
}

// A player's page: ratings and records, the rating's history, opponents and matches.
import { blocks } from "../account/blocks.js";
import { lineChart } from "../chart/chart.js";
import { setFilters, withFilters } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { account, get, readList } from "../lib/api.js";
import { button, empty, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { gameIcon } from "../lib/icons.js";
import { pagedList } from "../lib/lists.js";
import { matchRow } from "../lib/match-rows.js";
import { avatar, playerLink, ratingText, SETTLED_AFTER } from "../lib/players.js";
import { allGames } from "../lib/terms.js";
import { keepFresh } from "../lib/timing.js";
import { day, gameName, matchCount, sum } from "../lib/words.js";
import { headToHead, scoreBar, scoresOf, total } from "./head-to-head.js";
import { changeTag, ratingHistory } from "./rating-change.js";

const [CHART_POINTS, RECENT, RIVALS] = [500, 100, 5];

/** @param {Api["Record"]} record */
function recordInWords({ played, won, lost, drawn, against_bots }) {
  const counts = [`${won} won`, `${lost} lost`, drawn && `${drawn} drawn`].filter(Boolean).join(", ");
  return played ? `${counts}${against_bots.played ? ` · ${against_bots.played} against bots` : ""}` : "Not played yet";
}

/** One step across for each change, as matches come in bursts with long gaps between.
 * @param {string} game @param {Api["RatingChange"][]} history newest first */
function ratingChart(game, history) {
  const changes = history.toReversed();
  const steps = [{ ...changes[0], rating: changes[0].rating - changes[0].change }, ...changes];
  const ratings = steps.map((step) => step.rating);
  const [first, last, best] = [ratings[0], ratings[ratings.length - 1], Math.max(...ratings)];
  return {
    label: `Rating in ${gameName(game)}: from ${first} to ${last}, and ${best} at its highest`,
    series: [
      { name: "Rating", points: ratings.map((rating, index) => /** @type {[number, number]} */ ([index, rating])) },
    ],
    xText: (/** @type {number} */ index) => day(steps[index].at),
    yText: String,
  };
}

/** @type {Opener} */
export async function player(page) {
  const [id, me] = [page.parts[0], account()];
  /** @type {[Api["Profile"], Api["GameOutline"][]]} */
  let [profile, games] = await Promise.all([get(`/players/${id}`), allGames()]);
  const [matches, chart] = [pagedList(page, 10), lineChart(page)];
  /** By game. @type {Record<string, Api["RatingChange"][]>} */
  const histories = {};
  const chosen = () => games.find((game) => game.id === page.query.get("game"))?.id;
  const filters = () => ({ player: id, game: chosen() });
  const loadMatches = () => matches.load(withFilters("/matches", filters()));
  const loadHistories = (/** @type {string[]} */ rated) =>
    Promise.all(rated.map(async (game) => (histories[game] = await ratingHistory(id, game, CHART_POINTS))));

  const stranger = me && me.id !== id;
  const [recent, meetings, blocked] = await Promise.all([
    readList(`/matches?status=finished&player=${id}`, RECENT),
    stranger && headToHead(profile, me),
    stranger ? blocks(page) : null,
    loadMatches(),
    loadHistories(Object.keys(profile.ratings)),
  ]);
  const rivals = [...scoresOf(recent.items, id).values()].sort((one, other) => total(other) - total(one));
  setTitle(profile.name);
  keepFresh(
    page,
    async () => {
      const before = profile.ratings;
      [profile] = await Promise.all([get(`/players/${id}`), loadMatches()]);
      const { ratings } = profile;
      await loadHistories(
        Object.keys(ratings).filter((game) => JSON.stringify(ratings[game]) !== JSON.stringify(before[game])),
      );
      page.redraw();
    },
    10_000,
  );

  /** @param {Api["GameOutline"]} game */
  function gameCard({ id: game }) {
    const [record, rating, latest] = [profile.record[game], profile.ratings[game], histories[game]?.[0]];
    const choose = () => {
      setFilters(page, { game: chosen() === game ? null : game });
      page.act(loadMatches);
    };
    const content = [
      gameIcon(game),
      h("span.what", h("b", gameName(game)), h("span.soft", recordInWords(record))),
      h(
        "span.rating",
        rating ? [h("b.number", ratingText(rating)), latest && changeTag(latest.change)] : h("span.soft", "Unrated"),
      ),
      scoreBar(record),
    ];
    return button(content, choose, { class: "record", "data-game": game, "aria-pressed": chosen() === game });
  }

  function chartPanel() {
    const [busiest] = Object.keys(histories).sort((one, other) => histories[other].length - histories[one].length);
    const game = chosen() ?? busiest;
    const rating = profile.ratings[game];
    if (!(rating && histories[game]?.length))
      return panel(
        "Rating",
        empty("No rated match yet", "A rating starts from 1500, and moves with each rated match."),
      );
    const basis = `From ${matchCount(rating.matches)}, give or take ${rating.deviation}.`;
    return h(
      "section.panel.rating-chart",
      { key: game, "data-game": game },
      h("h2", `Rating in ${gameName(game)}`),
      chart(ratingChart(game, histories[game])),
      h("p.soft", basis, rating.provisional && ` It keeps its question mark until it rests on ${SETTLED_AFTER}.`),
    );
  }

  /** @param {typeof rivals[0]} rival */
  const rivalRow = (rival) =>
    h(
      "li",
      h("p.what.names", playerLink(rival.player)),
      h(
        "a.whole.soft",
        { href: `#/matches?player=${id}&opponent=${rival.player.id}` },
        `${rival.won} won, ${rival.lost} lost`,
        rival.drawn > 0 && `, ${rival.drawn} drawn`,
      ),
      scoreBar(rival),
    );

  /** @param {Api["MatchSummary"]} match */
  function row(match) {
    const changes = histories[match.game]?.filter((each) => each.match === match.id) ?? [];
    return matchRow(match, {
      player: id,
      rivalsOnly: true,
      extra: changes.length > 0 && changeTag(sum(changes.map((each) => each.change))),
    });
  }

  function heading() {
    const played = sum(Object.values(profile.record).map((record) => record.played));
    const badges = [profile.bot && "Program", profile.arbiter && "Arbiter", blocked?.has(profile) && "Blocked"];
    const challenge = h(
      "a.button.primary",
      { href: `#/new/${chosen() ?? games[0].id}?invite=${id}` },
      "Invite to a match",
    );
    return h(
      ".heading",
      avatar(profile),
      h(
        ".what",
        h(
          "h1",
          h("bdi", profile.name),
          badges.map((badge) => badge && h("span.badge", badge)),
        ),
        h("p.soft", played ? `${matchCount(played)} played` : "No match played yet"),
      ),
      h(".row", me?.id === id ? h("a.button", { href: "#/me" }, "Account") : [challenge, blocked?.toggle(profile)]),
    );
  }

  const matchesPanel = () =>
    h(
      "section.panel",
      h(
        ".bar",
        h("h2", chosen() ? `Matches of ${gameName(String(chosen()))}` : "Matches"),
        h("a.soft", { href: withFilters("#/matches", filters()) }, "Search them"),
      ),
      matches.items().length ? h("ul.rows", matches.items().map(row)) : empty("No matches to show"),
      matches.moreButton(),
    );

  return () =>
    h(
      ".page",
      heading(),
      h(".records", { role: "group", "aria-label": "Records. Press a game to see only that" }, games.map(gameCard)),
      h(
        ".columns.tops.profile",
        h(
          ".stack",
          chartPanel(),
          meetings,
          rivals.length > 0 &&
            panel(
              "Frequent opponents",
              h("ul.rows.rivals", rivals.slice(0, RIVALS).map(rivalRow)),
              recent.next && h("p.soft", `In the last ${RECENT} matches.`),
            ),
        ),
        matchesPanel(),
      ),
    );
}

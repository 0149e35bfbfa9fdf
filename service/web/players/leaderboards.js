// The best players: the first few of every game, or all of one.
import { withFilters } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { account } from "../lib/api.js";
import { empty } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { gameIcon } from "../lib/icons.js";
import { pagedList } from "../lib/lists.js";
import { playerLink, ratingText, SETTLED_AFTER } from "../lib/players.js";
import { myProfile } from "../lib/session.js";
import { allGames } from "../lib/terms.js";
import { counted, gameName } from "../lib/words.js";

const [FEW, MANY] = [10, 50];

/** @param {Api["Leader"]} leader */
const leaderRow = ({ rank, player, rating, matches }) =>
  h(
    "tr",
    { class: player.id === account()?.id && "due" },
    h("td", h("span.rank", { "data-rank": rank }, rank)),
    h("th", { scope: "row" }, playerLink(player)),
    h("td.soft", matches),
    h("td", h("b", rating)),
  );

/** @param {Api["Rating"]} rating */
function ownStanding(rating) {
  const left = SETTLED_AFTER - rating.matches;
  const more = ` ${counted(left, "more rated match", "more rated matches")} will put you on the board.`;
  return h("p.soft.own", "Your rating is ", h("b", ratingText(rating)), rating.provisional ? more : ".");
}

/** @type {Opener} */
export async function leaderboards(page) {
  const [games, me] = await Promise.all([allGames(), account() && myProfile()]);
  const only = games.find((game) => game.id === page.query.get("game"))?.id;
  const bot = page.query.get("bot") === "true";
  const boards = await Promise.all(
    (only ? [only] : games.map((game) => game.id)).map(async (game) => {
      const list = pagedList(page, only ? MANY : FEW, game);
      await list.load(withFilters(`/games/${game}/leaderboard`, { bot }));
      return { game, list };
    }),
  );
  setTitle("Leaderboards");

  /** @param {string} label @param {boolean} programs */
  const kind = (label, programs) =>
    h(
      "a",
      { href: withFilters("#/leaderboards", { game: only, bot: programs }), "aria-current": programs === bot },
      label,
    );

  /** @param {typeof boards[0]} board */
  function board({ game, list }) {
    const [leaders, rating] = [list.items(), me?.bot === bot && me.ratings[game]];
    const other = only ? "Every game" : list.moreButton() && "See all";
    const columns = ["#", "Player", "Matches", "Rating"].map((name) => h("th", { scope: "col" }, name));
    return h(
      "section.panel.leaders",
      h(
        ".heading",
        gameIcon(game),
        h("h2.what", gameName(game)),
        other && h("a.soft", { href: withFilters("#/leaderboards", { game: !only && game, bot }) }, other),
      ),
      leaders.length
        ? h("table", { "aria-label": gameName(game) }, h("thead", h("tr", columns)), h("tbody", leaders.map(leaderRow)))
        : empty(
            "Nobody is listed yet",
            `It takes ${SETTLED_AFTER} rated matches. `,
            !bot && h("a", { href: "#/" }, "Play one"),
          ),
      only && list.moreButton(),
      rating && ownStanding(rating),
    );
  }

  return () =>
    h(
      ".page",
      { class: only && "slim" },
      h(
        ".bar",
        h("h1", "Leaderboards"),
        h("nav.switch", { "aria-label": "Whose ratings" }, kind("People", false), kind("Programs", true)),
      ),
      h(".columns", boards.map(board)),
      h(
        "p.soft",
        `Everyone starts from 1500, and is listed after ${SETTLED_AFTER} rated matches of a game. Until then, a rating has a question mark.`,
      ),
    );
}

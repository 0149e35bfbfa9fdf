// Finding matches by player, game and date. The address holds every filter.
import { placeKept, setFilters, withFilters } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { account, get } from "../lib/api.js";
import { checkbox, empty, field, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { pagedList } from "../lib/lists.js";
import { matchRow } from "../lib/match-rows.js";
import { playerField } from "../lib/player-field.js";
import { playerLink } from "../lib/players.js";
import { allGames } from "../lib/terms.js";
import { keepFresh } from "../lib/timing.js";
import { gameName } from "../lib/words.js";
import { headToHead } from "./head-to-head.js";

/** @type {[string, string][]} */
const STATUSES = [
  ["", "Any"],
  ["finished", "Finished"],
  ["playing", "In play"],
  ["waiting", "Not started"],
  ["cancelled", "Called off"],
];

/** The start of a day in the player's time zone, in milliseconds, or NaN. @param {string | null} date
 * @param {number} [later] in days */
function midnight(date, later = 0) {
  const start = new Date(/^2\d{3}-\d\d-\d\d$/.test(date ?? "") ? `${date}T00:00` : Number.NaN);
  return start.setDate(start.getDate() + later);
}

/** @param {number} ms */
const stamp = (ms) => !Number.isNaN(ms) && new Date(ms).toISOString();

/** @type {Opener} */
export async function search(page) {
  const asked = (/** @type {string} */ name) => page.query.get(name) ?? "";
  const isFresh = !page.query.size && placeKept("list") === undefined;
  /** @param {string} name @returns {Promise<Api["Player"] | null>} */
  const named = async (name) => (asked(name) ? get(`/players/${encodeURIComponent(asked(name))}`) : null);
  const [games, player, opponent] = await Promise.all([allGames(), named("player"), named("opponent")]);
  const people = { player, opponent };
  const list = pagedList(page);
  /** @type {[string, string][]} */
  const gameChoices = [["", "Any"], ...games.map(({ id }) => /** @type {[string, string]} */ ([id, gameName(id)]))];
  /** @type {Child} */
  let meetings = null;
  let moreFilters = ["status", "from", "to", "rated", "hosted"].some(asked);

  /** @param {string} name @param {[string, string][]} choices */
  const among = (name, choices) => choices.find(([value]) => value === asked(name))?.[0] ?? "";
  /** The one or two players who are named. */
  const sought = () => [
    ...new Map([people.player, people.opponent].flatMap((each) => (each ? [[each.id, each]] : []))).values(),
  ];

  async function load() {
    const [one, other] = sought();
    const address = String(page.query);
    const filters = {
      player: one?.id,
      opponent: other?.id,
      game: among("game", gameChoices),
      status: among("status", STATUSES),
      rated: asked("rated") === "true",
      creator: asked("hosted") === "true" && account()?.id,
      tournament: /^[0-9a-f]{26}$/.test(asked("tournament")) && asked("tournament"),
      // The API leaves out the two times themselves.
      finished_after: stamp(midnight(asked("from")) - 1),
      finished_before: stamp(midnight(asked("to"), 1)),
    };
    const [score] = await Promise.all([other && headToHead(one, other), list.load(withFilters("/matches", filters))]);
    if (address === String(page.query)) meetings = score;
  }

  /** @param {string} name */
  const filter = (name) => (/** @type {string | boolean | undefined} */ value) => {
    setFilters(page, { [name]: value });
    page.act(load);
  };

  /** @param {"player" | "opponent"} role */
  const personField = (role) =>
    playerField(
      page,
      (chosen) => {
        people[role] = chosen;
        filter(role)(chosen?.id);
      },
      people[role],
    );
  const fields = { player: personField("player"), opponent: personField("opponent") };

  await load();
  keepFresh(page, list.load, 15_000);
  setTitle("Matches");

  /** @param {string} label @param {string} name */
  const dateField = (label, name) => field(label, asked(name), filter(name), { type: "date", max: "2999-12-31" });

  const filters = () =>
    h(
      "section.panel.filters",
      { role: "search", "aria-label": "Matches", class: moreFilters && "all" },
      fields.player.draw("Player", { placeholder: "A name", autofocus: isFresh }),
      select("Game", gameChoices, among("game", gameChoices), filter("game")),
      h(
        "button.quiet.disclose",
        {
          type: "button",
          "aria-expanded": moreFilters,
          onclick() {
            moreFilters = !moreFilters;
            page.redraw();
          },
        },
        moreFilters ? "Fewer filters" : "More filters",
      ),
      h(
        ".further",
        fields.opponent.draw("Against", { placeholder: "Anyone" }),
        select("State", STATUSES, among("status", STATUSES), filter("status")),
        dateField("Finished from", "from"),
        dateField("Finished up to", "to"),
        checkbox("Rated only", asked("rated") === "true", filter("rated")),
        account() && checkbox("Set up by me", asked("hosted") === "true", filter("hosted")),
      ),
    );

  function results() {
    const [one, other] = sought();
    const count = list.items().length;
    const none = page.query.size
      ? empty("No match fits", "Try fewer filters. Others' private and unlisted matches are never shown.")
      : empty("No matches yet", h("a", { href: "#/" }, "Play the first one"));
    return h(
      "section.panel",
      h(
        ".bar",
        h(
          "h2",
          one
            ? ["Matches of ", playerLink(one), other && [" and ", playerLink(other)]]
            : page.query.size
              ? "Results"
              : "The latest",
        ),
        page.query.size > 0 && h("a.soft", { href: "#/matches" }, "Clear the filters"),
      ),
      h("p.unseen", { role: "status" }, page.query.size > 0 && `${count} shown`),
      count
        ? h(
            "ul.rows",
            list.items().map((match) => matchRow(match, { player: one?.id })),
          )
        : none,
      list.moreButton(),
    );
  }

  return () => h(".page", h("h1", "Matches"), h(".search", filters(), h(".stack", meetings, results())));
}

// What a stranger can join, and the matches that can be watched.

import { account, get } from "../lib/api.js";
import { button, empty, panel } from "../lib/controls.js";
import { confirmed } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { gameIcon } from "../lib/icons.js";
import { pagedList } from "../lib/lists.js";
import { matchRow } from "../lib/match-rows.js";
import { playerLink } from "../lib/players.js";
import { mySeat } from "../lib/seating.js";
import { allGames, optionsInWords, termsInBrief, termsInFull } from "../lib/terms.js";
import { keepFresh } from "../lib/timing.js";
import { gameName } from "../lib/words.js";
import { termsOf } from "./seek.js";

/** @param {Page} page @param {(terms: object) => unknown} seekOn */
export async function otherMatches(page, seekOn) {
  const [tables, live] = [pagedList(page, 5, "open"), pagedList(page, 5, "live")];
  /** @type {Api["Seek"][]} */
  let seeks = [];

  async function load() {
    const lists = [tables.load("/matches?joinable=true"), live.load("/matches?status=playing")];
    [{ items: seeks }] = await Promise.all([get("/seeks?limit=50"), ...lists]);
    page.redraw();
  }

  const [games] = await Promise.all([allGames(), load()]);
  keepFresh(page, load);
  const othersSeeks = () => seeks.filter((seek) => seek.player.id !== account()?.id);

  /** @param {Api["Seek"]} seek */
  function seekRow(seek) {
    async function meet() {
      const title = ["Play on ", h("bdi", seek.player.name), "'s terms?"];
      if (await confirmed({ title, text: termsInFull(seek), yes: "Play" })) await seekOn(termsOf(seek));
    }
    const changed = (games.find((game) => game.id === seek.game)?.options ?? [])
      .map(({ name, default: usual }) => ({ name, usual, value: Reflect.get(seek.options, name) }))
      .flatMap(({ name, usual, value }) => (value === usual ? [] : optionsInWords({ [name]: value })));
    const terms = [gameName(seek.game), termsInBrief(seek), ...changed];
    return h(
      "li",
      { key: seek.id },
      gameIcon(seek.game),
      h(
        ".what",
        h("p.names", playerLink(seek.player), h("span.soft", ` ${seek.rating}`)),
        h("p.soft", [...terms, ...(seek.seats > 2 ? [`${seek.seats} players`] : [])].join(" · ")),
      ),
      button("Play", meet, { "aria-label": `Play ${seek.player.name}` }),
    );
  }

  /** @param {Api["MatchSummary"]} match */
  const tableRow = (match) => matchRow(match, { actions: h("a.button", { href: `#/match/${match.id}` }, "Join") });

  function open() {
    const rows = [
      ...othersSeeks().slice(0, 10).map(seekRow),
      ...tables
        .items()
        .filter((match) => !mySeat(match))
        .map(tableRow),
    ];
    return panel(
      "Looking for players",
      rows.length
        ? h("ul.rows", rows)
        : empty("Nobody is waiting", "Press “Play a person”, and the next to come will find you."),
      tables.moreButton(),
    );
  }

  function watch() {
    const rows = live.items().flatMap((match) => (mySeat(match) ? [] : matchRow(match)));
    return h(
      "section.panel",
      h(".bar", h("h2", "Being played"), h("a.soft", { href: "#/matches" }, "All matches")),
      rows.length ? h("ul.rows", rows) : empty("Nothing to watch just now", "Others' public matches are shown here."),
      live.moreButton(),
    );
  }
  return { open, watch, seeks: othersSeeks };
}

// The list of tournaments.
import { setFilters } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { account } from "../lib/api.js";
import { empty, tabs } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { gameIcon } from "../lib/icons.js";
import { pagedList } from "../lib/lists.js";
import { termsInBrief } from "../lib/terms.js";
import { keepFresh } from "../lib/timing.js";
import { gameName } from "../lib/words.js";
import { newTournament } from "./create.js";
import { FORMATS, news, stage } from "./wording.js";

/** Each list's name in the address, its label, and what it says when it is empty. */
const LISTS = [
  ["", "All", "No tournaments yet"],
  ["waiting", "Open", "None is open for entries"],
  ["playing", "Live", "None is being played"],
  ["finished", "Finished", "None has finished yet"],
  ["mine", "Mine", "You have not entered or directed any"],
];

/** @param {Api["Tournament"]} tournament */
function row(tournament) {
  const { id, name, game, format, status, invited } = tournament;
  const terms = [gameName(game), FORMATS[format], termsInBrief(tournament), invited && "By invitation"];
  return h(
    "li",
    { key: id },
    gameIcon(game),
    h(
      ".what",
      h("p", h("a.whole", { href: `#/tournament/${id}` }, h("b", h("bdi", name)))),
      h("p.soft", terms.filter(Boolean).join(" · ")),
    ),
    h(".state", h("b", { class: status === "waiting" && "good" }, stage(tournament)), h("span.soft", news(tournament))),
  );
}

/** @type {Opener} */
export async function tournaments(page) {
  if (page.parts[0] === "new") return newTournament(page);
  const offered = LISTS.filter(([name]) => name !== "mine" || account());
  const shown = () => offered.find(([name]) => name === page.query.get("show")) ?? offered[0];
  const list = pagedList(page);

  function load() {
    const [name] = shown();
    return list.load(`/tournaments${name === "mine" ? `?player=${account()?.id}` : name && `?status=${name}`}`);
  }

  /** @param {string} name */
  function show(name) {
    setFilters(page, { show: name });
    load().catch(page.fail);
  }

  await load();
  keepFresh(page, load);
  setTitle("Tournaments");
  /** @type {[string, string][]} */
  const labels = offered.map(([name, label]) => [name, label]);
  return () =>
    h(
      ".page",
      h(".bar", h("h1", "Tournaments"), h("a.button.primary", { href: "#/tournaments/new" }, "New tournament")),
      h(
        ".panel",
        tabs("Which tournaments", labels, shown()[0], show),
        list.items().length
          ? h("ul.rows", list.items().map(row))
          : empty(shown()[2], "Anyone can run one. Its rounds are paired for you, and anyone can check the table."),
        list.moreButton(),
      ),
    );
}

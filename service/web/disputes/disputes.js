// The disputes in a player's matches, and an arbiter's queue and past rulings.
import { setFilters } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { account, all } from "../lib/api.js";
import { button, empty, panel, tabs } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keepFresh } from "../lib/timing.js";
import { isArbiter } from "./access.js";
import { disputeRow } from "./wording.js";

const AT_A_TIME = 20;

/** @type {Record<string, {label: string, filter: string, none: string}>} */
const LISTS = {
  queue: { label: "To rule on", filter: "status=open", none: "No dispute is waiting" },
  rulings: { label: "My rulings", filter: "among=my-rulings", none: "You have given no ruling yet" },
  mine: { label: "My matches", filter: "among=my-matches", none: "Nobody has disputed a match of yours" },
};

const GUIDE = panel(
  "How a dispute works",
  h(
    "ol.dispute-guide",
    h("li", h("b", "Find the moment."), " Press its number in the story, or Explain in the replay."),
    h("li", h("b", "Say what is wrong."), " The other players can answer. No clock stops."),
    h("li", h("b", "An arbiter rules."), " They can change the result, or void the match. Everyone in it is told."),
  ),
);

/** @type {Opener} */
export async function disputes(page) {
  const offered = (await isArbiter()) ? Object.keys(LISTS) : ["mine"];
  const wanted = () => offered.find((name) => name === page.query.get("show")) ?? offered[0];
  /** @type {{name: string, items: Api["Dispute"][]}} */
  let shown = { name: wanted(), items: [] };
  let length = AT_A_TIME;

  async function load() {
    const name = wanted();
    const items = account() ? await all(`/disputes?${LISTS[name].filter}`) : [];
    // Whoever has waited longest comes first in the queue. The other lists start with the newest.
    if (name === wanted()) shown = { name, items: name === "queue" ? items : items.reverse() };
    page.redraw();
  }

  /** @param {string} name */
  function show(name) {
    setFilters(page, { show: name });
    length = AT_A_TIME;
    load().catch(page.fail);
  }

  function more() {
    length += AT_A_TIME;
    page.redraw();
  }

  function list() {
    if (!account()) return empty("Your disputes are listed here", h("a", { href: "#/me" }, "Sign in"), " to see them.");
    if (!shown.items.length) return empty(LISTS[shown.name].none);
    return [
      h(
        "ul.rows",
        shown.items.slice(0, length).map((each) => disputeRow(each)),
      ),
      shown.items.length > length && h(".more", button("Show more", more)),
    ];
  }

  await load();
  keepFresh(page, load);
  setTitle("Disputes");
  /** @type {[string, string][]} */
  const labels = offered.map((name) => [name, LISTS[name].label]);
  return () =>
    h(
      ".page",
      h("h1", "Disputes"),
      h(".beside", h(".panel", labels.length > 1 && tabs("Which disputes", labels, wanted(), show), list()), GUIDE),
    );
}

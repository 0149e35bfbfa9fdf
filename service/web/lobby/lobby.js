// The first screen: a name, the games, my turns, and the lists of matches.
import { account, get, now } from "../lib/api.js";
import { button, panel, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { followMe } from "../lib/live.js";
import { create, guest, nameField, signedUp } from "../lib/seating.js";
import { dated, duration, outcome, seatName, titled } from "../lib/words.js";

const LISTS = { waiting: "Open", playing: "Live", finished: "Past", mine: "Mine" };
const WAITING = { decision: "Your turn", invitation: "Invitation", offer: "An offer" };
/** @type {Opener} */
export async function lobby(page) {
  /** @type {Api["GameOutline"][]} */
  const games = (await get("/games")).items;
  const titleOf = (/** @type {string} */ id) => games.find((game) => game.id === id)?.title ?? id;
  /** @type {Api["InboxItem"][]} */
  let inbox = [];
  /** @type {Api["MatchList"]} */
  let list = { items: [], next: null };
  let [shown, paged] = [account() ? "mine" : "waiting", false];

  async function load(cursor = "") {
    const asked = shown;
    const filter =
      asked === "mine" ? `player=${account()?.id}` : asked === "waiting" ? "joinable=true" : `status=${asked}`;
    const found = await get(`/matches?${filter}&limit=12${cursor && `&cursor=${cursor}`}`);
    if (asked !== shown) return;
    [list, paged] = [{ ...found, items: [...(cursor ? list.items : []), ...found.items] }, Boolean(cursor)];
    page.redraw();
  }

  /** @param {Api["GameOutline"]} game @param {number} index */
  function poster(game, index) {
    const play = () =>
      page.act(async () => {
        const seats = [{ kind: "me" }, ...Array(game.min_seats - 1).fill({ kind: "bot" })];
        await create(await signedUp(guest.name), { game: game.id, seats, bot_delay_ms: 700 });
      });
    return h(
      `article.poster.seat-${index}`,
      h("p.kicker", `${game.min_seats} to ${game.max_seats} seats`),
      h("h2", game.title),
      h("p", game.summary),
      h(
        ".row",
        button("Play the bots", play, { class: "primary" }),
        h("a", { href: `#/new/${game.id}` }, "Set up a match"),
      ),
    );
  }

  /** @param {Api["InboxItem"]} item */
  function waiting(item) {
    const what = Reflect.get(WAITING, item.kind) ?? titled(item.kind);
    return h(
      "li",
      h("a", { href: `#/match/${item.match}` }, `${what} in ${titleOf(item.game)}`),
      item.deadline && h("span.soft", `${duration(Date.parse(item.deadline) - now())} left`),
    );
  }

  /** @param {Api["MatchSummary"]} match */
  function listing(match) {
    return h(
      "li",
      h("a", { href: `#/${match.result ? "replay" : "match"}/${match.id}` }, titleOf(match.game)),
      h(
        "span.row",
        match.seats.map((seat) => seatTag(seat.seat, seatName(seat))),
      ),
      h("span.soft", `${outcome(match)} · ${dated(match.created_at)}`),
    );
  }

  /** @param {[string, string]} tab */
  function tab([name, label]) {
    const show = () => {
      shown = name;
      load().catch(page.fail);
    };
    return (name !== "mine" || account()) && button(label, show, { "aria-pressed": shown === name });
  }

  await load();
  const refresh = setInterval(() => paged || document.hidden || load().catch(page.fail), 5000);
  page.leaving.addEventListener("abort", () => clearInterval(refresh));
  if (account()) {
    followMe(page.leaving, (name, news) => {
      if (name === "inbox") inbox = news.items;
      if (name === "match") inbox = [...inbox.filter((item) => item.match !== news.match), ...news.items];
      page.redraw();
    });
  }
  return () => [
    h(
      ".hero",
      h("h1", "Card games with a referee you can check"),
      h("p", "No move is lost, no hidden card is shown, and every finished match can be verified down to the shuffle."),
      nameField(),
    ),
    inbox.length > 0 && panel("My turns", h("ul.lines", inbox.map(waiting))),
    h(".posters", games.map(poster)),
    panel(
      "Matches",
      h(".tabs", { role: "group", "aria-label": "Which matches" }, Object.entries(LISTS).map(tab)),
      list.items.length ? h("ul.lines", list.items.map(listing)) : h("p.soft", "None just now."),
      list.next && button("Show more", () => load(String(list.next)).catch(page.fail)),
    ),
  ];
}

// A match as it is played or watched, on one screen.

import { setTitle, waitingMatches } from "../../lib/alerts.js";
import { account, get, post, Refused } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { followMe } from "../../lib/live.js";
import { recall, remember } from "../../lib/store.js";
import { every } from "../../lib/timing.js";
import { duration, gameName } from "../../lib/words.js";
import { timeLeft, turnReminder } from "../dock.js";
import { gameOf } from "../games.js";
import { tableFor } from "../index.js";
import { art } from "../parts/art.js";
import { iconButton, press } from "../parts/controls.js";
import { settings } from "../settings.js";
import { sidebar } from "../sidebar.js";
import { noteVisit, visitTo } from "../visits.js";
import { banners, whileIdle } from "./banners.js";
import { Feed } from "./feed.js";
import { invitation } from "./invitation.js";
import { menu } from "./menu.js";
import { result } from "./result.js";
import { waitingRoom } from "./waiting.js";

/** Whether the client may answer this for the player. Offers lapse with a turn, so an open one holds it back.
 * @param {Api["View"]} view */
function hasOneChoice({ decision, anytime }) {
  if (decision?.choices.length !== 1 || anytime.some(({ move }) => move.type === "decline")) return false;
  // A defence never claims to list every move, but with one choice there is nothing to defend with.
  return decision.complete || decision.kind === "defence";
}

/** @param {Api["View"]} view */
function badge(view) {
  const label =
    view.you === null && account()?.id !== view.created_by
      ? "Watching"
      : view.rated
        ? "Rated"
        : view.practice && "Practice";
  return label && h("span.badge", { class: label !== "Watching" && "roomy" }, label);
}

/** @param {Api["View"]} view */
function nextMatch(view) {
  const others = waitingMatches().filter((id) => id !== view.id);
  const label = h("span", "Next", h("span.roomy", " match"));
  const count = h("span.unread", h("span.unseen", ", waiting for you: "), others.length);
  return others.length > 0 && h("a.next-match", { href: `#/match/${others[0]}` }, label, count);
}

/** @type {Opener} */
export async function match(page) {
  const [id] = page.parts;
  /** @type {Feed} */
  let feed;
  try {
    feed = new Feed(page, await get(`/matches/${id}`));
  } catch (error) {
    if (error instanceof Refused && page.query.has("code")) return invitation(page);
    throw error;
  }
  const [game] = await Promise.all([gameOf(feed.view), feed.start()]);
  const [table, aside] = [tableFor(page, game), sidebar(page, game, true)];
  const [options, ending, waiting] = [menu(page, feed, game), result(page, feed, game), waitingRoom(page, feed, game)];
  const { seen = 0 } = visitTo(id);
  const missed = feed.view.seq > seen ? seen : 0;
  let [noted, answered, time] = [seen, "", ""];

  /** @type {Send} */
  const send = async (decision, move) => feed.take((await post(`${feed.path}/moves`, { decision, move })).view);

  /** Whoever signs in here next must not see it. */
  const draft = `draft:${account()?.id}:talk:${id}`;
  /** @returns {Talker} */
  const talker = () => ({
    draft: recall(draft) ?? "",
    type: (text) => remember(draft, text || null),
    async send() {
      const text = recall(draft);
      remember(draft, null);
      page.redraw();
      try {
        if (text?.trim()) feed.note("messages", [await post(`${feed.path}/messages`, { text })]);
      } catch (error) {
        remember(draft, recall(draft) ?? text);
        page.fail(error);
      }
    },
  });

  /** What follows from a view having been drawn. @param {Api["View"]} view */
  function settle(view) {
    setTitle(`${view.decision ? "Your move · " : ""}${game.title}`);
    if (view.seq !== noted && view.you !== null && !document.hidden) {
      noted = view.seq;
      noteVisit(id, { seen: noted });
    }
    if (view.decision && view.decision.id !== answered && settings().answer && hasOneChoice(view)) {
      answered = view.decision.id;
      // A refusal means that the decision has closed meanwhile.
      send(answered, view.decision.choices[0].move).catch((error) => error instanceof Refused || page.fail(error));
    }
  }

  function tick() {
    const { view } = feed;
    const shown = view.status === "waiting" ? String(Date.now()) : duration(timeLeft(view) ?? 0);
    if (shown !== time && !document.hidden) page.redraw();
    time = shown;
  }

  every(1000, page.leaving, tick);
  followMe(page.leaving, (name) => name !== "notification" && page.redraw());

  return () => {
    const { view, events, talk } = feed;
    settle(view);
    const over = view.status === "finished" || view.status === "cancelled";
    const speaks = view.you !== null || (view.tournament && account()?.id === view.created_by);
    const extras = {
      banners: banners(page, feed, game, options.open),
      ending: over && ending(),
      idle: whileIdle(page, feed),
      shortcut:
        hasOneChoice(view) &&
        !settings().answer &&
        press("Skip these…", () => options.open("settings"), { class: "quiet" }),
      seen: missed,
    };
    return h(
      ".match.match-screen",
      { "data-seq": Math.min(view.seq, events.length), class: aside.isCovering() && "covered" },
      h(
        ".top-bar",
        h("a.round.home", { href: "#/", "aria-label": "Lobby" }, art("back")),
        h("h1", gameName(game.id)),
        badge(view),
        nextMatch(view),
        h(".pages", aside.tabs(talk, true)),
        iconButton("more", "Menu", () => options.open("menu")),
      ),
      view.state ? table(view, send, events, extras) : h(".anteroom", over ? extras.ending : waiting()),
      aside(events, talk, speaks ? talker() : null, { view, seen: missed, cover: turnReminder(view) }),
      options(),
    );
  };
}

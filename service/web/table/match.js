// A match as it is played or watched.

import { proof } from "../check/panel.js";
import { account, all, gameOf, get, now, post, Refused } from "../lib/api.js";
import { button, panel, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { join } from "../lib/seating.js";
import { recall, remember } from "../lib/store.js";
import { follow } from "../lib/stream.js";
import { counted, duration, seatName } from "../lib/words.js";
import { standings } from "../screens/result.js";
import { tableFor } from "./index.js";
import { sidebar } from "./sidebar.js";
import { joining, waitingRoom } from "./waiting.js";

/** @type {Opener} */
export async function match(page) {
  const [id] = page.parts;
  const path = `/matches/${id}`;
  /** @type {Api["View"]} */
  let view;
  try {
    view = await get(path);
  } catch (error) {
    if (!(error instanceof Refused && page.query.has("code"))) throw error;
    const unseen = /** @type {Api["View"]} */ ({ id });
    return () => [h("h1", "You are invited to a private match"), panel("Join", joining(page, unseen))];
  }
  /** @type {[Api["Game"], Api["Event"][]]} */
  let [game, events] = await Promise.all([gameOf(view), all(`${path}/events?as=${view.you ?? "spectator"}`)]);
  /** @type {{talk: Api["Message"][], look: Api["Look"][]}} */
  const notes = { talk: [], look: [] };
  const [table, aside] = [tableFor(page, game), sidebar(page, game, true)];
  const check = proof(page, id);
  let resigning = false;

  /** @param {"talk" | "look"} kind @param {{number: number}[]} added */
  function note(kind, added) {
    for (const each of added) Reflect.set(notes[kind], each.number - 1, each);
    page.redraw();
  }

  /** @param {string} name @param {any} news */
  function hear(name, news) {
    if (name === "update") {
      // After a restore the server's log can be shorter than ours, so its word always wins.
      events = [...events.slice(0, news.view.seq - news.events.length), ...news.events];
      if (news.view.seq >= view.seq || !news.events.length) view = news.view;
      page.redraw();
    } else if (name === "open") {
      all(`${path}/messages`).then((added) => note("talk", added), page.fail);
      all(`${path}/looks`).then((added) => note("look", added), page.fail);
    } else if (name === "talk" || name === "look") note(name, [news]);
    else if (name === "removed") note("talk", [news]);
  }

  /** @param {string} what @param {object} [body] */
  const send = (what, body) =>
    page.act(async () => {
      const reply = await post(`${path}/${what}`, body);
      if (reply.view.seq > view.seq) view = reply.view;
    });

  const rematch = () =>
    page.act(async () => {
      const next = await post(`${path}/rematch`, { join: false });
      if (next.you === null && next.status === "waiting") await join(next);
      location.hash = `#/match/${next.id}`;
    });

  const directs = () => Boolean(view.tournament) && account()?.id === view.created_by;

  /** @returns {Talker} */
  const talker = () => ({
    draft: recall(`draft:${id}`) ?? "",
    type: (text) => remember(`draft:${id}`, text || null),
    send: () =>
      page.act(async () => {
        const text = recall(`draft:${id}`);
        remember(`draft:${id}`, null);
        note("talk", [await post(`${path}/messages`, { text })]);
      }),
  });

  function clocks() {
    const awaited = (/** @type {Api["Awaited"]} */ { seat, deadline }) =>
      h(
        "span.awaited",
        seat === view.you ? h("b", "Your move") : ["Waiting for ", seatTag(seat, seatName(view.seats[seat]))],
        h("span.clock", { role: "timer" }, duration(Date.parse(deadline) - now())),
      );
    const ask = (/** @type {boolean} */ asking) => () => {
      resigning = asking;
      page.redraw();
    };
    const playing = view.you !== null && view.seats[view.you].status === "playing";
    const leave = resigning
      ? [button("Yes, resign", () => send("resign"), { class: "primary" }), button("Play on", ask(false))]
      : button("Resign", ask(true), { class: "quiet" });
    return h(
      ".row",
      view.waiting_for.map(awaited),
      view.paused && h("span.awaited", h("b", "Paused")),
      view.paused && playing && !view.tournament && button("Resume", () => send("proposals", { kind: "resume" })),
      playing && leave,
    );
  }

  function ending() {
    const checked = check(view);
    return h(
      "section.panel.result",
      h("h2", { "data-landing": true, tabindex: -1 }, checked.outcome),
      standings(checked.view),
      h(
        ".row",
        view.you !== null && button("Rematch", rematch, { class: "primary" }),
        h("a", { href: `#/replay/${id}` }, "Replay this match"),
      ),
      checked.panel,
    );
  }

  function looks() {
    const names = [...new Set(notes.look.map((look) => look.player.name))].join(", ");
    const told = `, an arbiter, has taken ${counted(notes.look.length, "look")} at what is hidden, for a dispute.`;
    return names && h("p.aside-note", h("bdi", names), told);
  }

  follow(`${path}/stream`, page.leaving, hear, String(Math.min(view.seq, events.length))).catch(page.fail);
  const ticking = setInterval(() => view.status === "playing" && page.redraw(), 1000);
  page.leaving.addEventListener("abort", () => clearInterval(ticking));
  return () => {
    document.title = `${view.decision ? "Your move · " : ""}${game.title}`;
    const watching = view.you === null && account()?.id !== view.created_by ? "Watching" : view.practice && "Practice";
    return [
      h(".bar", h("h1", game.title, watching && h("span.badge", watching)), view.status === "playing" && clocks()),
      h(
        ".match",
        { "data-seq": view.seq },
        h(
          ".stack",
          looks(),
          view.status === "waiting" && waitingRoom(page, view),
          view.status === "cancelled" && h("p.panel", "This match was called off."),
          view.result && ending(),
          table(view, (decision, move) => send("moves", { decision, move })),
        ),
        aside(events, notes.talk.filter(Boolean), view.you === null && !directs() ? null : talker()),
      ),
    ];
  };
}

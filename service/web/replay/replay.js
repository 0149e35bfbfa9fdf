// Any position of a match, from any point of view that is allowed.
import { proof } from "../check/panel.js";
import { isOver, maySeeAll } from "../disputes/access.js";
import { amendedBy } from "../disputes/amended.js";
import { rivals } from "../disputes/wording.js";
import { withFilters } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { all, get } from "../lib/api.js";
import { button, copyable, empty, select, tabs } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { termsInBrief } from "../lib/terms.js";
import { dated, gameName, seatName } from "../lib/words.js";
import { textOf } from "../table/facts.js";
import { gameOf, tableOf } from "../table/games.js";
import { tableFor } from "../table/index.js";
import { sidebar } from "../table/sidebar.js";
import { analysisOf } from "./analysis.js";
import { replayChart } from "./charts.js";
import { listenForKeys, transport } from "./controls.js";
import { playOn } from "./play-on.js";
import { positions } from "./positions.js";

const EXPLAINS = "This move's case file: its choices, its rules, and the way to dispute it";

/** The points of view that the reader may take, the usual one first.
 * @param {Api["View"]} head @returns {Promise<[string, string][]>} */
async function viewersOf(head) {
  /** @type {[string, string][]} */
  const seats = head.seats.map((seat) => [String(seat.seat), `Seen as ${seatName(seat)}`]);
  /** @type {[string, string][]} */
  const [referee, spectator] = [
    ["referee", "Every card shown"],
    ["spectator", "Seen as a spectator"],
  ];
  if (isOver(head)) return [referee, spectator, ...seats];
  if (await maySeeAll(head)) return [spectator, referee, ...seats];
  return head.you === null ? [spectator] : [seats[head.you], spectator];
}

/** @type {Opener} */
export async function replay(page) {
  const [id] = page.parts;
  const path = `/matches/${id}`;
  /** @type {Api["View"]} */
  const head = await get(path);
  const names = head.seats.map(seatName);
  const [game, { points }, talk, viewers, analysis] = await Promise.all([
    gameOf(head),
    get(`${path}/scores`),
    all(`${path}/messages`),
    viewersOf(head),
    head.result && analysisOf(page, id, names),
  ]);
  const deal = points[0]?.seq ?? 1;
  // A link may have been copied by somebody who is allowed another point of view.
  const [viewer] = viewers.find(([each]) => each === page.query.get("as")) ?? viewers[0];
  const replay = positions(page, head, { at: Number(page.query.get("at")) || deal, viewer });
  await replay.load();

  const [table, story, amended] = [tableFor(page, game), sidebar(page, game, false), amendedBy(page, id)];
  const chart = replayChart(page, names, points, head.seq, tableOf(game).score);
  const check = isOver(head) ? proof(page, id) : null;
  const { events: firstStory } = replay.shown;
  const start = firstStory.find(({ type }) => type === "match.started")?.seq ?? Infinity;
  const end = firstStory.find(({ data }) => "result" in data)?.seq ?? 0;
  const tryOut = (/** @type {number} */ at, /** @type {number | undefined} */ seat) => {
    replay.go(at);
    return playOn(page, head, at, seat).catch(page.fail);
  };
  /** The panes under the table. A phone shows one at a time. @type {[string, string][]} */
  const panes = [
    ["chart", "Chart"],
    ["moves", "Moves"],
  ];
  if (analysis) panes.push(["analysis", "Analysis"]);
  panes.push(["more", "More"]);
  let pane = "chart";

  /** @param {string} name */
  function showPane(name) {
    pane = name;
    // This also scrolls to the present event, which the story could not do while it was hidden.
    story.show("Story", false);
  }

  function actions() {
    const { at, viewer } = replay;
    const seat = /^\d+$/.test(viewer) ? Number(viewer) : undefined;
    return h(
      ".replay-actions",
      select("Seen as", viewers, viewer, replay.lookAs),
      h("a.button", { href: withFilters(`#/audit/${id}/${at}`, { as: viewer }), title: EXPLAINS }, "Explain"),
      analysis && button("Play on from here", () => tryOut(at, seat), { disabled: at < start || at >= end }),
    );
  }

  /** @param {Child} proved */
  function about(proved) {
    const link = `${location.origin}/${withFilters(`#/replay/${id}`, { at: replay.at, as: isOver(head) && replay.viewer })}`;
    const watched = !isOver(head) && viewers.length > 2;
    return h(
      "section.panel",
      { "aria-label": "About this match" },
      h(
        "p",
        `${termsInBrief(head)} · ${dated(head.started_at ?? head.created_at)}`,
        head.tournament && [" · ", h("a", { href: `#/tournament/${head.tournament}` }, "Its tournament")],
        head.fork_of && [" · ", h("a", { href: `#/replay/${head.fork_of}?at=${head.fork_at}` }, "Where it began")],
      ),
      watched && h("p.soft", "As an arbiter you may see hidden cards. The players are told of each such look."),
      proved,
      copyable("Link to this position", link),
    );
  }

  listenForKeys(page, replay, deal, head.seq);
  setTitle(`Replay · ${gameName(head.game)}`);
  return () => {
    const { at, go, playing, shown } = replay;
    const { view, events } = shown;
    const sentence = textOf(events[shown.at - 1], head.seats);
    const checked = check?.(head);
    const said = talk.filter((message) => message.seq <= shown.at);
    return [
      checked?.doubted && h(".panel", checked.panel),
      h(
        ".match.replay",
        { "data-seq": shown.at, "data-pane": pane },
        h(
          "header.replay-title",
          h("h1", gameName(head.game)),
          h("p.names", rivals(checked?.view.seats ?? head.seats)),
          h("a.replay-result", { href: `#/match/${id}` }, checked?.outcome ?? "Back to the match"),
          amended(head),
        ),
        h(
          ".replay-table",
          view.state ? table(view, null, events.slice(0, shown.at)) : empty("The cards are not dealt yet", sentence),
        ),
        chart(at, go, analysis),
        analysis &&
          h(
            "section.panel.replay-analysis",
            h("h2", analysis.turns.length ? "Turning points" : "Analysis"),
            analysis.panel({ at, events, go, tryOut }),
          ),
        h(".replay-story", story(events, said, null, { at: shown.at, go, view })),
        actions(),
        h(".replay-controls", tabs("Under the table", panes, pane, showPane), transport(replay, deal, head.seq)),
        h("p.unseen", { "aria-live": playing ? "off" : "polite" }, `${shown.at} of ${head.seq}. ${sentence}`),
      ),
      about(!checked?.doubted && checked?.panel),
    ];
  };
}

// Any position of a match, through any eyes that are allowed.

import { lineChart } from "../chart/chart.js";
import { proof } from "../check/panel.js";
import { all, gameOf, get } from "../lib/api.js";
import { button, copyable, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { outcome, seatName } from "../lib/words.js";
import { tableFor } from "../table/index.js";
import { sidebar } from "../table/sidebar.js";

/** @type {Opener} */
export async function replay(page) {
  const [id] = page.parts;
  const path = `/matches/${id}`;
  /** @type {Api["View"]} */
  const head = await get(path);
  const [game, { points }, talk] = await Promise.all([gameOf(head), get(`${path}/scores`), all(`${path}/messages`)]);
  const [table, aside, names] = [tableFor(page, game), sidebar(page, game, false), head.seats.map(seatName)];
  const chart = lineChart(page);
  /** @type {import("../chart/chart.js").Series[]} */
  const series = names.map((name, seat) => ({ name, points: points.map(({ seq, scores }) => [seq, scores[seat]]) }));
  const check = head.result || head.finished_at ? proof(page, id) : null;
  /** @type {[string, string][]} */
  const everyone = [
    ["referee", "The referee: every card"],
    ["spectator", "A spectator"],
    ...names.map((name, seat) => /** @type {[string, string]} */ ([String(seat), name])),
  ];
  const viewers = everyone.filter(([viewer]) => head.finished_at || ["spectator", String(head.you)].includes(viewer));
  const within = (/** @type {number} */ seq) => Math.max(1, Math.min(head.seq, Math.round(seq)));
  let at = within(Number(page.query.get("at")) || points[0]?.seq || 1);
  let viewer = page.query.get("as") ?? (head.finished_at ? "referee" : String(head.you ?? "spectator"));
  /** @type {{at: number, viewer: string, view: Api["View"], events: Api["Event"][]}} */
  let shown = { at: 0, viewer: "", view: head, events: [] };
  let loading = false;

  /** One request at a time, for wherever the slider is by then. */
  async function load() {
    if (loading) return;
    loading = true;
    try {
      while (shown.at !== at || shown.viewer !== viewer) {
        const wanted = { at, viewer };
        const as = `as=${encodeURIComponent(viewer)}`;
        const events = shown.viewer === viewer ? shown.events : await all(`${path}/events?${as}`);
        shown = { ...wanted, events, view: await get(`${path}?at=${wanted.at}&${as}`) };
        page.redraw();
      }
      if (!page.leaving.aborted) history.replaceState(null, "", address());
    } finally {
      loading = false;
    }
  }

  const address = () => `${location.origin}/#/replay/${id}?at=${at}&as=${viewer}`;
  /** @param {number} seq @param {string} [eyes] */
  function go(seq, eyes = viewer) {
    [at, viewer] = [within(seq), eyes];
    page.redraw();
    load().catch(page.fail);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const elsewhere = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (step && !elsewhere && !event.altKey && !event.metaKey) go(at + step);
  }

  await load();
  addEventListener("keydown", onKey, { signal: page.leaving });
  document.title = `Replay · ${game.title}`;
  const oninput = (/** @type {any} */ event) => go(Number(event.target.value));
  return () => [
    h(
      ".bar",
      h("h1", game.title, h("span.badge", "Replay")),
      h("a", { href: `#/match/${id}` }, check?.(head).outcome ?? outcome(head)),
    ),
    h(
      ".match",
      { "data-seq": shown.at },
      h(
        ".stack",
        h(
          "section.panel",
          { "aria-label": "Position" },
          chart({ label: "Scores over the match", series, xRange: [1, head.seq], stepped: true, at, pick: go }),
          h("input.slider", { type: "range", min: 1, max: head.seq, value: at, oninput, "aria-label": "Event" }),
          h(
            ".row.ends",
            button("←", () => go(at - 1), { "aria-label": "Previous event", onclick: () => go(at - 1) }),
            button("→", () => go(at + 1), { "aria-label": "Next event", onclick: () => go(at + 1) }),
            select("Seen as", viewers, viewer, (eyes) => go(at, eyes)),
            copyable("Link to this position", address()),
          ),
          h(
            "p.told",
            { "aria-live": "polite" },
            h("b", `${shown.at} of ${head.seq}. `),
            shown.events[shown.at - 1]?.text,
            " ",
            h("a", { href: `#/audit/${id}/${shown.at}` }, "Case file"),
          ),
          check?.(head).panel,
        ),
        table(shown.view, null),
      ),
      aside(
        shown.events.slice(0, shown.at),
        talk.filter((message) => message.seq <= shown.at),
      ),
    ),
  ];
}

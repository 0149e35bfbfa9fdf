// A seat's name plate: who it is, its score, and how that has just changed.
import { seatTag } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { sum } from "../../lib/words.js";

const COUNT_MS = 600;
/** What became of a seat that has left. @type {Record<string, string>} */
export const DEPARTURES = { resigned: "Resigned", forfeited: "Ran out of time", removed: "Removed" };

/** The score that each plate last showed. @type {WeakMap<Element, number>} */
const shown = new WeakMap();

/** Counts each score that has changed up or down to its new value. Call after drawing.
 * @param {(amount: number) => string} format */
export function countScores(format) {
  for (const score of document.querySelectorAll(".plate [data-score]")) {
    const to = Number(score.getAttribute("data-score"));
    const [from, start] = [shown.get(score) ?? to, performance.now()];
    shown.set(score, to);
    if (from === to || matchMedia("(prefers-reduced-motion: reduce)").matches) continue;
    const unit = Math.abs(to - from) >= 1000 ? 1000 : 1;
    const frame = () => {
      if (shown.get(score) !== to) return;
      const left = Math.max(0, 1 - (performance.now() - start) / COUNT_MS);
      score.textContent = format(to - Math.round(((to - from) * left) / unit) * unit);
      if (left) requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }
}

/** A seat as the player would call it. @param {Table<any>} table @param {number} seat */
export const whom = ({ own, names }, seat, self = "you") => (seat === own ? self : names[seat]);

/** A press picks the seat if it can be picked, and otherwise opens its details.
 * @param {Table<any>} table @param {number} seat
 * @param {Picking & {score: number, status?: string | false, below?: Child}} how */
export function plate(table, seat, { score, status, below, choose, chosen }) {
  const { view, game, news } = table;
  const changes = news.flatMap((effect) => game.changes?.(effect) ?? []);
  const change = sum(changes.map(([each, amount]) => (each === seat ? amount : 0)));
  const signed = `${change > 0 ? "+" : "−"}${game.score(Math.abs(change))}`;
  const toMove = !view.paused && view.waiting_for.some((each) => each.seat === seat);
  const gone = DEPARTURES[view.seats[seat].status] ?? status;
  return h(
    `button.plate.seat-${seat}`,
    {
      type: "button",
      class: [toMove && "to-move", gone && "gone"],
      "data-seat": seat,
      "data-pick": Boolean(choose),
      "aria-pressed": choose ? Boolean(chosen) : undefined,
      onclick: choose || (() => table.open(`seat-${seat}`)),
    },
    seatTag(seat, whom(table, seat, view.seats.length > 2 ? "You" : `You (${table.names[seat]})`)),
    toMove && h("span.unseen", ", to move, "),
    h(
      "span.tally",
      h("b.score", { "data-score": score }, game.score(score)),
      gone
        ? h("span.status", gone)
        : change !== 0 && h(`span.change.${change > 0 ? "good" : "bad"}`, { key: score }, signed),
    ),
    below,
  );
}

/** @param {Markup[]} all */
export const plates = (all) =>
  h(
    ".plates",
    {
      role: "toolbar",
      "aria-label": "Players",
      class: all.length > 2 && "crowded",
      "--narrow": all.length > 4 ? Math.ceil(all.length / 2) : all.length,
    },
    all,
  );

/** The stages of a game or a turn, with the present one marked. @param {string[]} steps @param {number} now */
export function stepStrip(steps, now) {
  return h(
    "ol.steps",
    steps.map((step, index) => h("li", { "aria-current": index === now && "step" }, step)),
  );
}

// Each seat's score over a match.
import { seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { MARKS } from "../lib/words.js";

const [WIDTH, HEIGHT] = [1000, 100];

/** @param {Api["ScorePoint"][]} points @param {string[]} names @param {number} at @param {number} last */
export function chart(points, names, at, last) {
  const top = Math.max(1, ...points.flatMap((point) => point.scores));
  const x = (/** @type {number} */ seq) => (WIDTH * (seq - 1)) / Math.max(1, last - 1);
  const y = (/** @type {number} */ score) => HEIGHT * (1 - score / top);
  const scores = points.findLast((point) => point.seq <= at)?.scores;
  const line = (/** @type {string} */ _, /** @type {number} */ seat) => {
    const steps = points.map(
      (point, index) => `${index ? "H" : "M"}${x(point.seq)} ${index ? "V" : ""}${y(point.scores[seat])}`,
    );
    return h(`path.seat-${seat}`, { d: `${steps.join(" ")} H${WIDTH}` });
  };
  const pin = (/** @type {number} */ score, /** @type {number} */ seat) =>
    h(`span.pin.seat-${seat}`, { "--x": `${x(at) / 10}%`, "--y": `${y(score)}%`, "aria-hidden": true }, MARKS[seat]);
  const told = `Scores over ${last} events, from 0 to ${top.toLocaleString("en-US")}`;
  return h(
    "figure.chart",
    h(
      ".plot",
      h(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": told },
        h("path.now", { d: `M${x(at)} 0 V${HEIGHT}` }),
        points.length > 0 && names.map(line),
      ),
      h("span.top.soft", top.toLocaleString("en-US")),
      scores?.map(pin),
    ),
    h(
      "figcaption.row",
      names.map((name, seat) =>
        h("span", seatTag(seat, name), " ", h("b", scores?.[seat].toLocaleString("en-US") ?? "–")),
      ),
    ),
  );
}

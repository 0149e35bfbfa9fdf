// The replay's chart: the scores, or once the match is analysed, the winning chances.
import { lineChart } from "../chart/chart.js";
import { tabs } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @typedef {import("../chart/chart.js").Chart} Chart */

/** @type {[boolean, string][]} */
const KINDS = [
  [true, "Winning chances"],
  [false, "Scores"],
];

/** @param {string[]} names @param {Api["ScorePoint"][]} points
 * @param {(score: number) => string} yText @returns {Chart} */
const scores = (names, points, yText) => ({
  label: "The scores over the match",
  series: names.map((name, seat) => ({ name, points: points.map((each) => [each.seq, each.scores[seat]]) })),
  stepped: true,
  yText,
});

/** @param {string[]} names @param {Api["Position"][]} positions
 * @param {import("./analysis.js").TurningPoint[]} turns @returns {Chart} */
const chances = (names, positions, turns) => ({
  label: "Each side's chance of winning over the match",
  series: names.map((name, seat) => ({ name, points: positions.map((each) => [each.seq, 100 * each.chances[seat]]) })),
  yRange: [0, 100],
  yText: (percent) => `${Math.round(percent)}%`,
  rings: turns.map(({ position, seat }) => ({ x: position.seq, y: 100 * position.chances[seat], seat })),
});

/** Gives a function that draws it.
 * @param {Page} page @param {string[]} names @param {Api["ScorePoint"][]} points @param {number} last
 * @param {(score: number) => string} scoreText */
export function replayChart(page, names, points, last, scoreText) {
  const deal = points[0]?.seq ?? 1;
  const xText = (/** @type {number} */ seq) => (seq === deal && points.length ? "The deal" : `${seq} of ${last}`);
  const draw = lineChart(page);
  let showsChances = true;

  /** @param {boolean} wanted */
  function choose(wanted) {
    showsChances = wanted;
    page.redraw();
  }

  /** @param {number} at @param {(seq: number) => void} pick
   * @param {{positions: Api["Position"][], turns: import("./analysis.js").TurningPoint[]} | null} analysis */
  return (at, pick, analysis) => {
    const analysed = analysis && analysis.positions.length > 0;
    const chart =
      analysed && showsChances ? chances(names, analysis.positions, analysis.turns) : scores(names, points, scoreText);
    return h(
      "section.replay-chart",
      { "aria-label": "Chart" },
      analysed ? tabs("Which chart", KINDS, showsChances, choose) : h("p.kicker", "Scores"),
      draw({ ...chart, xRange: [deal, last], xText, at, pick }),
    );
  };
}

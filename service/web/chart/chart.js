// A line chart, for scores, winning chances and ratings. The lines are SVG and the labels are HTML, so that it
// stretches to any width and its text keeps its size.
import { seatMark } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { MARKS } from "../lib/words.js";

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {[x: number, y: number][]} points by rising x
 */
/**
 * @typedef {object} Chart
 * @property {string} label what it shows, for those who cannot see it
 * @property {Series[]} series each has the colour and the mark of the seat with its index
 * @property {[number, number]} [xRange] that of the points, if left out
 * @property {[number, number]} [yRange] round numbers that hold every point, if left out
 * @property {boolean} [stepped] whether a value holds until the next one
 * @property {(x: number) => string} [xText]
 * @property {(y: number) => string} [yText]
 * @property {number} [at] where the cursor rests; at the end, if left out
 * @property {{x: number, y: number, seat: number}[]} [rings] points to draw attention to
 * @property {(x: number) => unknown} [pick] called with the whole x under a click or a drag
 */

/** @param {number} number */
const plain = (number) => Math.round(number).toLocaleString("en-US");
/** @param {number[]} values @returns {[number, number]} */
const extent = (values) => (values.length ? [Math.min(...values), Math.max(...values)] : [0, 1]);

/** Returns two to five round, whole numbers that span a range. @param {[number, number]} range */
function ticks([low, high]) {
  const rough = Math.max(1, (high - low) / 3);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
}

/** Returns a function that gives a value's place in a range, in percent. @param {number} from @param {number} to */
const scale = (from, to) => (/** @type {number} */ value) =>
  from === to ? 50 : Math.round((10_000 * (value - from)) / (to - from)) / 100;

/** @param {Chart} chart */
function axesOf({ series, xRange, yRange }) {
  const xs = series.flatMap(({ points }) => points.map(([x]) => x));
  const ys = series.flatMap(({ points }) => points.map(([, y]) => y));
  const [left, right] = xRange ?? extent(xs);
  const levels = ticks(yRange ?? extent(ys));
  return { xs, left, right, levels, x: scale(left, right), y: scale(levels[levels.length - 1], levels[0]) };
}

/** @param {Series & {seat: number}} series @param {ReturnType<typeof axesOf>} axes @param {boolean} stepped */
function line({ points, seat }, { x, y }, stepped) {
  const corners = points.map(([across, up], index) =>
    index && stepped ? `H${x(across)} V${y(up)}` : `${index ? "L" : "M"}${x(across)} ${y(up)}`,
  );
  return points.length > 0 && h(`path.chart-line.seat-${seat}`, { d: `${corners.join(" ")}${stepped ? " H100" : ""}` });
}

/** Returns a function that draws a chart. Its legend has the values under the pointer, or else at the cursor.
 * @param {Pick<Page, "redraw">} page */
export function lineChart(page) {
  /** @type {number | null} */
  let hovered = null;
  /** @type {number | undefined} */
  let cursor;

  /** @param {number | null} x */
  function hover(x) {
    if (x === hovered) return;
    hovered = x;
    page.redraw();
  }

  /** @param {Chart} chart */
  return (chart) => {
    const { label, stepped = false, xText = plain, yText = plain, rings = [], pick } = chart;
    const series = chart.series.map((each, index) => ({ ...each, seat: index }));
    const axes = axesOf(chart);
    const { xs, left, right, levels, x, y } = axes;
    // A pointer that rests on the chart must not hide the values at a cursor that the keys are moving.
    if (chart.at !== cursor) [hovered, cursor] = [null, chart.at];
    const read = hovered ?? chart.at ?? right;
    const pointOf = (/** @type {Series} */ { points }) => points.findLast(([across]) => across <= read);
    const place = (/** @type {number} */ across, /** @type {number} */ up) => ({
      "--x": `${x(across)}%`,
      "--y": `${y(up)}%`,
    });

    /** @param {PointerEvent & {currentTarget: Element}} event */
    function point(event) {
      const box = event.currentTarget.getBoundingClientRect();
      const under = left + (right - left) * Math.min(1, Math.max(0, (event.clientX - box.left) / box.width));
      const nearest = (/** @type {number} */ best, /** @type {number} */ each) =>
        Math.abs(each - under) < Math.abs(best - under) ? each : best;
      if (pick && event.buttons === 1) pick(Math.round(under));
      else hover(pick ? Math.round(under) : xs.reduce(nearest, right));
    }

    /** @param {typeof series[0]} each */
    function pin(each) {
      const found = pointOf(each);
      return (
        found && h(`span.chart-pin.seat-${each.seat}`, place(stepped ? read : found[0], found[1]), MARKS[each.seat])
      );
    }

    /** @param {typeof series[0]} each */
    function legend(each) {
      const found = pointOf(each);
      return h(
        `span.seat-${each.seat}`,
        seatMark(each.seat),
        h("bdi", each.name),
        " ",
        h("b", found ? yText(found[1]) : "–"),
      );
    }

    return h(
      "figure.line-chart",
      h("figcaption", series.map(legend), h("span.chart-where", xText(read))),
      h(
        ".chart-frame",
        { role: "img", "aria-label": label },
        h(
          ".chart-levels",
          levels.toReversed().map((level) => h("span", yText(level))),
        ),
        h(
          ".chart-plot",
          {
            class: pick && "chart-picks",
            onpointerdown: point,
            onpointermove: point,
            onpointerleave: () => hover(null),
          },
          h(
            "svg",
            { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
            h("path.chart-grid", { d: levels.map((level) => `M0 ${y(level)} H100`).join(" ") }),
            hovered !== null && h("path.chart-hover", { d: `M${x(hovered)} 0 V100` }),
            chart.at !== undefined && h("path.chart-cursor", { d: `M${x(chart.at)} 0 V100` }),
            series.map((each) => line(each, axes, stepped)),
          ),
          rings.map((ring) => h(`span.chart-ring.seat-${ring.seat}`, place(ring.x, ring.y))),
          series.map(pin),
        ),
        !pick && left < right && h(".chart-ends", h("span", xText(left)), h("span", xText(right))),
      ),
    );
  };
}

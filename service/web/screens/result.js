// How a match came out.
import { seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { seatName } from "../lib/words.js";

/** @param {Api["View"]} view */
export function standings({ result, seats }) {
  const place = (/** @type {Api["Standing"]} */ { seat, rank, score }) =>
    h("li", h("b", `${rank}.`), seatTag(seat, seatName(seats[seat])), h("span.soft", score.toLocaleString("en-US")));
  return result && h("ol.standings", result.standings.map(place));
}

// How to play a game, in a minute's reading.
import { h } from "../lib/dom.js";
import { tableOf } from "./games.js";
import { art } from "./parts/art.js";

/** @param {Api["Game"]} game */
export function guide(game) {
  const { goal, steps } = tableOf(game).guide ?? { goal: game.summary, steps: [] };
  const step = (/** @type {string[]} */ [drawing, title, text]) =>
    h("li", art(drawing), h("p", h("b", title), " ", text));
  return h(".how-to", h("p.goal", goal), h("ol", steps.map(step)));
}

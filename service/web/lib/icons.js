// Line icons on a grid of 24. They only decorate, so whatever has one also has words.
import { h } from "./dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  bell: "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20.5h4",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M7 7l10 10M17 7L7 17",
  first: "M6 6v12M17 6l-6 6 6 6",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M18 6v12M7 6l6 6-6 6",
  play: "M8 5.5v13l11-6.5z",
  pause: "M9 6v12M15 6v12",
  device: "M5 6h14v10H5zM3 19h18",
  app: "M9 4v4M15 4v4M6 8h12v4a6 6 0 0 1-12 0zM12 18v3",
  person: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M5 20a7 6 0 0 1 14 0",
  cards: "M9 4h10v14H9zM5 8v13h10",
  "campaign-secrets": "M4 7h16v11H4zM4 7l8 6.5L20 7",
  "election-night": "M4 13h16v7H4zM8 13V4h8v9M10.3 8.5l1.3 1.4 2.2-2.7",
  cubicles: "M4 8h16v11H4zM9 8V5h6v3M4 13h16M12 12v3",
};

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] ?? PATHS.cards }));

/** A game's emblem, in its colour. @param {string} game its id */
export const gameIcon = (game) => h("span.emblem", { "data-game": game }, icon(game));

// The fields of a form for the terms of a match, a seek or a tournament.
import { checkbox, select, setter } from "./controls.js";
import { h } from "./dom.js";
import { newTerms } from "./terms.js";
import { gameName, span, titled } from "./words.js";

/** Each level of bot, from the weakest, with its label. @type {[string, string][]} */
export const BOTS = [
  ["random", "Bot: plays at random"],
  ["heuristic", "Bot: rules of thumb"],
  ["search", "Bot: thinks ahead"],
];
const MOVE_SECONDS = [15, 30, 60, 120, 300, 3600, 86_400, 259_200];
const BANK_SECONDS = [60, 300, 600, 3600, 86_400];

/** @param {Page} page @param {Api["GameOutline"][]} games @param {ChosenTerms} terms */
export function gameField(page, games, terms) {
  const choose = (/** @type {Api["GameOutline"] | undefined} */ game) => {
    if (game) Object.assign(terms, { game: game.id, options: newTerms(game).options });
    page.redraw();
  };
  return select(
    "Game",
    games.map((game) => [game, gameName(game.id)]),
    games.find((game) => game.id === terms.game),
    choose,
  );
}

/** The clock's fields. A reaction has a move's time by default. @param {Page} page @param {ChosenTerms} terms */
export function clockFields(page, { clock }) {
  /** @param {number[]} times @returns {[number | undefined, string][]} */
  const named = (times) => times.map((seconds) => [seconds, span(seconds)]);
  /** @param {string} label @param {keyof ChosenTerms["clock"]} name @param {[number | undefined, string][]} times */
  const choice = (label, name, times) => select(label, times, clock[name], setter(page, clock, name));
  return h(
    ".fields",
    choice("For each move", "move_seconds", named(MOVE_SECONDS)),
    choice("For each reaction", "reaction_seconds", [[undefined, "As for a move"], ...named(MOVE_SECONDS)]),
    choice("Spare time", "bank_seconds", [[0, "None"], ...named(BANK_SECONDS)]),
  );
}

/** The options of the game that the terms name. @param {Page} page @param {Api["GameOutline"][]} games
 * @param {ChosenTerms} terms */
export function optionFields(page, games, { game, options }) {
  /** @param {Api["Option"]} option */
  function optionField({ name, description, values }) {
    const [value, change] = [options[name], setter(page, options, name)];
    /** @type {[unknown, string][]} */
    const listed = values.map((each) => [each, String(each)]);
    const control =
      typeof value === "boolean" ? checkbox(titled(name), value, change) : select(titled(name), listed, value, change);
    // A form always makes a match on the newest rules, so what older versions lack is left out.
    return h("div", { key: name }, control, h("p.soft", description.replace(/ Not in rules version \d+\./, "")));
  }
  return games.find((each) => each.id === game)?.options.map(optionField);
}

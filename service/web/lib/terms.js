// The terms of a match, a seek or a tournament: in words, and as the fields of a form.
import { getOnce } from "./api.js";
import { checkbox, select } from "./controls.js";
import { h } from "./dom.js";
import { gameName, span, titled } from "./words.js";

/** Each level of bot, from the weakest, with its label. @type {[string, string][]} */
export const BOTS = [
  ["random", "Bot: plays at random"],
  ["heuristic", "Bot: rules of thumb"],
  ["search", "Bot: thinks ahead"],
];
const MOVE_SECONDS = [15, 30, 60, 120, 300, 3600, 86_400, 259_200];
const BANK_SECONDS = [60, 300, 600, 3600, 86_400];
/** @type {Record<string, string>} */
const SEEN_BY = { unlisted: "Anyone with the link", private: "Only its players" };

/** @returns {Promise<Api["GameOutline"][]>} */
export const allGames = async () => (await getOnce("/games")).items;

/** As in "30 seconds a move". @param {Pick<Api["Clock"], "move_seconds" | "bank_seconds">} clock */
export const clockInWords = ({ move_seconds, bank_seconds }) =>
  `${span(move_seconds)} a move${bank_seconds ? ` + ${span(bank_seconds)}` : ""}`;

/** Gives "" if nobody forfeits. @param {Api["Clock"]} clock */
export function forfeitInWords({ forfeit_after }) {
  if (!forfeit_after) return "";
  return forfeit_after === 1
    ? "One missed turn loses the match."
    : `${forfeit_after} missed turns in a row lose the match.`;
}

/** Each option that is on, or has a value. @param {object} options */
export const optionsInWords = (options) =>
  Object.entries(options).flatMap(([name, value]) => (value ? titled(value === true ? name : `${name} ${value}`) : []));

/** As in "Rated · 30 seconds a move". @param {Pick<Terms, "rated" | "practice"> & Pick<ChosenTerms, "clock">} terms */
export const termsInBrief = ({ rated, practice, clock }) =>
  `${practice ? "Practice" : rated ? "Rated" : "Casual"} · ${clockInWords(clock)}`;

/** All that somebody should know before agreeing to play. @param {Terms} terms */
export function termsInFull({ game, clock, options, rated, practice, visibility }) {
  const { move_seconds, reaction_seconds, bank_seconds } = clock;
  const time = [
    `${span(move_seconds)} a move`,
    reaction_seconds !== move_seconds && `${span(reaction_seconds)} to react`,
    bank_seconds && `${span(bank_seconds)} spare`,
  ];
  const rows = [
    ["Game", gameName(game)],
    ["Mode", practice ? "Practice: it counts for nothing" : rated ? "Rated" : "Casual: no rating changes"],
    ["Clock", time.filter(Boolean).join(", ")],
    ["Out of time", `A move is made for you. ${forfeitInWords(clock) || "Nobody forfeits."}`],
    ["Options", optionsInWords(options).join(", ")],
    ["Seen by", SEEN_BY[visibility ?? ""]],
  ];
  return h(
    "dl.facts",
    rows.map(([name, value]) => value && [h("dt", name), h("dd", value)]),
  );
}

/** What the fields below change. It can be spread into the request for a match, a seek or a tournament.
 * @param {Api["GameOutline"]} game @returns {ChosenTerms} */
export function newTerms(game, move_seconds = 60) {
  const options = Object.fromEntries(game.options.map((option) => [option.name, option.default]));
  return { game: game.id, options, clock: { move_seconds, bank_seconds: 0 }, rated: false };
}

/** Gives a function that sets one property, and redraws. @param {Pick<Page, "redraw">} page
 * @param {object} of @param {string} name */
export const setter = (page, of, name) => (/** @type {unknown} */ value) => {
  Reflect.set(of, name, value);
  page.redraw();
};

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

/** Reactions have a move's time until they are given their own. @param {Page} page @param {ChosenTerms} terms */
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

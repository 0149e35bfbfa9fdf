// Gives each game its table. A game with none is played from its listed choices.
import { getOnce } from "../lib/api.js";
import { loaded } from "../lib/modules.js";
import { plain } from "./plain.js";

/** @type {Partial<Record<string, () => Promise<GameTable<any>>>>} */
const TABLES = {
  "campaign-secrets": async () => (await import("./campaign-secrets/index.js")).campaignSecrets,
  "election-night": async () => (await import("./election-night/index.js")).electionNight,
  cubicles: async () => (await import("./cubicles/index.js")).cubicles,
};
/** Those that have been loaded. @type {Map<string, GameTable<any>>} */
const tables = new Map();

/** Loads a match's table, and gives the rules and cards under which it is played.
 * @param {{game: string, rules_version: number}} view @returns {Promise<Api["Game"]>} */
export async function gameOf({ game, rules_version }) {
  const own = TABLES[game]?.();
  const [rules, table] = await Promise.all([
    getOnce(`/games/${game}?rules_version=${rules_version}`),
    own && loaded(own),
  ]);
  if (table) tables.set(game, table);
  return rules;
}

/** @param {{id: string}} game one that `gameOf` has given */
export const tableOf = (game) => tables.get(game.id) ?? plain;

/** A game's cards by key, each with its face. @param {Api["Game"]} game @returns {Record<string, Card>} */
export function cardsOf(game) {
  return Object.fromEntries(
    game.cards.map((/** @type {any} */ card) => [card.key, { ...card, face: tableOf(game).face(card) }]),
  );
}

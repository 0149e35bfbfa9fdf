// Gives each game its table. A game with none is played from its listed choices.
import { campaignSecrets } from "./campaign-secrets/index.js";
import { cubicles } from "./cubicles/index.js";
import { electionNight } from "./election-night/index.js";
import { plain } from "./plain.js";

/** @type {Partial<Record<string, GameTable<any>>>} */
const TABLES = { "campaign-secrets": campaignSecrets, "election-night": electionNight, cubicles };

/** @param {{id: string}} game */
export const tableOf = (game) => TABLES[game.id] ?? plain;

/** A game's cards by key, each with its face. @param {Api["Game"]} game @returns {Record<string, Card>} */
export function cardsOf(game) {
  return Object.fromEntries(
    game.cards.map((/** @type {any} */ card) => [card.key, { ...card, face: tableOf(game).face(card) }]),
  );
}

// What a rated match did to its players' ratings.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { DELETED, ratingText } from "../lib/players.js";
import { pause } from "../lib/timing.js";
import { sum } from "../lib/words.js";

/** Ratings follow a result by a moment, and a match in which no person moved never gets one. */
const WAITS_MS = [0, 300, 1000, 3000, 10_000, 30_000];

/** As in "+12". @param {number} change */
export const changeTag = (change) =>
  h("b", { class: change > 0 ? "good" : change < 0 && "bad" }, change < 0 ? `−${-change}` : `+${change}`);

/** A player's latest changes in one game, newest first. @param {string} player @param {string} game
 * @param {number} count @returns {Promise<Api["RatingChange"][]>} */
export const ratingHistory = async (player, game, count) =>
  (await get(`/players/${player}/ratings/${game}?order=newest&limit=${count}`)).items;

/** Gives a function that draws a seat's new rating and its change, once they are known. @param {Page} page */
export function ratingChanges(page) {
  /** By match, result and seat, newest first. @type {Map<string, Api["RatingChange"][]>} */
  const known = new Map();

  /** @param {string} key @param {Api["View"]} view @param {string} player */
  async function read(key, { id, game, result }, player) {
    for (const wait of WAITS_MS) {
      await pause(wait, page.leaving);
      if (page.leaving.aborted) return;
      const changes = (await ratingHistory(player, game, 100)).filter((change) => change.match === id);
      known.set(key, changes);
      page.redraw();
      if (changes.some((change) => change.amended || !result?.amended_by)) return;
    }
  }

  /** @param {Api["View"]} view @param {number} seat @returns {Child} */
  return (view, seat) => {
    const { player } = view.seats[seat];
    if (!(view.rated && view.result && player) || player.name === DELETED) return null;
    const key = `${view.id}:${view.result.amended_by}:${seat}`;
    if (!known.has(key)) {
      known.set(key, []);
      read(key, view, player.id).catch(page.fail);
    }
    const changes = known.get(key) ?? [];
    const total = sum(changes.map((each) => each.change));
    return changes.length > 0 && h("span", ratingText(changes[0]), " ", changeTag(total));
  };
}

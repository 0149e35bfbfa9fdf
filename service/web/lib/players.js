// Players' names as links to their pages, and finding a player by name.

import { get } from "./api.js";
import { seatTag } from "./controls.js";
import { h } from "./dom.js";
import { seatName } from "./words.js";

/** No player can take this name, and whoever is shown by it has no page. */
export const DELETED = "Deleted player";

/** @param {Api["Player"]} player */
export const playerLink = ({ id, name }) =>
  name === DELETED ? h("i.player", name) : h("a.player", { href: `#/player/${id}` }, h("bdi", name));

/** A seat's player as a link, or what else the seat is called. @param {Api["DisputeSeat"]} seat */
export const seatLink = (seat) => (seat.player ? playerLink(seat.player) : h("span.player.nobody", seatName(seat)));

/** A seat's mark, and its name as a link to its player's page. @param {Api["Seat"]} seat */
export const namedSeat = (seat) => seatTag(seat.seat, seatLink(seat));

/** Finds a player by name, or rejects with a message for the page.
 * @param {string} name @returns {Promise<Api["Profile"]>} */
export async function playerNamed(name) {
  const [player] = (await get(`/players?${new URLSearchParams({ name: name.trim() })}`)).items;
  return player ?? Promise.reject(`No player is called “${name.trim()}”.`);
}

/** The number of rated matches after which a rating is no longer provisional. */
export const SETTLED_AFTER = 10;

/** A provisional rating has a question mark. @param {Api["Rating"] | undefined} rating */
export const ratingText = (rating) => (rating ? `${rating.rating}${rating.provisional ? "?" : ""}` : "Unrated");

/** The name's first letter, in a colour that stays with the player. @param {Api["Player"]} player */
export function avatar({ id, name }) {
  const initial = name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]\p{M}*/u)?.[0] ?? "?";
  return h(`span.avatar.seat-${Number.parseInt(id.slice(0, 2), 16) % 8}`, { "aria-hidden": true }, initial);
}

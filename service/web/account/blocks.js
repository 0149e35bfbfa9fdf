// Blocking players, and the list of those who are blocked.
import { all, put, remove } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { confirmed } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { playerLink } from "../lib/players.js";

export const WHAT_BLOCKING_DOES =
  "A blocked player cannot invite you, join your matches or be found as your opponent, and you do not see their messages.";

/** @param {Page} page */
export async function blocks(page) {
  /** @type {Api["Block"][]} */
  let blocked = await all("/me/blocks");

  /** @param {Api["Player"]} player @param {boolean} wanted */
  const set = (player, wanted) =>
    page.act(async () => {
      await (wanted ? put(`/me/blocks/${player.id}`) : remove(`/me/blocks/${player.id}`));
      blocked = await all("/me/blocks");
    });

  /** @param {Api["Player"]} player */
  async function block(player) {
    const text = `${WHAT_BLOCKING_DOES} Matches that you already share go on.`;
    if (await confirmed({ title: ["Block ", h("bdi", player.name), "?"], text, yes: "Block", danger: true }))
      await set(player, true);
  }

  const has = (/** @type {Api["Player"]} */ player) => blocked.some((each) => each.player.id === player.id);
  const toggle = (/** @type {Api["Player"]} */ player) =>
    has(player) ? button("Unblock", () => set(player, false)) : button("Block", () => block(player));
  const list = () =>
    blocked.length
      ? h(
          "ul.lines",
          blocked.map(({ player }) => h("li", { key: player.id }, playerLink(player), toggle(player))),
        )
      : h("p", "You have blocked nobody. To block a player, open their page.");
  return { has, toggle, list };
}

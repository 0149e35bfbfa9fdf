// Offering a rematch, and hearing of one. The offer is no event of the finished match, so its stream says nothing.

import { get, post, Refused } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { followMe } from "../../lib/live.js";
import { join, mySeat } from "../../lib/seating.js";
import { seatName } from "../../lib/words.js";
import { press } from "../parts/controls.js";

/** Gives the function that draws the rematch's part of the result.
 * @param {Page} page @param {import("./feed.js").Feed} feed */
export function rematch(page, feed) {
  /** @type {Api["View"] | null} */
  let offered = null;
  let asked = 0;

  async function look() {
    const mine = ++asked;
    try {
      const { rematch } = await get(feed.path);
      const found = rematch ? await get(`/matches/${rematch}`) : null;
      if (mine === asked) offered = found;
      page.redraw();
    } catch (error) {
      if (!(error instanceof Refused)) page.fail(error);
    }
  }

  followMe(page.leaving, (name, news) => {
    const invited =
      name === "match" && news.items.some((/** @type {Api["InboxItem"]} */ { kind }) => kind === "invitation");
    if (asked && (name === "inbox" || invited || news.match === offered?.id)) look();
  });

  const accept = () =>
    page.act(async () => {
      const next = await post(`${feed.path}/rematch`, { join: false });
      if (next.you === null && next.status === "waiting") await join(next);
      location.hash = `#/match/${next.id}`;
    });
  const decline = (/** @type {string} */ id) => () => page.act(() => post(`/matches/${id}/leave`).then(look));

  return () => {
    const { you, tournament, status, seats } = feed.view;
    if (you === null || tournament || status !== "finished" || feed.view.fork_of) return null;
    if (seats.some((seat) => seat.status === "removed")) return null;
    if (!asked) look();
    if (!offered) return press("Rematch", accept, { class: "primary" });
    if (offered.you !== null) return h("a.button.primary", { href: `#/match/${offered.id}` }, "Go to the rematch");
    const asker = seats.find(({ player }) => player?.id === offered?.created_by);
    const own = mySeat(offered);
    return [
      asker &&
        asker.seat !== you &&
        !own?.declined &&
        h("b.offer", { role: "status" }, h("bdi", seatName(asker)), " offers a rematch."),
      press("Join the rematch", accept, { class: "primary" }),
      !own?.declined && press("Decline", decline(offered.id)),
    ];
  };
}

// Taking a seat, and the page for a link to a private match, of which only the terms can be seen before joining.

import { reopen } from "../../lib/address.js";
import { setTitle } from "../../lib/alerts.js";
import { answered, get, Refused } from "../../lib/api.js";
import { deadEnd, form } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { playerLink } from "../../lib/players.js";
import { guest, join, nameField, signedUp } from "../../lib/seating.js";
import { termsInFull } from "../../lib/terms.js";
import { gameOf } from "../games.js";
import { guide } from "../guide.js";

export const SPENT_LINK = "This link has been used, or its match has been called off. Ask its host for a new one.";

/** @param {Page} page @param {Api["View"] | Api["MatchSummary"]} view @param {string} label */
export function joining(page, view, label) {
  const sit = () =>
    page.act(async () => {
      await signedUp(guest.name);
      await join(/** @type {Api["View"]} */ (view), page.query.get("code") ?? undefined);
      // The screen opens afresh, so that its stream carries the player's token and the code is gone.
      history.replaceState(history.state, "", `#/match/${view.id}`);
      reopen();
    });
  return form(sit, { class: "row ends" }, nameField(), h("button.primary", label));
}

/** Says who hosts the match, or nothing if the server made the match.
 * @param {Api["View"] | Api["MatchSummary"]} view @returns {Promise<Child>} */
export async function hostOf({ seek, tournament, seats, created_by }) {
  if (seek || tournament) return null;
  const host =
    seats.find(({ player }) => player?.id === created_by)?.player ??
    (await get(`/players/${created_by}`).catch(() => null));
  return host && ["Hosted by ", playerLink(host), ". "];
}

/** @type {Opener} */
export async function invitation(page) {
  /** @type {Api["MatchSummary"]} */
  let summary;
  try {
    const headers = { "Invitation-Code": encodeURIComponent(String(page.query.get("code"))) };
    summary = await (await answered(`/matches/${page.parts[0]}/invitation`, { headers })).json();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return () => deadEnd("This link no longer works", SPENT_LINK);
  }
  const [game, host] = await Promise.all([gameOf(summary), hostOf(summary)]);
  setTitle(game.title);
  return () =>
    h(
      ".anteroom",
      h(
        "section.panel",
        h("h1", `You are invited to play ${game.title}`),
        h("p", host),
        termsInFull(summary),
        joining(page, summary, "Take a seat"),
      ),
      h("section.panel", h("h2", "How to play"), guide(game)),
    );
}

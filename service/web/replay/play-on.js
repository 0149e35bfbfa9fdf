// "Play on from here": a practice match that starts at a position of a finished one.

import { get } from "../lib/api.js";
import { button, form, radios, select, setter } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { BOT_DELAY_MS, create, guest, nameField, signedUp } from "../lib/seating.js";
import { BOTS } from "../lib/term-fields.js";
import { seatName } from "../lib/words.js";

const CLOCK = { move_seconds: 86_400 };
/** @type {[string, string][]} */
const RIVALS = [...BOTS.toReversed(), ["link", "A friend, by link"]];

/** Asks who plays which seat, and opens the new match.
 * @param {Page} page @param {Api["View"]} head @param {number} at @param {number} [seat] the one to suggest */
export async function playOn(page, head, at, seat) {
  /** @type {Api["View"]} */
  const position = await get(`/matches/${head.id}?at=${at}`);
  const inPlay = position.seats.filter(({ status }) => status === "playing");
  const suggested = [seat, head.you, position.waiting_for[0]?.seat, inPlay[0].seat];
  const chosen = { seat: suggested.find((each) => inPlay.some(({ seat }) => seat === each)), rival: RIVALS[0][0] };
  const isAsked = (/** @type {number} */ seat) => position.waiting_for.some((each) => each.seat === seat);
  /** @type {[number | undefined, Child][]} */
  const sides = inPlay.map((each) => [
    each.seat,
    [h("bdi", seatName(each)), isAsked(each.seat) && h("span.badge", "To move")],
  ]);

  /** A seat that had left stays out, and so needs nobody to come. @param {Api["Seat"]} each */
  function request({ seat, status }) {
    if (seat === chosen.seat) return { kind: "me" };
    if (chosen.rival !== "link") return { kind: "bot", level: chosen.rival };
    return { kind: status === "playing" ? "link" : "bot" };
  }

  function start() {
    dialog.close();
    const terms = { at, seats: position.seats.map(request), clock: CLOCK, bot_delay_ms: BOT_DELAY_MS };
    return page.act(async () => create(await signedUp(guest.name), terms, `/matches/${head.id}/forks`));
  }

  const redrawn = { redraw: () => dialog.redraw() };
  const dialog = openDialog(() => ({
    title: "Play on from this position",
    body: form(
      start,
      { class: "stack" },
      h("p.soft", "The cards lie as they did, and the dice are new. It is practice, so no rating changes."),
      radios("Take the place of", sides, chosen.seat, setter(redrawn, chosen, "seat")),
      select("Against", RIVALS, chosen.rival, setter(redrawn, chosen, "rival")),
      h("div", nameField()),
      h(
        ".row.answers",
        button("Cancel", () => dialog.close()),
        h("button.primary", "Start"),
      ),
    ),
  }));
}

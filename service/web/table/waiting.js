// A match before its last seat is filled.
import { account, post } from "../lib/api.js";
import { button, copyable, form, panel, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { guest, join, nameField, signedUp } from "../lib/seating.js";
import { seatName } from "../lib/words.js";

/** @param {Page} page @param {Api["View"]} view */
export function joining(page, view) {
  const sit = () =>
    page.act(async () => {
      await signedUp(guest.name);
      await join(view, page.query.get("code") ?? undefined);
      // The screen opens afresh, so that its stream carries the player's token and the code is gone.
      history.replaceState(null, "", `#/match/${view.id}`);
      dispatchEvent(new HashChangeEvent("hashchange"));
    });
  return form(sit, { class: "row ends" }, nameField(), h("button.primary", "Take a seat"));
}

/** @param {Page} page @param {Api["View"]} view */
export function waitingRoom(page, view) {
  const me = account()?.id;
  const address = `${location.origin}/#/match/${view.id}`;
  const empty = view.seats.filter((seat) => seat.status === "empty");
  const invited = empty.some((seat) => me && seat.player?.id === me && !seat.declined);
  const welcome =
    page.query.has("code") || empty.some((seat) => seat.kind === "open" || (me && seat.player?.id === me));
  const doing = (/** @type {string} */ what) => () => page.act(() => post(`/matches/${view.id}/${what}`));

  /** @param {Api["Seat"]} seat */
  function chair(seat) {
    const state = seat.status !== "empty" ? "Seated" : seat.declined ? "Declined" : "Awaited";
    const link = seat.code && copyable("Send this link to one friend", `${address}?code=${seat.code}`);
    return h("li", seatTag(seat.seat, seatName(seat)), link || h("span.soft", state));
  }

  return panel(
    "Waiting for players",
    h("ul.lines", view.seats.map(chair)),
    empty.some((seat) => seat.kind === "open") && copyable("Anyone can join here", address),
    view.you === null && welcome && joining(page, view),
    h(
      ".row",
      (view.you !== null || invited) && button(invited ? "Decline" : "Leave", doing("leave")),
      view.created_by === me && button("Call it off", doing("cancel")),
    ),
  );
}

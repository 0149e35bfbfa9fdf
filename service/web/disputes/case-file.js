// The case file of one event, and the way to dispute it.

import { withFilters } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { all, get, post } from "../lib/api.js";
import { button, form, panel, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { receiptsOf } from "../lib/store.js";
import { gameName } from "../lib/words.js";
import { gameOf } from "../table/games.js";
import { tableFor } from "../table/index.js";
import { messageText } from "../table/sidebar.js";
import { isOver, maySeeAll } from "./access.js";
import { actorOf, chanceOf, choicesOf, refusalsOf, rulesOf, whatHappened } from "./event.js";
import { draftOf, reasonField } from "./statements.js";
import { briefList, matchHeading } from "./wording.js";

const MOST_RECEIPTS = 20;

/** A shortcut to the complaint form, which on a phone is a long way down. */
const TO_THE_FORM = h(
  "p.to-the-form",
  button("Dispute this", () => document.querySelector(/** @type {"textarea"} */ (".complaint textarea"))?.focus()),
);

/** A panel, if it has anything to hold. @param {string} title @param {Child} content */
const part = (title, content) => content && panel(title, content);

/** @param {Page} page @param {Api["View"]} view @param {number} seq */
function complaintForm(page, view, seq) {
  const draft = draftOf(`dispute:${view.id}:${seq}`, { reason: "" });
  const send = () =>
    page.act(async () => {
      const distance = (/** @type {Api["Receipt"]} */ receipt) => Math.abs(receipt.seq - seq);
      const nearest = (await receiptsOf(view.id)).sort((one, other) => distance(one) - distance(other));
      const body = { seq, ...draft.read(), receipts: nearest.slice(0, MOST_RECEIPTS) };
      const filed = await post(`/matches/${view.id}/disputes`, body);
      draft.forget();
      location.hash = `#/dispute/${filed.id}`;
    });
  return form(
    send,
    { class: "panel complaint" },
    h("h2", "Is something wrong?"),
    h("p.soft", "An arbiter with no part in the match reads your complaint, hears the others, and rules."),
    reasonField("Your complaint", draft),
    h("p", h("button.primary", "Send to an arbiter")),
    h("p.soft", "This browser's receipts for your moves go with it.", !isOver(view) && " The clock keeps running."),
  );
}

/** @type {Opener} */
export async function audit(page) {
  const [id, seq] = [page.parts[0], Number(page.parts[1])];
  /** @type {Api["View"]} */
  const view = await get(`/matches/${id}`);
  if (!(Number.isInteger(seq) && seq >= 1 && seq <= view.seq)) throw "This match has no such event.";
  // The replay's point of view is carried through, so that it is the same on the way back.
  const as = page.query.get("as");
  const judging = !isOver(view) && (await maySeeAll(view));
  const unveiled = judging && as === "referee";
  /** @type {[Api["CaseFile"], Api["Dispute"][], Api["Game"]]} */
  const [file, disputes, game] = await Promise.all([
    get(`/matches/${id}/audit/${seq}${unveiled ? "?as=referee" : ""}`),
    all(`/matches/${id}/disputes`),
    gameOf(view),
  ]);
  const table = tableFor(page, game);
  const actor = h("bdi", actorOf(file, view.seats));
  const own = disputes.filter((each) => each.seq === seq);
  const addressOf = (/** @type {number} */ to, eyes = as) => withFilters(`#/audit/${id}/${to}`, { as: eyes });
  const step = (/** @type {number} */ to, /** @type {string} */ label) =>
    to >= 1 && to <= view.seq && h("a.button", { href: addressOf(to) }, label);
  const said = (/** @type {Api["Message"]} */ message) =>
    h("li", h("p", seatTag(message.seat, message.player.name)), h("p", messageText(message)));

  function secrecy() {
    if (unveiled) return h("p.soft", "You see every card. The players are told of each such look.");
    const unveil = h("a", { href: addressOf(seq, "referee") }, "Show every card");
    const told = "Hidden cards, and the working of dice and shuffles, are added here once the match is over.";
    return !isOver(view) && h("p.soft", judging ? [unveil, ". The players are told of each such look."] : told);
  }

  setTitle(`Case file · ${gameName(view.game)}`);
  return () =>
    h(
      ".page",
      matchHeading(
        view,
        `Case file of event ${seq}`,
        step(seq - 1, "Earlier"),
        step(seq + 1, "Later"),
        h("a.button", { href: withFilters(`#/replay/${id}`, { at: seq, as }) }, "Replay"),
        h("a.button", { href: `#/match/${id}` }, "Match"),
      ),
      h(
        ".beside",
        h(
          ".stack",
          panel("What happened", whatHappened(file, view.seats), secrecy(), view.you !== null && TO_THE_FORM),
          part("The choice", choicesOf(file, game)),
          part("What the rules say", rulesOf(file)),
          part("Dice and shuffles", chanceOf(file, game)),
          part("Tried first, and refused", refusalsOf(file, game)),
          part("Said at the table", file.talk.length > 0 && h("ul.particulars", file.talk.map(said))),
        ),
        h(
          ".stack",
          part("Disputes of this event", own.length > 0 && briefList(own)),
          view.you === null
            ? panel("Is something wrong?", h("p.soft", "The players of this match can dispute any event of it here."))
            : complaintForm(page, view, seq),
        ),
      ),
      file.view?.state && [h("h2", "What ", actor, " saw just before"), h(".case-table", table(file.view))],
      h(
        "details.soft",
        h("summary", "This event as it is stored, for programmers"),
        h("pre", JSON.stringify(file.event, null, 2)),
      ),
    );
}

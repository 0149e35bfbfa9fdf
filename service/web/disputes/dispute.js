// One dispute: the disputed move, what each side says, and the ruling or the form for it.
import { withFilters } from "../lib/address.js";
import { setTitle } from "../lib/alerts.js";
import { account, all, get, post } from "../lib/api.js";
import { form, panel, timeAgo } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { followMe } from "../lib/live.js";
import { playerLink } from "../lib/players.js";
import { keepFresh } from "../lib/timing.js";
import { counted, gameName, outcome } from "../lib/words.js";
import { isArbiter, isMineToJudge } from "./access.js";
import { whatHappened } from "./event.js";
import { rulingForm } from "./ruling-form.js";
import { draftOf, quoted, reasonField, statement } from "./statements.js";
import { briefList, consequence, matchHeading, statusBadge } from "./wording.js";

/** Reads what the match adds to a dispute, if it may be read.
 * @param {Api["Dispute"]} dispute @returns {Promise<Hearing>} */
async function hearingOf(dispute) {
  if (!dispute.match_readable) return { dispute, others: [] };
  const [path, { ruling }] = [`/matches/${dispute.match}`, dispute];
  const [view, file, disputes, before] = await Promise.all([
    get(path),
    get(`${path}/audit/${dispute.seq}`),
    all(`${path}/disputes`),
    ruling && ruling.remedy !== "none" ? get(`${path}?at=${ruling.seq - 1}`) : undefined,
  ]);
  return { dispute, view, file, before, others: disputes.filter(({ id }) => id !== dispute.id) };
}

/** @param {Api["CheckedReceipt"][] | null} receipts */
function receiptsLine(receipts) {
  if (!receipts?.length) return null;
  const found = (/** @type {string} */ finding) => receipts.filter((each) => each.finding === finding);
  const [agreeing, contrary] = [found("agrees").length, found("contradicts")];
  const useless = receipts.length - agreeing - contrary.length;
  const plain = (/** @type {string} */ detail) => detail.replace(/ for decision \S+/, "").replace(/[`_]/g, " ");
  return [
    contrary.map(({ detail }) => h("p.bad", h("b", "✗ A receipt contradicts the match's record. "), plain(detail))),
    h(
      "p.soft",
      `Sent with ${counted(receipts.length, "receipt")} from the referee.`,
      agreeing > 0 && ` The match's record agrees with ${agreeing === receipts.length ? "each" : agreeing}.`,
      useless > 0 && ` ${useless} ${useless > 1 ? "prove" : "proves"} nothing about this match.`,
    ),
  ];
}

/** @param {Hearing} hearing @param {Api["Ruling"]} ruling */
function verdict({ dispute, before, others }, ruling) {
  const later = others.find((each) => each.ruling?.seq === ruling.replaced_by);
  return h(
    "section.panel.verdict",
    { "data-dispute": dispute.status },
    h(
      "h2",
      { "data-landing": true, tabindex: -1 },
      `The dispute is ${ruling.verdict}. `,
      consequence(ruling, dispute.seats),
    ),
    before && h("p", before.result ? `Before this ruling: ${outcome(before)}.` : "This ruling ended the match."),
    ruling.replaced_by !== null &&
      h(
        "p.caution",
        later ? h("a", { href: `#/dispute/${later.id}` }, "A later ruling") : "A later ruling",
        " has replaced this result.",
      ),
    h("p.names", playerLink(ruling.player), h("span.soft", ", an arbiter, ruled ", timeAgo(ruling.at))),
    quoted(ruling),
  );
}

/** @param {Api["View"]} view */
function presentResult(view) {
  const unfinished = { waiting: "Not started yet", playing: "Still being played", cancelled: "Called off" };
  const told = view.result ? outcome(view) : Reflect.get(unfinished, view.status);
  const stakes = [
    view.rated && "Rated",
    view.tournament && h("a", { href: `#/tournament/${view.tournament}` }, "Tournament"),
  ];
  return h(
    "section.panel",
    h("h2", "The result now"),
    h(
      ".row",
      h("b", told),
      stakes.map((each) => each && h("span.badge", each)),
    ),
  );
}

/** @type {Opener} */
export async function dispute(page) {
  const [id] = page.parts;
  const [first, arbiter] = await Promise.all([get(`/disputes/${id}`), isArbiter()]);
  let hearing = await hearingOf(first);
  let reads = 0;

  /** An arbiter's look at a private match is recorded, so the match is read again only for a reason.
   * @param {boolean} [whole] */
  async function reload(whole = true) {
    const [mine, latest] = [++reads, await get(`/disputes/${id}`)];
    if (!whole && JSON.stringify(latest) === JSON.stringify(hearing.dispute)) return hearing;
    const read = await hearingOf(latest);
    if (whole || mine === reads) hearing = read;
    page.redraw();
    return read;
  }

  const ruling = rulingForm(page, id, reload);
  const draft = draftOf(`reply:${id}`, { reason: "" });
  const reply = () =>
    page.act(async () => {
      await post(`/disputes/${id}/replies`, draft.read());
      draft.forget();
      await reload();
    });

  /** @param {Api["Dispute"]} dispute */
  function replyForm({ status, seats, player }) {
    const me = account()?.id;
    if (!me || status !== "open" || player.id === me || !seats.some((seat) => seat.player?.id === me)) return null;
    return form(
      reply,
      { class: "stack" },
      reasonField("Your side of it", draft),
      h("p", h("button", "Send your reply")),
    );
  }

  keepFresh(page, () => reload(false));
  followMe(
    page.leaving,
    (name, news) => name === "notification" && news.dispute === id && reload(false).catch(page.fail),
  );
  setTitle(`Dispute · ${gameName(first.game)}`);
  return () => {
    const { dispute, view, file, others } = hearing;
    const { match, seq } = dispute;
    const waiting = "An arbiter with no part in the match will rule on this. Its players are then told.";
    return h(
      ".page",
      matchHeading(
        dispute,
        [h("bdi", dispute.player.name), ` disputes event\u00a0${seq}`, statusBadge(dispute)],
        view && h("a.button", { href: withFilters(`#/replay/${match}`, { at: seq }) }, "Replay"),
        view && h("a.button", { href: `#/match/${match}` }, "Match"),
      ),
      dispute.ruling && verdict(hearing, dispute.ruling),
      h(
        ".beside",
        h(
          ".stack",
          panel(
            "What the players say",
            h(
              "ol.stack",
              statement(dispute, "complained", dispute.filed_at, receiptsLine(dispute.receipts)),
              dispute.replies.map((each) => statement(each, "replied", each.at)),
            ),
            replyForm(dispute),
          ),
          panel(
            "The disputed event",
            view && file
              ? [
                  whatHappened(file, view.seats),
                  h(
                    "p",
                    h("a", { href: `#/audit/${match}/${seq}` }, "Case file: the choices, the rules and the table"),
                  ),
                ]
              : h("p.soft", "The match is private. The arbiter who ruled can read it again once it is over."),
          ),
        ),
        h(
          ".stack",
          view && presentResult(view),
          others.length > 0 && panel("Other disputes in this match", briefList(others)),
          arbiter && isMineToJudge(dispute)
            ? ruling(hearing)
            : !dispute.ruling && panel("The ruling", h("p.soft", waiting)),
        ),
      ),
    );
  };
}

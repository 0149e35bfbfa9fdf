// The arbiter's queue, a player's own disputes, and one dispute with its ruling.
import { account, all, get, post } from "../lib/api.js";
import { checkbox, field, form, panel, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dated, listed, seatName, titled } from "../lib/words.js";

/** @param {{reason: string | null, erased: boolean}} statement */
const quoted = ({ reason, erased }) =>
  h("blockquote", reason ?? `These words ${erased ? "have been erased" : "are shown once the match is over"}.`);
/** @type {[string, string][]} */
const RULINGS = [
  ["rejected none", "Reject it"],
  ["upheld none", "Uphold it, and leave the result"],
  ["upheld void", "Uphold it, and void the match"],
  ["upheld set_result", "Uphold it, and name the winners"],
];

/** @param {Api["Dispute"]} each */
export function disputeLine(each) {
  return h(
    "li",
    h("a", { href: `#/dispute/${each.id}` }, h("bdi", each.player.name), ` disputes event ${each.seq}`),
    h("span.soft", `${titled(each.game)} · ${dated(each.filed_at)}`),
    h("span.badge", titled(each.status)),
  );
}

/** @type {Opener} */
export async function disputes() {
  const [mine, queue] = await Promise.all([
    all("/disputes?mine=true"),
    (await get("/me")).arbiter && all("/disputes?status=open"),
  ]);
  /** @param {string} title @param {Api["Dispute"][]} found @param {string} none */
  const list = (title, found, none) =>
    panel(title, found.length ? h("ul.lines", found.map(disputeLine)) : h("p.soft", none));
  return () => [
    h("h1", "Disputes"),
    queue && list("The arbiters' queue", queue, "Nothing is waiting."),
    list("Filed by me", mine, "None. To file one, open any line of a match's story."),
  ];
}

/** @type {Opener} */
export async function dispute(page) {
  const path = `/disputes/${page.parts[0]}`;
  /** @type {Api["Dispute"]} */
  let found = await get(path);
  const arbiter = account() && found.status === "open" && (await get("/me")).arbiter;
  /** @type {Api["View"] | null} */
  const view = arbiter ? await get(`/matches/${found.match}`) : null;
  const judging = () => view?.you === null && found.status === "open";
  const winners = new Set();
  let [ruling, reason] = [RULINGS[0][0], ""];

  const rule = () =>
    page.act(async () => {
      const [verdict, remedy] = ruling.split(" ");
      found = await post(`${path}/ruling`, {
        verdict,
        remedy,
        reason,
        winners: remedy === "set_result" ? [...winners] : undefined,
      });
    });

  /** @param {Api["Seat"]} seat */
  const winner = (seat) =>
    checkbox(seatName(seat), winners.has(seat.seat), (on) => winners[on ? "add" : "delete"](seat.seat));
  const choose = (/** @type {string} */ chosen) => {
    ruling = chosen;
    page.redraw();
  };
  const rulingForm = () =>
    form(
      rule,
      { class: "stack" },
      select("Ruling", RULINGS, ruling, choose),
      ruling.endsWith("set_result") &&
        h("fieldset", h("legend", "Winners, or none for a draw"), view?.seats.map(winner)),
      field("Grounds", reason, (text) => (reason = text), {
        tag: "textarea",
        rows: 4,
        maxlength: 2000,
        required: true,
      }),
      h("p", h("button.primary", "Give the ruling")),
    );

  /** @param {Api["Ruling"]} given */
  const ruled = (given) => [
    h(
      "p",
      h("bdi", given.player.name),
      ` on ${dated(given.at)}: `,
      h("b", RULINGS.find(([key]) => key === `${given.verdict} ${given.remedy}`)?.[1] ?? given.verdict),
    ),
    !!given.winners?.length && h("p", `Winners: ${listed(given.winners.map((seat) => `seat ${seat}`))}.`),
    given.winners?.length === 0 && h("p", "The match is a draw."),
    given.replaced_by !== null && h("p.soft", `The ruling in event ${given.replaced_by} has replaced this result.`),
    quoted(given),
  ];

  /** @param {Api["DisputeReply"]} each */
  const replied = (each) => [
    h("p", h("bdi", each.player.name), `, seat ${each.seat}, replied on ${dated(each.at)}:`),
    quoted(each),
  ];

  /** @param {Api["CheckedReceipt"]} each */
  const receiptLine = (each) => h("li", each.finding === "agrees" ? h("b.good", "✓ ") : h("b.bad", "✗ "), each.detail);
  return () => [
    h(
      ".bar",
      h("h1", `Dispute of event ${found.seq}`, h("span.badge", titled(found.status))),
      h(
        ".row",
        h("a", { href: `#/audit/${found.match}/${found.seq}${judging() ? "?as=referee" : ""}` }, "Case file"),
        h("a", { href: `#/match/${found.match}` }, "Match"),
      ),
    ),
    h(
      ".columns",
      panel(
        "The complaint",
        h("p", h("bdi", found.player.name), `, seat ${found.seat}, on ${dated(found.filed_at)}:`),
        quoted(found),
        h("ul.findings", found.receipts?.map(receiptLine)),
        found.replies.flatMap(replied),
      ),
      panel(
        "The ruling",
        found.ruling ? ruled(found.ruling) : judging() ? rulingForm() : h("p.soft", "It waits for an arbiter."),
      ),
    ),
  ];
}

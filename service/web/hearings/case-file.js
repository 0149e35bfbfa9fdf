// The case file of one event, and the way to dispute it.
import { all, gameOf, get, post } from "../lib/api.js";
import { field, form, panel, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { recall, receiptsOf, remember } from "../lib/store.js";
import { dated, titled } from "../lib/words.js";
import { tableFor } from "../table/index.js";
import { messageText } from "../table/sidebar.js";
import { disputeLine } from "./disputes.js";

const MOST_RECEIPTS = 20;

/** @template T @param {string} title @param {T[] | null} items @param {(item: T) => Child} line @param {string} [withheld] */
function part(title, items, line, withheld = "Only that seat may see this until the match is over.") {
  const said = items ? !items.length && "None." : withheld;
  return panel(
    title,
    said
      ? h("p.soft", said)
      : h(
          "ul.entries",
          items?.map((item) => h("li", line(item))),
        ),
  );
}

/** @param {Api["RuledEffect"]} effect */
const effectLine = (effect) => [
  effect.text || titled(effect.type.replace(".", " ")),
  h("p.soft", h("b", effect.rule), " ", effect.rule_text),
];

/** @param {Api["UseOfChance"]} use */
function chanceLine({ what, text, kind, result, steps }) {
  const working = steps.map((step) => `draw ${step.n}: 0x${step.number} mod ${step.bound} = ${step.value}`).join("\n");
  const shuffle = h("details", h("summary", "The order, and every draw"), h("p", result.join(", ")), h("pre", working));
  return [h("b", `${titled(what)}. `), text, kind === "shuffle" && shuffle];
}

/** @param {Api["RefusedMove"]} refusal */
const refusalLine = (refusal) => [
  refusal.detail,
  h("p.soft", `${dated(refusal.at)} · ${refusal.rule ?? refusal.code}`),
  h("pre", JSON.stringify(refusal.move)),
];

/** @type {Opener} */
export async function audit(page) {
  const [id, seq] = [page.parts[0], Number(page.parts[1])];
  const path = `/matches/${id}`;
  const as = page.query.get("as") === "referee" ? "?as=referee" : "";
  /** @type {[Api["View"], Api["CaseFile"], Api["Dispute"][]]} */
  const [view, file, disputes] = await Promise.all([
    get(path),
    get(`${path}/audit/${seq}${as}`),
    all(`${path}/disputes`),
  ]);
  const table = tableFor(page, await gameOf(view));
  const draft = `dispute:${id}:${seq}`;

  const dispute = () =>
    page.act(async () => {
      const nearest = (await receiptsOf(id)).sort((one, other) => Math.abs(one.seq - seq) - Math.abs(other.seq - seq));
      const filed = await post(`${path}/disputes`, {
        seq,
        reason: recall(draft),
        receipts: nearest.slice(0, MOST_RECEIPTS),
      });
      remember(draft, null);
      location.hash = `#/dispute/${filed.id}`;
    });

  const filing = () =>
    form(
      dispute,
      { class: "stack" },
      field("What is wrong with this event?", recall(draft) ?? "", (text) => remember(draft, text || null), {
        tag: "textarea",
        rows: 3,
        maxlength: 2000,
        required: true,
      }),
      h(
        ".row",
        h("button.primary", "File a dispute"),
        h("span.soft", "Your nearest receipts go with it. It stops no clock."),
      ),
    );

  const step = (/** @type {number} */ to, /** @type {string} */ label) =>
    to >= 1 && to <= view.seq && h("a", { href: `#/audit/${id}/${to}${as}` }, label);
  const own = disputes.filter((each) => each.seq === seq);
  document.title = `Case file of event ${seq}`;
  return () => [
    h(
      ".bar",
      h("h1", `Case file of event ${seq}`),
      h(
        ".row",
        step(seq - 1, "Earlier"),
        step(seq + 1, "Later"),
        h("a", { href: `#/replay/${id}?at=${seq}` }, "Replay"),
        h("a", { href: `#/match/${id}` }, "Match"),
      ),
    ),
    h(
      "section.panel",
      h(
        "h2",
        file.reproduced
          ? h("span.good", "✓ Deciding it again gives the same")
          : h("span.bad", "✗ Deciding it again gives something else"),
      ),
      h("p", file.summary),
      h("details", h("summary", "The event as data"), h("pre", JSON.stringify(file.event, null, 2))),
    ),
    h(
      ".columns",
      part("Effects, and their rules", file.effects, effectLine),
      part("Dice and shuffles", file.draws, chanceLine, "The seed stays secret until the match is over."),
      part("What could have been played", file.event.actor.seat === null ? [] : file.choices, (choice) => choice.label),
      part("Refused attempts", file.refusals, refusalLine),
      part("Talk around it", file.talk, (message) => [
        seatTag(message.seat, message.player.name),
        " ",
        messageText(message),
      ]),
      (own.length > 0 || view.you !== null) &&
        panel("Disputes", own.length > 0 && h("ul.lines", own.map(disputeLine)), view.you !== null && filing()),
    ),
    file.view?.state && [h("h2", "What that seat saw"), table(file.view, null)],
  ];
}

// What every table is made of.
import { seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** The question, and the means to answer it. @param {Table<any, any>} table @param {...Child} children */
export function prompt({ decision }, ...children) {
  return (
    decision && h("section.panel.prompt", h("h2", { "data-landing": true, tabindex: -1 }, decision.prompt), children)
  );
}

/** @param {Table<any, any>} table @param {Choice[]} choices */
export function choiceButtons(table, choices) {
  return (
    choices.length > 0 &&
    h(
      ".row",
      choices.map((choice) => table.move(choice.label, choice.move)),
    )
  );
}

/** Something that can be picked out, and put back. @param {string} name @param {Picking} picking @param {...Child} children */
export function pickable(name, { chosen = false, choose }, ...children) {
  if (!choose) return h(`span.${name}`, children);
  return h(`button.${name}`, { type: "button", "data-pick": true, "aria-pressed": chosen, onclick: choose }, children);
}

/** @param {{name: string, text: string, line: string, type: string}} card
 * @param {Picking & {kind?: string, corner?: Child, foot?: Child, text?: string}} [how] */
export function cardFace(card, how = {}) {
  return pickable(
    `card.kind-${card.type}`,
    how,
    h("span.kicker", h("span", how.kind ?? card.type), h("b", how.corner)),
    h("span.name", card.name),
    h("span.text", how.text ?? card.text),
    h("span.line", card.line),
    how.foot && h("span.foot", how.foot),
  );
}

/** One seat's side of the table. @param {Table<any, any>} table @param {{seat: number, departed: boolean}} of
 * @param {Child} figure @param {...Child} children */
export function seatPanel(table, { seat, departed }, figure, ...children) {
  const toMove = table.awaited.includes(seat);
  const badges = [seat === table.you && "You", toMove && "To move", departed && "Has left"];
  return h(
    `section.panel.side.seat-${seat}`,
    { class: toMove && "to-move" },
    h(
      ".bar",
      h(
        "h2",
        seatTag(seat, table.names[seat]),
        badges.map((badge) => badge && h("span.badge", badge)),
      ),
      h("b.figure", figure),
    ),
    children,
  );
}

/** @param {string[]} steps @param {number} now */
export function stepStrip(steps, now) {
  return h(
    "ol.steps",
    steps.map((step, index) => h("li", { "aria-current": index === now && "step" }, step)),
  );
}

/** A bar of shares, out of `whole`. @param {{seat: number, amount: number, label: string}[]} shares @param {number} whole */
export function shareBar(shares, whole) {
  const part = (/** @type {typeof shares[0]} */ { seat, amount, label }) =>
    amount > 0 && h(`span.seat-${seat}`, { "--share": `${(100 * amount) / whole}%` }, label);
  return h(".shares", { "aria-hidden": true }, shares.map(part));
}

/** @template T @param {T[]} items @param {T} item */
export function toggled(items, item) {
  return items.includes(item) ? items.filter((each) => each !== item) : [...items, item];
}

/** The places in `hand` of these cards, a copy for each. @param {string[]} hand @param {string[]} cards */
export function placesOf(hand, cards) {
  const left = [...cards];
  return hand.flatMap((card, place) => (left.includes(card) && left.splice(left.indexOf(card), 1) ? [place] : []));
}

// A card, a card's name, and a tray of cards. A card shows as much of itself as its size allows.
import { h } from "../../lib/dom.js";
import { art } from "./art.js";
import { onHover, showTooltip } from "./tooltip.js";

/** The tint that has each seat's colour. */
export const SEAT_TINTS = ["blue", "red", "green", "amber", "purple", "teal", "pink", "grey"];

/** @param {Card} of @param {CardState} how */
function face(of, how) {
  const { art: drawing, kind, figure, foot, text } = { ...of.face, ...how };
  return h(
    "span.face",
    { class: [figure && "figured", foot && "footed", how.note && "noted"] },
    h("span.picture", h("b.figure", figure), art(drawing), h("span.kind", kind), how.note && h("span.note", how.note)),
    h("span.name", of.name),
    h("span.text", text ?? of.text),
    h("span.flavour", of.line),
    foot && h("span.foot", foot),
  );
}

/** The card at full size, with all of its text. @param {Card} of @param {CardState} [how] */
export function wholeCard(of, how = {}) {
  const aside = how.why || how.about;
  return [
    h(`.whole-card.tint-${how.tint ?? of.face.tint}`, face(of, { ...how, text: of.text })),
    aside && h("p.why", aside),
  ];
}

/** A press picks the card if it can be picked, and otherwise shows it at full size.
 * @param {Card} of @param {CardState} [how] */
export function card(of, how = {}) {
  const { choose, why, count = 1 } = how;
  const whole = () => wholeCard(of, how);
  const legible = (/** @type {Element} */ target) => target.querySelector(".text")?.clientHeight && !why && !how.about;
  return h(
    `button.card.tint-${how.tint ?? of.face.tint}`,
    {
      type: "button",
      key: of.key,
      class: [how.class, how.fresh && "fresh", count > 1 && "stacked"],
      "data-card": of.key,
      "data-pick": Boolean(choose),
      "aria-pressed": choose ? Boolean(how.chosen) : undefined,
      "aria-disabled": !choose && why ? true : undefined,
      "aria-description": [how.about, of.text, why].filter(Boolean).join(" "),
      onclick: (/** @type {any} */ event) => (choose ? choose() : showTooltip(event.currentTarget, whole())),
      ...onHover((target) => !legible(target) && whole()),
    },
    face(of, how),
    count > 1 && h("span.copies", `×${count}`),
  );
}

/** A card's name in a sentence. A press or a hover shows the card. A real button could not wrap with the words.
 * @param {Card} of @param {Child} [label] */
export function cardName(of, label = of.name) {
  const onclick = (/** @type {any} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    showTooltip(event.currentTarget, wholeCard(of));
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" || event.key === " ") onclick(event);
  };
  return h(
    "span.card-name",
    { role: "button", tabindex: 0, onclick, onkeydown, ...onHover(() => wholeCard(of)) },
    label,
  );
}

/** What a card that has been picked does, for the prompt. @param {Card} of */
export const reading = (of) => [h("b", of.name, ": "), of.text, " "];

/** Cards that shrink to fit a box. `narrow` and `wide` are the most in a row, on a narrow and on a wide table.
 * @param {string} label @param {Markup[]} cards @param {{narrow?: number, wide?: number, empty?: string}} [how] */
export function tray(label, cards, { narrow = 5, wide = 8, empty = "" } = {}) {
  if (!cards.length) return h("p.tray.bare", empty);
  const across = (/** @type {number} */ most) => Math.ceil(cards.length / Math.ceil(cards.length / most));
  return h(
    ".tray",
    { role: "toolbar", "aria-label": label, "--narrow": across(narrow), "--wide": across(wide) },
    cards,
  );
}

/** A titled part of the table. @param {string} name its classes @param {Child} heading @param {...Child} children */
export const zone = (name, heading, ...children) => h(`.zone.${name}`, h(".zone-head", heading), children);

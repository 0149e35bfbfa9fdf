// What opens over the table, and the small controls that the table's parts share.
import { h } from "../../lib/dom.js";
import { seatLink } from "../../lib/players.js";
import { MARKS } from "../../lib/words.js";
import { art } from "./art.js";

/** A button that takes every press, however quick. @param {Child} label @param {() => unknown} action
 * @param {Attributes} [more] */
export const press = (label, action, more = {}) => h("button", { type: "button", onclick: action, ...more }, label);

/** @param {string} drawing @param {string} label @param {() => unknown} action */
export const iconButton = (drawing, label, action) =>
  press(art(drawing), action, { class: "round", "aria-label": label, title: label });

/** A modal dialog. Escape, its cross and a press outside it all close it.
 * @param {{title: Child, key: string, close: () => void, aside?: Child}} how @param {Child} body @param {Child} [foot] */
export function sheet({ title, key, close, aside }, body, foot) {
  const own = () => /** @type {HTMLDialogElement | null} */ (document.querySelector(`[data-sheet="${key}"]`));
  queueMicrotask(() => own()?.open === false && own()?.showModal());
  const dismiss = () => {
    // Closing before it is removed gives the focus back to what opened it.
    own()?.close();
    close();
  };
  const oncancel = (/** @type {Event} */ event) => {
    event.preventDefault();
    dismiss();
  };
  const onclick = (/** @type {Event} */ event) => {
    if (event.target === event.currentTarget) dismiss();
  };
  return h(
    "dialog.sheet",
    { key, "data-sheet": key, "aria-labelledby": `sheet-${key}`, oncancel, onclick },
    h(
      ".sheet-frame",
      h(".sheet-head", h("h2", { id: `sheet-${key}` }, title), aside, iconButton("close", "Close", dismiss)),
      h(".sheet-body", { tabindex: 0, role: "group", "aria-labelledby": `sheet-${key}` }, body),
      foot && h(".sheet-foot", foot),
    ),
  );
}

/** One line of news above the prompt. @param {string} kind @param {Child} text @param {...Child} actions */
export const banner = (kind, text, ...actions) => h(`.banner.${kind}`, { key: kind }, h("span", text), actions);

/** A number between − and +. Either is null at its limit.
 * @param {string} what @param {Child} shown @param {(() => unknown) | null} less @param {(() => unknown) | null} more */
export function stepper(what, shown, less, more) {
  const step = (/** @type {string} */ sign, /** @type {string} */ word, /** @type {typeof less} */ action) =>
    press(sign, () => action?.(), {
      "aria-label": `${word}: ${what}`,
      "aria-disabled": !action,
      title: !action && `It can be no ${word.toLowerCase()}.`,
    });
  return h("span.stepper", step("−", "Less", less), h("output", shown), step("+", "More", more));
}

/** A seat's mark, and its name as a link to its player's page. @param {Api["Seat"]} seat */
export const namedSeat = (seat) =>
  h(`span.who.seat-${seat.seat}`, h("span.mark", { "aria-hidden": true }, MARKS[seat.seat]), seatLink(seat));

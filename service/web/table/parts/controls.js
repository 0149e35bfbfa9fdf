// The small controls that the table's parts share.
import { h } from "../../lib/dom.js";
import { art } from "./art.js";

/** A button that takes every press, however quick. @param {Child} label @param {() => unknown} action
 * @param {Attributes} [more] */
export const press = (label, action, more = {}) => h("button", { type: "button", onclick: action, ...more }, label);

/** @param {string} drawing @param {string} label @param {() => unknown} action */
export const iconButton = (drawing, label, action) =>
  press(art(drawing), action, { class: "round", "aria-label": label, title: label });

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

// The controls that several screens share.
import { now } from "./api.js";
import { h } from "./dom.js";
import { dated, MARKS, relative } from "./words.js";

/** The controls whose last press is still being carried out, with the label that each had then.
 * @type {WeakMap<Element, string | null>} */
const running = new WeakMap();
/** The last button pressed, if its action was instant. Only this button takes a double click as two presses.
 * @type {{node: Element, words: string | null} | null} */
let repeatable = null;

/** Runs a control's action, unless its previous press is still being carried out.
 * @param {Element} node @param {() => unknown} action */
function runOnce(node, action) {
  const words = node.textContent;
  if (running.get(node) === words) return;
  const outcome = action();
  repeatable = outcome instanceof Promise ? null : { node, words };
  if (!(outcome instanceof Promise)) return;
  running.set(node, words);
  outcome.finally(() => running.delete(node));
}

/** A button that a double click cannot send twice. An action that sends a request must return its promise. The second
 * click is also ignored if the first put another button under the pointer.
 * @param {Child} label @param {() => unknown} action @param {Attributes} [more] */
export function button(label, action, more = {}) {
  const onclick = (/** @type {any} */ { detail, currentTarget: node }) => {
    if (detail < 2 || (repeatable && repeatable.node === node && repeatable.words === node.textContent))
      runOnce(node, action);
  };
  return h("button", { type: "button", onclick, ...more }, label);
}

/** @param {() => unknown} submit @param {Attributes} attributes @param {...Child} children */
export function form(submit, attributes, ...children) {
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    runOnce(event.currentTarget, submit);
  };
  return h("form", { onsubmit, ...attributes }, children);
}

/** A row of buttons of which one is chosen. @template T @param {string} label @param {[T, Child][]} options
 * @param {T} value @param {(value: T) => unknown} change */
export function tabs(label, options, value, change) {
  const tab = (/** @type {[T, Child]} */ [each, text]) =>
    button(text, () => void change(each), { "aria-pressed": each === value });
  return h(".tabs", { role: "group", "aria-label": label }, options.map(tab));
}

/** As in "3 hours ago", with the exact time as its tooltip. @param {string} time
 * @param {(words: string) => string} [reworded] */
export const timeAgo = (time, reworded = String) =>
  h("time", { datetime: time, title: dated(time) }, reworded(relative(time, now())));

/** What stands in place of a list with nothing in it. @param {string} headline @param {...Child} advice */
export const empty = (headline, ...advice) => h(".empty", h("b", headline), advice.length > 0 && h("p", advice));

/** Gives a function that sets one property, and redraws. @param {Pick<Page, "redraw">} page
 * @param {object} of @param {string} name */
export const setter = (page, of, name) => (/** @type {unknown} */ value) => {
  Reflect.set(of, name, value);
  page.redraw();
};

/** @param {string} label @param {string | number} value @param {(value: string) => unknown} change
 * @param {Attributes} [more] */
export function field(label, value, change, { tag = "input", ...more } = {}) {
  const oninput = (/** @type {any} */ event) => change(event.target.value);
  return h("label.field", h("span", label), h(tag, { value, oninput, ...more }));
}

/** @template T @param {string} label @param {[T, string][]} options @param {T} value
 * @param {(value: T) => unknown} change */
export function select(label, options, value, change) {
  const chosen = Math.max(
    0,
    options.findIndex(([each]) => each === value),
  );
  const onchange = (/** @type {any} */ event) => change(options[event.target.value][0]);
  const listed = options.map(([, text], index) => h("option", { value: index }, text));
  return h("label.field", h("span", label), h("select", { value: chosen, onchange, "aria-label": label }, listed));
}

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function checkbox(label, checked, change) {
  const onchange = (/** @type {any} */ event) => change(event.target.checked);
  return h("label.check", h("input", { type: "checkbox", checked, onchange }), h("span", label));
}

/** Radio buttons. Their form cannot be sent until one is chosen.
 * @template T @param {string} label @param {[T, Child][]} options
 * @param {T} value @param {(value: T) => unknown} change */
export function radios(label, options, value, change) {
  const radio = (/** @type {[T, Child]} */ [each, text]) =>
    h(
      "label.check",
      h("input", { type: "radio", name: label, required: true, checked: each === value, onchange: () => change(each) }),
      h("span", text),
    );
  return h("fieldset.radios", h("legend", label), options.map(radio));
}

/** A seat's shape, in the colour of the `.seat-N` around it. @param {number} seat */
export const seatMark = (seat) => h("span.mark", { "aria-hidden": true }, MARKS[seat]);

/** @param {number} seat @param {string | Markup} name */
export const seatTag = (seat, name) =>
  h(`span.who.seat-${seat}`, seatMark(seat), typeof name === "string" ? h("bdi", name) : name);

/** A list of names and values. Rows with no value are left out. @param {Child[][]} rows */
export const factList = (rows) =>
  h(
    "dl.facts",
    rows.map(([name, value]) => value && [h("dt", name), h("dd", value)]),
  );

/** A screen that leads only back to the lobby. @param {string} title @param {string} why */
export const deadEnd = (title, why) =>
  h(
    ".page.slim.empty",
    h("h1", { tabindex: -1, "data-landing": true }, title),
    h("p", why),
    h("a.button", { href: "#/" }, "Back to the lobby"),
  );

/** @param {string} title @param {...Child} children */
export const panel = (title, ...children) => h("section.panel", h("h2", title), children);

/** Has the browser download a file. @param {string} name @param {Blob} file */
export function save(name, file) {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(file),
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** A read-only field, with a Copy button if the browser allows one. @param {string} label @param {string} text */
export function copyable(label, text) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  return h(
    ".row.ends",
    field(label, text, () => {}, { readonly: true, onfocus }),
    navigator.clipboard && button("Copy", () => navigator.clipboard.writeText(text)),
  );
}

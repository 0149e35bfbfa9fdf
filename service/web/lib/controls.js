// The controls that several screens share.
import { h } from "./dom.js";
import { MARKS } from "./words.js";

/** The second click of a double click is dropped: it would land on whatever came next.
 * @param {Child} label @param {() => unknown} action @param {Attributes} [more] */
export function button(label, action, more = {}) {
  return h(
    "button",
    { type: "button", onclick: (/** @type {MouseEvent} */ e) => e.detail < 2 && action(), ...more },
    label,
  );
}

/** @param {() => unknown} submit @param {Attributes} attributes @param {...Child} children */
export function form(submit, attributes, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit, ...attributes }, children);
}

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

/** @param {number} seat @param {string} name */
export function seatTag(seat, name) {
  return h(`span.who.seat-${seat}`, h("span.mark", { "aria-hidden": true }, MARKS[seat]), h("bdi", name));
}

/** @param {string} title @param {...Child} children */
export const panel = (title, ...children) => h("section.panel", h("h2", title), children);

/** @param {string} name @param {Blob} file */
export function save(name, file) {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(file),
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Text to pass on, with a button where the browser allows one. @param {string} label @param {string} text */
export function copyable(label, text) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  return h(
    ".row.ends",
    field(label, text, () => {}, { readonly: true, onfocus }),
    navigator.clipboard && button("Copy", () => navigator.clipboard.writeText(text)),
  );
}

// In a toolbar, such as a tray of cards, the arrow keys move about and Tab leaves.

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {KeyboardEvent} event */
export function onToolbarKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const group = target.closest("[role=toolbar], [data-toolbar]");
  if (!group || event.altKey || event.metaKey || event.ctrlKey) return;
  const all = /** @type {HTMLElement[]} */ ([...group.querySelectorAll("button, a, [role=button]")]);
  const items = all.filter((item) => item.offsetParent);
  // The browser then moves on from whichever end has the focus.
  if (event.key === "Tab") items.at(event.shiftKey ? 0 : -1)?.focus({ preventScroll: true });
  else if (event.key in STEPS && items.includes(target)) {
    event.preventDefault();
    items.at((items.indexOf(target) + STEPS[event.key]) % items.length)?.focus();
  }
}

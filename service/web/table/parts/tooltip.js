// One floating box, for a card's whole text or for why something cannot be done.
import { patch } from "../../lib/dom.js";

const [HOVER_MS, GAP] = [350, 8];

const box = Object.assign(document.createElement("div"), { className: "tooltip", popover: "manual", role: "status" });
/** @type {Element | null} */
let anchor = null;
let timer = 0;

function hideTooltip() {
  clearTimeout(timer);
  anchor = null;
  box.remove();
}

/** Shows `content` above an element, or else below it. @param {Element} target @param {Child} content */
export function showTooltip(target, content) {
  hideTooltip();
  if (!target.isConnected) return;
  anchor = target;
  // Outside an open dialog, a screen reader would not reach it.
  (target.closest("dialog") ?? document.body).append(box);
  box.showPopover();
  patch(box, content);
  const [at, own] = [target.getBoundingClientRect(), box.getBoundingClientRect()];
  const within = (/** @type {number} */ place, /** @type {number} */ room) =>
    Math.max(GAP, Math.min(place, room - GAP));
  const top = at.top > own.height + 2 * GAP ? at.top - own.height - GAP : at.bottom + GAP;
  box.style.left = `${within(at.left + (at.width - own.width) / 2, innerWidth - own.width)}px`;
  box.style.top = `${within(top, innerHeight - own.height)}px`;
}

/** The handlers that show a tooltip while a mouse rests on an element.
 * @param {(target: Element) => Child} content nothing, if there is no need of one */
export function onHover(content) {
  return {
    onpointerenter(/** @type {PointerEvent} */ { pointerType, currentTarget }) {
      const target = /** @type {Element} */ (currentTarget);
      if (pointerType !== "mouse") return;
      timer = setTimeout(() => content(target) && showTooltip(target, content(target)), HOVER_MS);
    },
    onpointerleave: (/** @type {PointerEvent} */ { pointerType }) => pointerType === "mouse" && hideTooltip(),
  };
}

/** Call after drawing: a tooltip goes with the element that it is about. */
export const dropStaleTooltip = () => anchor && !anchor.isConnected && hideTooltip();

for (const name of ["pointerdown", "focusin", "hashchange"]) addEventListener(name, hideTooltip, true);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !anchor) return;
  event.preventDefault();
  hideTooltip();
});

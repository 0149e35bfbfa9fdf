// What opens over the table.
import { h } from "../../lib/dom.js";
import { iconButton } from "./controls.js";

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

// Questions that must be answered before anything else.
import { button } from "./controls.js";
import { h, patch } from "./dom.js";

let opened = 0;

/** Opens a modal dialog. Escape and leaving the screen close it, unless it is `insistent`.
 * @param {() => {title: Child, body: Child}} content @param {{insistent?: boolean}} [how] */
export function openDialog(content, { insistent = false } = {}) {
  const node = document.body.appendChild(document.createElement("dialog"));
  const id = `dialog-${++opened}`;
  const close = () => node.close();
  function redraw() {
    const { title, body } = content();
    patch(node, h(".stack", h("h2", { id, tabindex: insistent && -1 }, title), body));
  }
  const closed = new Promise((resolve) => node.addEventListener("close", resolve)).then(() => {
    removeEventListener("hashchange", close);
    node.remove();
  });
  if (insistent) node.setAttribute("closedby", "none");
  else addEventListener("hashchange", close);
  node.setAttribute("aria-labelledby", id);
  redraw();
  node.showModal();
  // An insistent dialog opens by itself, so a key that was meant for something else must not press its buttons.
  if (insistent) node.querySelector("h2")?.focus();
  return { redraw, close, closed };
}

/** Asks, and gives whether the answer was yes. The focus starts on the harmless answer.
 * @param {{title: Child, text?: Child, yes: string, no?: string, danger?: boolean}} question */
export async function confirmed({ title, text, yes, no = "Cancel", danger = false }) {
  let answer = false;
  const say = (/** @type {boolean} */ given) => () => {
    answer = given;
    dialog.close();
  };
  const answers = h(
    ".row.answers",
    button(no, say(false), { autofocus: true }),
    button(yes, say(true), { class: danger ? "danger" : "primary" }),
  );
  const dialog = openDialog(() => ({ title, body: [text && h(".stack", text), answers] }));
  await dialog.closed;
  return answer;
}

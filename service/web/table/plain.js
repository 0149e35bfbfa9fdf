// The table of a game that has none of its own: its state as an outline, and its listed choices as buttons.
import { h } from "../lib/dom.js";
import { titled } from "../lib/words.js";
import { cardName } from "./parts/card.js";

/** @param {any} value @param {Table<any>} table @returns {Child} */
function outline(value, table) {
  if (Array.isArray(value)) return value.map((item) => h("div", outline(item, table)));
  if (typeof value !== "object")
    return Object.hasOwn(table.cards, value) ? cardName(table.cards[value]) : String(value);
  const fields = Object.entries(value ?? {}).filter(([, inner]) => inner !== null);
  return h(
    "dl.facts",
    fields.map(([name, inner]) => [h("dt", titled(name)), h("dd", outline(inner, table))]),
  );
}

/** @type {GameTable<any>} */
export const plain = {
  face: (card) => ({ art: "cards", tint: "grey", kind: titled(card.type) }),
  score: (amount) => amount.toLocaleString("en-US"),
  draw: (table) => ({
    board: h(
      ".panel.scroll",
      { tabindex: 0, role: "group", "aria-label": "The table" },
      h(
        ".row",
        table.anytime.map(({ label, move }) => table.move(label, move, { anytime: true })),
      ),
      outline(table.state, table),
    ),
    ask: table.decision && {
      title: table.decision.prompt,
      actions: h(
        ".row.listed",
        table.choices.map(({ label, move }) => table.move(label, move)),
      ),
    },
  }),
};

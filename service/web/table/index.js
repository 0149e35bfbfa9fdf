// Gives each game its table. A game with none is played from its listed choices.
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { seatName, titled } from "../lib/words.js";
import { campaignSecrets } from "./campaign-secrets.js";
import { cubicles } from "./cubicles.js";
import { electionNight } from "./election-night.js";
import { choiceButtons, prompt } from "./pieces.js";

/** @type {Partial<Record<string, (table: Table<any, any>) => Child>>} */
const TABLES = { "campaign-secrets": campaignSecrets, "election-night": electionNight, cubicles };

/** @param {any} value @param {Table<any, any>} table @returns {Child} */
function outline(value, table) {
  if (Array.isArray(value)) return value.map((item) => h("div", outline(item, table)));
  if (typeof value !== "object") return table.cards[value]?.name ?? String(value);
  const fields = Object.entries(value ?? {}).filter(([, inner]) => inner !== null);
  return h(
    "dl.outline",
    fields.map(([name, inner]) => [h("dt", titled(name)), h("dd", outline(inner, table))]),
  );
}

/** @param {Table<any, any>} table */
function plain(table) {
  return [
    prompt(table, choiceButtons(table, table.choices)),
    choiceButtons(table, table.anytime),
    h(".panel", outline(table.state, table)),
  ];
}

/** @param {Page} page @param {Api["Game"]} game */
export function tableFor(page, game) {
  const cards = Object.fromEntries(game.cards.map((card) => [card.key, card]));
  /** What is half chosen: for the open decision, and for offers, which outlast it. */
  let [picked, draft, asked] = [{}, {}, ""];

  /** @param {Api["View"]} view @param {((decision: string | null, move: object) => unknown) | null} send */
  return (view, send) => {
    const decision = send && view.decision;
    if (asked !== (decision?.id ?? "")) [picked, asked] = [{}, decision?.id ?? ""];
    /** @param {object} into */
    const changer = (into) => (/** @type {object} */ change) => Object.assign(into, change) && page.redraw();
    /** @type {Table<any, any>} */
    const table = {
      state: view.state,
      cards,
      names: view.seats.map(seatName),
      you: view.you,
      awaited: view.waiting_for.map((each) => each.seat),
      live: Boolean(send) && view.status === "playing",
      decision,
      choices: decision?.choices ?? [],
      anytime: send ? view.anytime : [],
      picked,
      pick: changer(picked),
      draft,
      redraft: changer(draft),
      move(label, move, { anytime, ...more } = {}) {
        const free = anytime || view.anytime.some((choice) => choice.move === move);
        const go = () => send?.(free ? null : (decision?.id ?? null), move);
        return button(label, go, { "data-move": move.type, "aria-disabled": page.busy, ...more });
      },
    };
    const own = TABLES[view.game];
    const listed =
      own && decision && h("details.listed", h("summary", "Every listed move"), choiceButtons(table, table.choices));
    return view.state && h(`.stack.${view.game}`, h(".table.stack", (own ?? plain)(table)), listed);
  };
}

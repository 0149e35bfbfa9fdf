// The foot of the table: whose turn it is, the clock, the question and the buttons that answer it.

import { now } from "../lib/api.js";
import { seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { duration } from "../lib/words.js";
import { art } from "./parts/art.js";
import { press } from "./parts/controls.js";

const LOW_MS = 60_000;

/** The time left for the viewer, or else for the first seat that is awaited. @param {Api["View"]} view */
export function timeLeft({ decision, waiting_for, paused }) {
  const deadline = decision?.deadline ?? waiting_for[0]?.deadline;
  return deadline && !paused ? Date.parse(deadline) - now() : null;
}

/** @param {Api["View"]} view */
function clock(view) {
  const left = timeLeft(view);
  if (left === null) return null;
  const low = view.decision && left < Math.min(LOW_MS, (1000 * view.clock.move_seconds) / 3);
  return h("span.clock", { role: "timer", class: low && "low" }, art("clock"), duration(left));
}

/** For whatever covers the prompt. @param {Api["View"]} view */
export const turnReminder = (view) => view.decision && h("span.reminder", h("b", "Your move"), clock(view));

/** Says what the table took out of a half-built move, until the player has seen it. @param {Picks} picks */
export function droppedNotice(picks) {
  return (
    picks.notice &&
    h(
      "span.dropped",
      h("span", picks.notice),
      press("OK", () => picks.set({})),
    )
  );
}

/** @param {Table<any>} table @returns {Child} */
function awaited({ view, names }) {
  const [first, ...others] = view.waiting_for;
  if (view.paused) return "The match is paused";
  return (
    first && ["Waiting for ", seatTag(first.seat, names[first.seat]), others.length > 0 && ` and ${others.length} more`]
  );
}

/** @param {Table<any>} table @param {Ask | false | null | undefined} ask
 * @param {{hint?: Child, actions?: Child}} idle what to show while the player is not asked
 * @param {Child} shortcut a further button, after the answers */
export function dock(table, ask, idle, shortcut) {
  const trouble = (ask && droppedNotice(table.picks)) || (table.refusal && h("b.bad.refusal", table.refusal));
  const { hint, actions } = ask || idle;
  return h(
    "section.dock",
    { class: ask && "prompt", "aria-label": "Your move" },
    h(
      ".dock-head",
      h(
        "h2",
        { "data-landing": true, tabindex: -1 },
        ask ? [h("span.yours", "Your move"), " ", ask.title] : awaited(table),
      ),
      clock(table.view),
    ),
    h("p.hint", { "aria-live": "polite" }, trouble || hint),
    h(".actions", actions, shortcut),
  );
}

// Building an offer. What the player has picked never changes by itself: if it cannot be sent, the form says why.

import { seatTag, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { counted, listed } from "../../lib/words.js";
import { droppedNotice, turnReminder } from "../dock.js";
import { reading, tray } from "../parts/card.js";
import { press, stepper } from "../parts/controls.js";
import { sheet } from "../parts/sheet.js";
import { pickingCopies, stacks } from "../picks.js";
import { holdings, inPlay, inShort } from "./cards.js";

/** @typedef {import("./cards.js").Firms} Firms */

/** One side of a swap in words. @param {Firms} table @param {string[]} keys @param {number} unnamed more Events */
export const goods = ({ cards }, keys, unnamed) =>
  listed([...keys.map((key) => cards[key].name), ...(unnamed ? [`any ${counted(unnamed, "Event")}`] : [])]) ||
  "nothing";

/** Why Employees among these cards cannot change sides now, if so.
 * @param {Firms} table @param {number} other @param {string[]} keys */
export function transferFault({ state, cards }, other, keys) {
  const staff = state.offices.flatMap(({ employees }) => employees).filter(({ card }) => keys.includes(card));
  const busy = staff.find(({ delegated }) => delegated);
  if (busy) return `${cards[busy.card].name} is delegated, and cannot be swapped this Quarter.`;
  return (
    staff.length > 0 &&
    !state.transfer_with.includes(other) &&
    "Employees can be swapped only while one of you is in the Wagons or CYA step."
  );
}

/** Cards to pick for a list in the draft. @param {Firms} table @param {string} label @param {string} name
 * @param {string[]} available @param {string[]} picked @param {(key: string) => string | false} [barred] */
export function cardPicker(table, label, name, available, picked, barred) {
  const option = (/** @type {[string, number]} */ [key, count]) => {
    const how = pickingCopies(key, available, picked, (now) => table.draft.set({ [name]: now, read: key }));
    const why = !how.chosen && barred?.(key);
    return inPlay(table, key, { ...how, choose: !why && how.choose, why, count, fresh: false });
  };
  return tray(label, stacks(available).map(option), { empty: "No cards" });
}

/** @param {Firms} table @param {any} move */
function fault(table, { to, give, take, any_events }) {
  const { state, cards, names, view } = table;
  const ofType = (/** @type {string[]} */ keys, /** @type {string} */ type) =>
    keys.filter((key) => cards[key].type === type).length;
  const held = state.offices[to].hand_size;
  if (view.paused) return "The match is paused.";
  if (!state.swap_with.includes(to)) return `${names[to]} can no longer swap.`;
  if (!state.offices[Number(table.you)].offers_left) return "You have made your three offers for this turn.";
  if (!give.length && !take.length && !any_events) return "Press the cards to give and to get.";
  if (ofType(take, "event") + any_events > held) return `${names[to]} holds only ${counted(held, "Event")}.`;
  const uneven = ofType(give, "employee") !== ofType(take, "employee") && "Employees are swapped one for one.";
  return transferFault(table, to, [...give, ...take]) || uneven;
}

/** @param {Firms} table */
export function offerForm(table) {
  const { state, draft, cards, names } = table;
  draft.now.to ??= state.swap_with[0];
  const { to, any_events = 0, named = [] } = draft.now;
  if (to === undefined) return null;
  const nameOf = (/** @type {string} */ key) => cards[key].name;
  const [mine, theirs] = [
    [...(state.hand ?? []), ...holdings(state.offices[Number(table.you)])],
    holdings(state.offices[to]),
  ];
  const [give, taken] = [draft.many("give", mine, nameOf), draft.many("take", theirs, nameOf)];
  const move = { type: "offer", to, give, take: [...taken, ...named], any_events };
  const why = fault(table, move);
  const [given, wanted] = [goods(table, give, 0), goods(table, move.take, any_events)];
  const warn =
    !move.take.length && !any_events && `You ask for nothing in return, so ${names[to]} would get ${given} as a gift.`;
  const partner = (/** @type {number} */ seat) =>
    press(seatTag(seat, names[seat]), () => seat !== to && draft.set({ to: seat, take: [] }), {
      "aria-pressed": seat === to,
      class: "chip",
    });
  const events = Object.values(cards)
    .filter(({ type }) => type === "event")
    .map((of) => /** @type {[string, string]} */ ([of.key, `${of.name} (${inShort(of)})`]));
  const any = (/** @type {number} */ step) => () => draft.set({ any_events: any_events + step });
  const room = any_events + named.length < state.offices[to].hand_size;
  const barred = (/** @type {string} */ key) => transferFault(table, to, [key]);
  draft.now.during ??= table.decision?.id ?? "";
  const close = () => {
    // Closing gives the offer up, unless the player has been called away from it to answer something new.
    const calledAway = table.decision && table.decision.id !== draft.now.during;
    if (calledAway) Object.assign(draft.now, { during: undefined, kept: true });
    else draft.clear();
    table.open("");
  };
  const done = () => {
    draft.clear();
    table.open("");
  };
  return sheet(
    { title: "Offer a swap", key: "swap", close, aside: turnReminder(table.view) },
    [
      h(
        ".row",
        { role: "group", "aria-label": "With whom" },
        "With",
        [...new Set([...state.swap_with, to])].sort().map(partner),
      ),
      draft.now.kept && h("p.bad", "These are the cards that you picked before you were called away."),
      h("h3", "You give"),
      cardPicker(table, "You give", "give", mine, give, barred),
      h("h3", "You get"),
      cardPicker(table, "You get", "take", theirs, taken, barred),
      named.length > 0 && cardPicker(table, "Events that you ask for", "named", named, named),
      h(
        ".row.ends",
        h(
          ".field",
          h("span", "Any Events, of their choice"),
          stepper("Events that they choose", any_events, any_events ? any(-1) : null, room ? any(1) : null),
        ),
        select(
          "Or one Event by name",
          [["", "Choose…"], ...events],
          "",
          (key) => key && draft.set({ named: [...named, key] }),
        ),
      ),
    ],
    [
      h("p.reading", draft.now.read && reading(cards[draft.now.read])),
      h(
        "p.hint",
        { role: "status" },
        droppedNotice(draft) || [h("span", `You give ${given}, and get ${wanted}. `), h("b.bad", table.refusal || why)],
      ),
      table.move("Make the offer", move, { primary: true, anytime: true, why, warn, done }),
    ],
  );
}

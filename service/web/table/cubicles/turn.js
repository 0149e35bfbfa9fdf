// The decisions of a turn after hiring: the draw, the steps in which cards are played, a defence, and the discard.

import { counted, listed } from "../../lib/words.js";
import { reading } from "../parts/card.js";
import { press } from "../parts/controls.js";
import { copiesOf, cycled } from "../picks.js";
import { holdings } from "./cards.js";
import { attacking, defending } from "./fights.js";
import { playing } from "./playing.js";

/** @typedef {import("./cards.js").Firms} Firms */
/** @typedef {import("./index.js").Handling} Handling */

/** @type {Record<string, [title: string, hint: string, next: string]>} */
const STEPS = {
  wagons: [
    "Play Events, or attack",
    "Press an Event to play it, or press your Employees to attack. You can play more Events after your attacks.",
    "Skip step",
  ],
  attack: [
    "Attack, or move on",
    "Press your Employees to attack again. To play more Events, go on to the CYA step.",
    "On to CYA",
  ],
  cya: [
    "Play more Events",
    "This is your last chance this turn to play Events. Press one, or end your turn.",
    "Skip step",
  ],
};
/** For a player with nobody ready to attack. @type {Record<string, [title: string, hint: string]>} */
const UNSTAFFED = {
  wagons: ["Play Events", "Press an Event to play it. You have nobody ready to attack."],
  attack: [
    "Move on",
    "You have nobody left to attack with. Go on to the CYA step to play more Events, or end your turn.",
  ],
};

/** @param {Firms} table @returns {Handling} */
export function drawing(table) {
  return {
    ask: {
      title: "Draw an Event?",
      hint: "It is free. At the end of your turn you keep no more than five.",
      actions: [table.move("Draw", { type: "draw" }, { primary: true }), table.move("Do not draw", { type: "pass" })],
    },
  };
}

/** One card of any kind may go, and Events must go down to five. @param {Firms} table @returns {Handling} */
export function discarding(table) {
  const { state, picks, cards } = table;
  const [hand, { excess }] = [state.hand ?? [], state];
  const nameOf = (/** @type {string} */ key) => cards[key].name;
  const resource = picks.one("resource", holdings(state.offices[Number(table.you)]), nameOf);
  const events = picks.many("discards", hand, nameOf);
  const allowed = excess || (resource ? 0 : 1);
  const why =
    (events.length < excess && `Press ${counted(excess - events.length, "more Event")} to discard.`) ||
    (events.length > allowed && `That is too many. Press ${counted(events.length - allowed, "Event")} to keep.`);
  const [discard = null, ...rest] = resource ? [resource, ...events] : events;
  const all = listed([resource ?? [], events].flat().map(nameOf));
  const rule = excess ? `You may keep five Events, so ${excess} must go.` : "You may discard one card, but need not.";
  const warn = resource && `${nameOf(resource)} will leave your department for good, with no refund.`;
  const back = () => picks.set({ discarding: false, resource: undefined, discards: [] });
  return {
    ask: {
      title: excess ? `Discard ${counted(excess, "Event")}` : "Discard a card?",
      hint:
        events.length === 1 && !resource && !why
          ? ["Discarding ", reading(cards[events[0]])]
          : [all ? `Discarding ${all}. ` : `${rule} `, why],
      actions: [
        table.move(
          all ? "Discard and end turn" : "End turn",
          { type: "end-turn", discard, excess: rest },
          { primary: true, why, warn },
        ),
        state.step !== "discard" && press("Back", back),
      ],
    },
    event(key) {
      const [copies, chosen] = [copiesOf(hand, key), copiesOf(events, key)];
      // Where only one can go, a press moves the pick.
      const discards = allowed > 1 ? cycled(events, key, copies) : chosen ? [] : [key];
      const choose = () => picks.set({ discards, ...(!excess && { resource: undefined }) });
      return { chosen: chosen > 0, choose, note: chosen > 0 && (copies > 1 ? `Discard ${chosen}` : "Discard") };
    },
    own: (key) => ({
      chosen: key === resource,
      choose: () => picks.set({ resource: key === resource ? undefined : key, ...(!excess && { discards: [] }) }),
      ...(key === resource && { note: "Discard" }),
    }),
  };
}

/** While a card is being played, it has the table to itself, and the team waits.
 * @param {ReturnType<typeof playing>} play @returns {Handling | undefined} */
function aiming({ aim, title, hint, send, cancel, source, target, seat }) {
  if (!aim) return undefined;
  return {
    ask: { title, hint, actions: [send, press("Cancel", cancel)] },
    event: source,
    own: (key) => target(key) || source(key),
    target,
    targets: aim.targets,
    seat,
  };
}

/** Wagons, the attack step and CYA. @param {Firms} table @returns {Handling} */
export function acting(table) {
  const { state, picks, cards } = table;
  if (picks.now.discarding) return discarding(table);
  const play = playing(table);
  const attack = state.step === "cya" ? null : attacking(table);
  const primary = !attack?.possible;
  const [title, hint] = (primary && UNSTAFFED[state.step]) || STEPS[state.step];
  const next = STEPS[state.step][2];
  const discard = () => picks.set({ discarding: true });
  return {
    rival: attack?.rival,
    ...(aiming(play) ?? {
      ask: {
        title,
        hint: attack?.hint || hint,
        actions: [
          attack?.possible && attack.send,
          table.move(next, { type: "pass" }),
          state.excess
            ? press("End turn…", discard, { class: primary && "primary" })
            : table.move("End turn", { type: "end-turn", discard: null, excess: [] }, { primary }),
        ],
      },
      event: play.source,
      own: (key) => (cards[key].type === "employee" ? (attack?.employee(key) ?? {}) : play.source(key)),
      seat: attack?.seat,
      tools: press("Discard", discard),
    }),
  };
}

/** @param {Firms} table @returns {Handling} */
export function underAttack(table) {
  const { state, cards, names } = table;
  const play = playing(table);
  const defence = defending(table, /** @type {Api["CubiclesFight"]} */ (state.fight));
  return {
    clout: defence.clout,
    ...(aiming(play) ?? {
      ask: { title: `${names[state.turn]} attacks you`, hint: defence.hint, actions: defence.send },
      event: play.source,
      own: (key) => (cards[key].type === "employee" ? defence.employee(key) : play.source(key)),
    }),
  };
}

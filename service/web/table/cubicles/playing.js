// Playing an Event or using an Asset, with the card and the rival that it is aimed at.
import { reading } from "../parts/card.js";

/** @typedef {import("./cards.js").Firms} Firms */

const UNPLAYED = { card: undefined, target: undefined, against: undefined };

/** @param {Firms} table @param {Card} of */
function whyNot({ state, you }, of) {
  const timing = {
    wagons: of.timing !== "defence-only",
    cya: of.timing !== "defence-only",
    attack: of.timing === "attack",
  }[String(state.step)];
  if (state.offices[Number(you)].assets.some(({ card, spent }) => card === of.key && spent))
    return "This has been used for the Quarter.";
  if (state.fight ? of.timing.startsWith("defence") : timing) return "There is nothing for this to act on.";
  if (state.fight) return "This cannot be played while you defend.";
  return of.timing === "defence-only" ? "Keep this until you are attacked." : "This is for your Wagons or CYA step.";
}

/** @param {Firms} table @param {Card} of @param {string | undefined} target */
function harm({ state, you }, { action, name }, target) {
  const { employees } = state.offices[Number(you)];
  if (action === "morale" && !employees.length) return `You have no Employees, so ${name} will do nothing.`;
  const idle =
    ["skillz", "clout"].includes(action) && employees.some(({ card, delegated }) => card === target && delegated);
  return idle && "That Employee is delegated until the Quarter ends, and the boost ends with it.";
}

/** Gives `source`, for the cards that can be played. Once one is picked, also what to ask and what it may be aimed at.
 * @param {Firms} table */
export function playing(table) {
  const { state, picks, cards, names } = table;
  const nameOf = (/** @type {string} */ key) => cards[key].name;
  const key = picks.one(
    "card",
    state.playable.map((each) => each.card),
    nameOf,
  );
  const aim = state.playable.find((each) => each.card === key);

  /** @param {string} each @returns {CardState} */
  function source(each) {
    if (!cards[each].action) return {};
    if (!state.playable.some(({ card }) => card === each)) return { why: whyNot(table, cards[each]) };
    return { chosen: each === key, choose: () => picks.set({ ...UNPLAYED, card: each === key ? undefined : each }) };
  }

  if (!aim) return { source };
  /** The only candidate is picked for the player, so that it is dropped like any pick if it goes.
   * @template T @param {string} name @param {T[]} all @param {(item: T) => string} named */
  const aimed = (name, all, named) => {
    if (all.length === 1 && !picks.dropped.length) picks.now[name] ??= all[0];
    return picks.one(name, all, named);
  };
  const target = aimed("target", aim.targets, nameOf);
  const rival = aimed("against", aim.rivals, (seat) => names[seat]);
  const of = cards[aim.card];
  const kind = of.action === "remove" ? "an Asset" : of.action === "softball" ? "your captain" : "an Employee";
  const why =
    (aim.targets.length > 0 && !target && `Press ${kind}.`) ||
    (aim.rivals.length > 0 && rival === undefined && "Press a rival.");
  const label = [of.type === "asset" ? "Use it" : "Play it", rival !== undefined && ` on ${names[rival]}`];
  const done = () => picks.set(UNPLAYED);
  return {
    source,
    aim,
    title: why || `${of.type === "asset" ? "Use" : "Play"} ${of.name}?`,
    hint: [reading(of), target && `On: ${nameOf(target)}.`],
    send: table.move(
      label,
      { type: "play", card: key, rival, target },
      { primary: true, why, warn: harm(table, of, target), done },
    ),
    cancel: done,
    /** @param {string} each @returns {CardState | false} */
    target: (each) =>
      aim.targets.includes(each) && { chosen: each === target, choose: () => picks.set({ target: each }) },
    /** @param {number} seat @returns {Picking} */
    seat: (seat) =>
      aim.rivals.includes(seat) ? { chosen: seat === rival, choose: () => picks.set({ against: seat }) } : {},
  };
}

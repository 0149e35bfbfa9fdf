// Cubicles: every firm's budget, the pool or a rival's department, the player's own, and a hand of Events.

import { seatTag } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { counted, dollars, sum } from "../../lib/words.js";
import { card, cardName, SEAT_TINTS, tray, zone } from "../parts/card.js";
import { press } from "../parts/controls.js";
import { plate, plates, stepStrip, whom } from "../parts/plate.js";
import { stacks } from "../picks.js";
import { face, holdings, inPlay, money, ownerOf, ratings } from "./cards.js";
import { itemised, outcome, versus } from "./fights.js";
import { hiring, pool } from "./hiring.js";
import { offerForm } from "./offer-form.js";
import { offerBanner, offerSheet } from "./offers.js";
import { acting, discarding, drawing, underAttack } from "./turn.js";

/** @typedef {import("./cards.js").Firms} Firms */
/** What a decision makes of the table's parts. `own` is for the player's department, and `target` for a rival's.
 * @typedef {{ask?: Ask, forSale?(key: string): CardState, event?(key: string): CardState, own?(key: string): CardState,
 *   target?(key: string): CardState | false, targets?: string[], seat?(seat: number): Picking, rival?: number,
 *   clout?: string, tools?: Child}} Handling */

const STEPS = { hiring: "Hire", draw: "Draw", wagons: "Wagons", attack: "Attack", cya: "CYA", discard: "Discard" };
/** @type {Record<string, (table: Firms) => Handling>} */
const DECISIONS = {
  hiring,
  auction: hiring,
  draw: drawing,
  wagons: acting,
  attack: acting,
  cya: acting,
  discard: discarding,
  defence: underAttack,
};

/** @param {Firms} table @param {number} seat @param {string} name its class @param {(key: string) => CardState} [handle] */
function department(table, seat, name, handle) {
  const office = table.state.offices[seat];
  const held = holdings(office).map((key) => inPlay(table, key, handle?.(key)));
  const heading = [
    seatTag(seat, whom(table, seat, "You")),
    cardName(table.cards[office.corporation]),
    seat !== table.own && h("span", counted(office.hand_size, "Event")),
  ];
  const label = `Department of ${table.names[seat]}`;
  return zone(
    `department.${name}`,
    heading,
    tray(label, held, { wide: 7, empty: office.place ? "Closed" : "Nobody hired" }),
  );
}

/** The two seats that face each other. A player's own is always the near one. @param {Firms} table @param {Handling} handling */
function facing({ state, you, news }, handling) {
  const near = you ?? state.fight?.defender ?? state.turn;
  const rivals = state.offices
    .filter(({ seat }) => seat !== near)
    .toSorted((one, other) => Number(Boolean(one.place)) - Number(Boolean(other.place)));
  const fought = news.findLast(({ type }) => type === "attack.made")?.rival;
  const far = [handling.rival, state.turn, state.fight?.defender, fought, rivals[0].seat].find(
    (seat) => seat !== undefined && seat !== near,
  );
  return { near, far: Number(far) };
}

/** The far side of the table: the pool, every card that the picked one can be aimed at, or one rival's department.
 * @param {Firms} table @param {number} far @param {Handling} handling */
function across(table, far, handling) {
  if (table.state.step === "hiring") return pool(table, handling.forSale);
  const targets = (handling.targets ?? []).filter((key) => ownerOf(table, key)?.seat !== table.you);
  if (!targets.length) return department(table, far, "far");
  const aimable = (/** @type {string} */ key) => {
    const seat = Number(ownerOf(table, key)?.seat);
    return inPlay(table, key, { tint: SEAT_TINTS[seat], note: table.names[seat], ...handling.target?.(key) });
  };
  return zone("department.far", h("span", "Your rivals' cards"), tray("Targets", targets.map(aimable), { wide: 7 }));
}

/** @param {Firms} table @param {Handling} handling */
function progress(table, handling) {
  const { quarter, step, fight, fight_skillz, stall_charge } = table.state;
  const steps = stepStrip(Object.values(STEPS), Object.keys(STEPS).indexOf(step));
  return h(
    ".progress",
    h(
      "b",
      { title: `Quarter ${quarter}` },
      h("span.roomy", "Quarter "),
      h("span.tight", { "aria-hidden": true }, "Q"),
      quarter,
    ),
    fight
      ? [
          versus(itemised(table, fight.attackers, "skillz", Number(fight_skillz)), handling.clout ?? "?"),
          fight.defender !== table.own && h("span.defender", "on ", h("bdi", table.names[fight.defender])),
        ]
      : steps,
    stall_charge > 0 &&
      step !== "over" &&
      h("b.charge", `Everyone pays ${dollars(stall_charge)} when this Quarter ends.`),
  );
}

/** @param {Firms} table @param {string[]} hand @param {Handling} handling */
function events(table, hand, handling) {
  const { news, you, state, own } = table;
  const came = news.flatMap(({ type, seat, to, cards }) =>
    (type === "events.seen" && seat === you && cards.length < 5) || (type === "events.handed" && to === you)
      ? cards
      : [],
  );
  const held = stacks(hand).map(([key, count]) => {
    const fresh = came.includes(key);
    const how = handling.event?.(key);
    return card(table.cards[key], { count, fresh, ...how, note: how?.note || (fresh && "New") });
  });
  const swap = own !== null && state.swap_with.length > 0 && press("Offer a swap", () => table.open("swap"));
  const heading = [h("span", own === null ? "Events" : "Your Events"), h("span.tools", handling.tools, swap)];
  const empty = state.quarter === 1 && state.step === "hiring" ? "You get five when hiring is over" : "None";
  return zone(
    `events${held.length ? "" : ".none"}`,
    heading,
    tray("Hand", held, { narrow: held.length > 6 && held.length <= 20 ? 5 : 6, empty }),
  );
}

/** What a firm's ready Employees add up to. @param {Api["CubiclesWorker"][]} employees */
function staff(employees) {
  const ready = employees.filter((each) => each.ready);
  const totals = { skillz: sum(ready.map(({ skillz }) => skillz)), clout: sum(ready.map(({ clout }) => clout)) };
  return h("span.staff", h("span.roomy", "Ready"), ratings(totals));
}

/** @param {Firms} table @returns {Drawn} */
function draw(table) {
  const { state, decision, opened } = table;
  const handling = decision ? DECISIONS[decision.kind](table) : {};
  const { near, far } = facing(table, handling);
  const firm = (/** @type {Api["CubiclesOffice"]} */ { seat, budget, place, employees }) =>
    plate(table, seat, {
      score: budget,
      status: Boolean(place) && "Bankrupt",
      below: !place && staff(employees),
      ...handling.seat?.(seat),
    });
  return {
    board: [
      plates(state.offices.map(firm)),
      progress(table, handling),
      h(
        ".floor",
        { class: state.step === "hiring" && "hiring" },
        across(table, far, handling),
        department(table, near, "near", handling.own),
      ),
    ],
    hand: state.hand && events(table, state.hand, handling),
    ask: handling.ask,
    banners: table.own !== null && state.step !== "over" && offerBanner(table),
    sheet:
      opened === "swap"
        ? offerForm(table)
        : opened.startsWith("offer-") && offerSheet(table, Number(opened.slice("offer-".length))),
  };
}

/** @type {GameTable<Api["CubiclesState"]>} */
export const cubicles = {
  draw,
  face,
  // A team, a rival and a discard outlast the cards that are played and the steps that are taken meanwhile.
  scope: ({ state, decision }) =>
    state.step === "hiring" ? `hiring ${decision?.id}` : `${state.quarter} ${state.turn}`,
  score: money,
  isOut: (state, seat) => Boolean(state.offices[seat].place),
  details(table, seat) {
    const office = table.state.offices[seat];
    const held = [office.corporation, ...holdings(office)].map((key) => inPlay(table, key));
    return [
      h("p", `${dollars(office.budget)}, and ${counted(office.hand_size, "Event")} in hand.`),
      tray("Department", held),
    ];
  },
  changes({ type, seat, amount }) {
    if (type === "money.gained") return [[seat, amount]];
    return type === "money.lost" || type === "resource.bought" ? [[seat, -amount]] : [];
  },
  lands(table, effect, effects) {
    if (effect.type === "fight.settled") return outcome(table, effect, effects);
    if (effect.type === "attack.made") return card(table.cards[effect.attackers[0]]);
    return (
      ["event.played", "asset.used", "resource.bought", "bid.made"].includes(effect.type) &&
      card(table.cards[effect.card])
    );
  },
  minor:
    /^(It is @'s turn|@ hires first|@ passes|@ draws|@ gets|The pool gains|The discarded|Events offered|Asked for|On to )/,
  major: /^(Quarter \d+ begins|@ is bankrupt|The shareholders|@'s firm closes)/,
  ending(_, reason, __, last) {
    const blow = last.match(/^.*bankrupt(?=, and out\.)/s)?.[0];
    return {
      bankruptcy: blow && `${blow}, so one firm is left.`,
      "all-bankrupt": "The last firms went bankrupt together.",
    }[reason];
  },
  guide: {
    goal: "Be the last firm with any money.",
    steps: [
      [
        "tie",
        "Hire at the start of each Quarter.",
        "You have no income, so two or three Employees are plenty. Keep about $50,000 back.",
      ],
      [
        "bolt",
        "Skillz attack.",
        "On your turn, press Employees and a rival. The first leads, and the rest support. Each point that gets through costs them $10,000. Attackers are then delegated: out of action until the next Quarter.",
      ],
      [
        "shield",
        "Clout defends.",
        "Your first defender is free, once a turn. Any others are delegated too. A star marks an Employee with a benefit in its text.",
      ],
      [
        "cards",
        "Events are free to play,",
        "before your attacks (circling the Wagons) or after them (CYA: covering yourself). Events and Assets can be swapped at any time, and Employees in those two steps.",
      ],
    ],
  },
};

// Picking a team to attack or defend with, its running total, and how a fight came out. The referee counts again.
import { h } from "../../lib/dom.js";
import { dollars, sum } from "../../lib/words.js";
import { art } from "../parts/art.js";
import { cycled } from "../picks.js";
import { money, perk } from "./cards.js";

/** @typedef {import("./cards.js").Firms} Firms */

const POINT = 10_000;

/** @param {Firms} table @param {number} seat */
const readyIn = ({ state }, seat) => state.offices[seat].employees.filter((each) => each.ready);

/** @param {Firms} table @param {string[]} team @param {"skillz" | "clout"} rating
 * @param {string[]} knacks the perks that count for the first of the team, and for the others */
function strength(table, team, rating, knacks) {
  const { cards } = table;
  const knack = (/** @type {string} */ key, /** @type {number} */ place) =>
    cards[key].perk === knacks[Math.min(place, 1)] ? cards[key].amount : 0;
  const members = readyIn(table, Number(table.you)).filter((each) => team.includes(each.card));
  return sum(members.map((each) => each[rating])) + sum(team.map(knack));
}

/** @param {Firms} table @param {string} name the list among the picks @param {string[]} team in order
 * @param {[first: string, others: string]} duties @returns {(key: string) => CardState} */
function picking(table, name, team, duties) {
  const ready = readyIn(table, Number(table.you)).map((each) => each.card);
  return (key) => {
    if (!ready.includes(key)) return { why: "This Employee has fought, or is delegated, and is not ready." };
    const place = team.indexOf(key);
    const choose = () => table.picks.set({ [name]: cycled(team, key) });
    return { choose, chosen: place >= 0, note: place >= 0 && duties[Math.min(place, 1)] };
  };
}

/** @param {Firms} table @param {string} name */
const pickedTeam = (table, name) =>
  table.picks.many(
    name,
    readyIn(table, Number(table.you)).map((each) => each.card),
    (key) => table.cards[key].name,
  );

/** @param {Firms} table */
export function attacking(table) {
  const { state, picks, names } = table;
  const [you, team] = [Number(table.you), pickedTeam(table, "team")];
  const rivals = state.offices.filter(({ seat, place }) => seat !== you && !place).map(({ seat }) => seat);
  const rival = picks.one("rival", rivals, (seat) => names[seat]) ?? (rivals.length === 1 ? rivals[0] : undefined);
  const together = team.length > 1;
  const skillz =
    strength(table, team, "skillz", together ? ["lead", "support"] : ["", ""]) +
    (together ? perk(table, you, "teamwork") : 0);
  const guards = rival === undefined ? [] : readyIn(table, rival).map((each) => each.clout);
  const why =
    (!team.length && "Press the Employees that will attack.") || (rival === undefined && "Press the rival to attack.");
  const warn = !skillz && "With no Skillz this attack can do no harm, and your team is delegated all the same.";
  const odds = guards.length
    ? `Their best defender has Clout ${Math.max(...guards)}, and all together ${sum(guards)}.`
    : "They have nobody ready to defend.";
  const label = why ? "Attack" : `Attack ${names[Number(rival)]}`;
  return {
    rival,
    possible: readyIn(table, you).length > 0,
    hint: team.length > 0 && [
      h("b", `Skillz ${skillz}. `),
      why || odds,
      " Attackers cannot defend again this Quarter.",
    ],
    send: table.move(
      label,
      { type: "attack", rival, attackers: team },
      { primary: true, why, warn, done: () => picks.set({ team: [] }) },
    ),
    employee: picking(table, "team", team, ["Leads", "Supports"]),
    /** @param {number} seat @returns {Picking} */
    seat: (seat) =>
      rivals.length > 1 && rivals.includes(seat)
        ? { chosen: seat === rival, choose: () => picks.set({ rival: seat }) }
        : {},
  };
}

/** A defence starts from the team that the referee suggests. @param {Firms} table @param {Api["CubiclesFight"]} fight */
export function defending(table, fight) {
  const { state, picks } = table;
  const [you, name] = [Number(table.you), `defenders against ${fight.attackers}`];
  picks.now[name] ??= table.choices[0].move.defenders;
  const [team, ready] = [pickedTeam(table, name), readyIn(table, you)];
  const clout =
    fight.cover + strength(table, team, "clout", ["front", "backup"]) + (team.length ? perk(table, you, "defence") : 0);
  const margin = Number(state.fight_skillz) - clout;
  const loss =
    margin > 0 ? Math.max(0, margin * POINT + perk(table, state.turn, "spoils") - perk(table, you, "cushion")) : 0;
  const ruin = loss >= state.offices[you].budget;
  const help = team.length < ready.length || state.playable.length > 0;
  const cost = ruin
    ? `You would lose ${dollars(loss)}, and be bankrupt.`
    : `You would lose ${loss ? dollars(loss) : "nothing"}.`;
  const warn =
    (ruin && help && `${cost} You still have defenders or cards that might help.`) ||
    (loss > 0 && !team.length && ready.length > 0 && `${cost} Your first defender is free.`);
  const advice = ready.length
    ? " Press your defenders. The first is free, and the rest are delegated."
    : " You have nobody ready to defend.";
  return {
    clout,
    hint: [h(loss ? "b.bad" : "b.good", cost), advice],
    send: table.move(
      team.length ? `Defend with Clout ${clout}` : "Take the hit",
      { type: "defend", defenders: team },
      { primary: true, warn },
    ),
    employee: picking(table, name, team, ["Free", "Delegated"]),
  };
}

/** @param {number} skillz @param {Child} clout */
export const versus = (skillz, clout) =>
  h(
    "span.totals",
    h("span.pip.tint-pink", art("bolt"), "Skillz ", h("b", skillz)),
    h("span.pip.tint-teal", art("shield"), "Clout ", h("b", clout)),
  );

/** @param {Firms} table @param {any} settled @param {any[]} effects those of its event */
export function outcome({ names }, { seat, skillz, clout }, effects) {
  const lost = effects.find(({ type }) => type === "money.lost")?.amount;
  return h(
    ".fight-result",
    { class: lost ? "hit" : "held" },
    art(lost ? "bolt" : "shield"),
    h("span", `${skillz} vs ${clout}`),
    h("b", lost ? `−${money(lost)}` : "Held"),
    h("bdi", names[seat]),
  );
}

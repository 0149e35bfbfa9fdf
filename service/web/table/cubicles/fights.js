// Picking a team to attack or defend with, its running total, and how a fight came out. The referee counts again.
import { h } from "../../lib/dom.js";
import { dollars, sum } from "../../lib/words.js";
import { art } from "../parts/art.js";
import { cycled } from "../picks.js";
import { DANGER, money, perk } from "./cards.js";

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
  const stopped = guards.length > 0 && skillz <= Math.max(...guards);
  const odds = !guards.length
    ? "They have nobody ready to defend."
    : stopped
      ? `Their best defender, with Clout ${Math.max(...guards)}, stops this alone.`
      : `Their best defender has Clout ${Math.max(...guards)}, and all together ${sum(guards)}.`;
  const label = why ? "Attack" : `Attack ${names[Number(rival)]}`;
  return {
    rival,
    possible: readyIn(table, you).length > 0,
    hint: team.length > 0 && [
      h("b", `Skillz ${itemised(table, team, "skillz", skillz)}. `),
      why || odds,
      " Attackers cannot defend again this Quarter.",
    ],
    send: table.move(
      label,
      { type: "attack", rival, attackers: team },
      { primary: !stopped, why, warn, done: () => picks.set({ team: [] }) },
    ),
    employee: picking(table, "team", team, ["Leads", "Supports"]),
    /** @param {number} seat @returns {Picking} */
    seat: (seat) =>
      rivals.length > 1 && rivals.includes(seat)
        ? { chosen: seat === rival, choose: () => picks.set({ rival: seat }) }
        : {},
  };
}

/** What a defence would total and cost. @param {Firms} table @param {string[]} team */
function reckoning(table, team) {
  const { state } = table;
  const you = Number(table.you);
  const clout =
    Number(state.fight?.cover) +
    strength(table, team, "clout", ["front", "backup"]) +
    (team.length ? perk(table, you, "defence") : 0);
  const margin = Number(state.fight_skillz) - clout;
  const loss =
    margin > 0 ? Math.max(0, margin * POINT + perk(table, state.turn, "spoils") - perk(table, you, "cushion")) : 0;
  return { clout, loss, left: state.offices[you].budget - loss };
}

/** The smallest listed team that leaves the firm out of danger, or else the one that loses least. @param {Firms} table */
function suggestedDefence(table) {
  const teams = table.choices.flatMap(({ move }) => (move.type === "defend" ? [move.defenders] : []));
  const safety = (/** @type {string[]} */ team) => Math.min(DANGER + 1, reckoning(table, team).left);
  return teams.reduce((best, team) => (safety(team) > safety(best) ? team : best));
}

/** @param {Firms} table @param {Api["CubiclesFight"]} fight */
export function defending(table, fight) {
  const { state, picks } = table;
  const name = `defenders against ${fight.attackers}`;
  const suggested = !picks.now[name];
  const [team, ready] = [
    suggested ? suggestedDefence(table) : pickedTeam(table, name),
    readyIn(table, Number(table.you)),
  ];
  const { clout, loss, left } = reckoning(table, team);
  const more = [team.length < ready.length && "Another defender", state.playable.length > 0 && "A card"].filter(
    Boolean,
  );
  const help =
    loss > 0 && more.length > 0 && ` ${more.length > 1 ? "Another defender or a card" : more[0]} could help.`;
  const cost = !loss
    ? "You would lose nothing."
    : `You would lose ${dollars(loss)}, ${left > 0 ? `leaving ${dollars(left)}` : "and be bankrupt"}.`;
  const warn =
    (left <= DANGER && help && cost + help) ||
    (loss > 0 && !team.length && ready.length > 0 && `${cost} Your first defender is free.`);
  const advice = !ready.length
    ? " You have nobody ready."
    : suggested
      ? " This team is a suggestion: press Employees to change it."
      : " All but the first defender will be delegated.";
  return {
    clout: itemised(table, team, "clout", clout),
    hint: [h(loss ? "b.bad" : "b.good", cost), help, advice],
    send: table.move(
      team.length ? `Defend with Clout ${clout}` : "Take the hit",
      { type: "defend", defenders: team },
      { primary: true, warn },
    ),
    employee: picking(table, name, team, ["Defends", "Helps"]),
  };
}

/** A total, with the part of it that is not on the team's own cards.
 * @param {Firms} table @param {string[]} team @param {"skillz" | "clout"} rating @param {number} total */
export function itemised({ state }, team, rating, total) {
  const members = state.offices.flatMap(({ employees }) => employees).filter(({ card }) => team.includes(card));
  const bonus = total - sum(members.map((each) => each[rating]));
  return bonus ? `${total} (${bonus} bonus)` : String(total);
}

/** @param {Child} skillz @param {Child} clout */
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
    h("b", lost ? `−${money(lost)}` : "No hit"),
    h("bdi", names[seat]),
  );
}

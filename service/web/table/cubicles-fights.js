// Cubicles: running totals for a team that is being picked. The referee counts again.
import { seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dollars, sum } from "../lib/words.js";
import { pickable } from "./pieces.js";

/** @typedef {Table<Api["CubiclesState"], any>} Firms */

const POINT = 10_000;

/** @param {Firms} table @param {number} seat @param {string} name */
function perk({ state, cards }, seat, name) {
  const { corporation, employees, assets } = state.offices[seat];
  const held = [corporation, ...[...employees, ...assets].map((each) => each.card)];
  return sum(held.map((key) => (cards[key].perk === name ? cards[key].amount : 0)));
}

/** @param {Firms} table @param {string[]} team @param {"skillz" | "clout"} rating @param {string[]} knacks the first's, and the others' */
function strength({ state, cards, you }, team, rating, knacks) {
  const staff = state.offices[Number(you)].employees;
  const knack = (/** @type {string} */ key, /** @type {number} */ place) =>
    cards[key].perk === knacks[Math.min(place, 1)] ? cards[key].amount : 0;
  return sum(staff.map((each) => (team.includes(each.card) ? each[rating] : 0))) + sum(team.map(knack));
}

/** The Employees picked so far, in order. A defence starts from the suggested one. @param {Firms} table @returns {string[]} */
export function teamOf({ picked, choices, state, you }) {
  const ready = state.offices[you ?? 0].employees.filter((each) => each.ready).map((each) => each.card);
  return (picked.team ?? choices[0]?.move.defenders ?? []).filter((/** @type {string} */ key) => ready.includes(key));
}

/** @param {Firms} table */
export function attacking(table) {
  const { state, picked, names } = table;
  const [you, team] = [Number(table.you), teamOf(table)];
  const rivals = state.offices.filter((office) => office.seat !== you && !office.place).map((office) => office.seat);
  const rival = picked.rival ?? rivals[0];
  const together = team.length > 1;
  const skillz =
    strength(table, team, "skillz", together ? ["lead", "support"] : ["", ""]) +
    (together ? perk(table, you, "teamwork") : 0);
  const guard = sum(state.offices[rival].employees.map((each) => (each.ready ? each.clout : 0)));
  const target = (/** @type {number} */ seat) =>
    pickable("chip", { chosen: seat === rival, choose: () => table.pick({ rival: seat }) }, seatTag(seat, names[seat]));
  if (!team.length)
    return (
      state.offices[you].employees.some((each) => each.ready) &&
      h("p.soft", "To attack, pick Employees from your department, the leader first.")
    );
  return h(
    ".row",
    table.move(`Attack with Skillz ${skillz}`, { type: "attack", rival, attackers: team }, { class: "primary" }),
    rivals.map(target),
    h("span.soft", `Their ready staff have Clout ${guard}, before benefits.`),
  );
}

/** @param {Firms} table @param {Api["CubiclesFight"]} fight */
export function defending(table, fight) {
  const [you, team] = [Number(table.you), teamOf(table)];
  const clout =
    fight.cover + strength(table, team, "clout", ["front", "backup"]) + (team.length ? perk(table, you, "defence") : 0);
  const margin = Number(table.state.fight_skillz) - clout;
  const loss =
    margin > 0
      ? Math.max(0, margin * POINT + perk(table, table.state.turn, "spoils") - perk(table, you, "cushion"))
      : 0;
  return h(
    ".row",
    table.move(
      team.length ? `Defend with Clout ${clout}` : "Do not defend",
      { type: "defend", defenders: team },
      { class: "primary" },
    ),
    h(loss ? "b.bad" : "b.good", loss ? `You would lose ${dollars(loss)}.` : "You would lose nothing."),
    h("span.soft", "The first defender that you pick is free; the others are delegated."),
  );
}

// Election Night: the map, the dice, the face-up states, and a hand to pay for one with.
import { panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted, sum, titled } from "../lib/words.js";
import { race, tileMap } from "./electoral-map.js";
import { cardFace, choiceButtons, pickable, placesOf, prompt, seatPanel, toggled } from "./pieces.js";

/** @typedef {Table<Api["ElectionNightState"], any>} Election */

const TYPES = ["political", "financial", "social", "religious"];
const SIGNS = ["§", "$", "#", "✦"];

/** @param {Election} table */
export function electionNight(table) {
  const { state } = table;
  const claim = table.decision?.kind === "claim" ? payment(table) : null;
  const answers = { candidate: nomination, claim: () => claim && claiming(table, claim), partner: lending };
  const answer = Reflect.get(answers, table.decision?.kind ?? "") ?? (() => choiceButtons(table, table.choices));
  return [
    h(
      "section.panel.election",
      tileMap(table),
      h(
        ".stack",
        h("h2", "The race to 270"),
        race(table),
        dice(table),
        h("p.soft", `${counted(state.states_left, "state")} still face down.`),
      ),
    ),
    state.row.length > 0 &&
      h(
        ".cards.races",
        { role: "group", "aria-label": "Face-up states" },
        state.row.map((each) => faceUp(table, each, claim)),
      ),
    prompt(table, answer(table)),
    table.decision?.kind === "candidate" && candidates(table),
    state.hand &&
      state.phase !== "candidate" &&
      panel(table.live ? "Your hand" : "Hand", hand(table, state.hand, claim)),
    h(
      ".columns.sides",
      state.campaigns.map((campaign) => side(table, campaign)),
    ),
  ];
}

/** @param {number} type @param {Child} amount */
const influence = (type, amount) =>
  h(`span.influence.type-${type}`, h("span", { "aria-hidden": true }, SIGNS[type]), h("b", amount), TYPES[type]);

/** @param {number[]} modifiers */
const modifierTags = (modifiers) =>
  modifiers.map((each, type) => each !== 0 && influence(type, each > 0 ? `+${each}` : `−${-each}`));

/** @param {Election} table */
function dice({ state, names }) {
  const die = (/** @type {string} */ face) =>
    h(`span.die.type-${TYPES.indexOf(face)}`, h("b", { "aria-hidden": true }, SIGNS[TYPES.indexOf(face)]), face);
  return (
    state.action &&
    h(
      "div",
      h("p.soft", h("bdi", names[state.turn]), " rolled"),
      h(
        ".row",
        state.dice.map(die),
        h("span.die.action", h("b", { "aria-hidden": true }, state.action === "blank" ? "–" : "!"), state.action),
      ),
    )
  );
}

/** The state in view, and the cards put towards it: at first, the cheapest that will do. @param {Election} table */
function payment({ state, choices, picked, cards, you }) {
  const held = state.hand ?? [];
  const key = picked.state ?? choices.find(({ move }) => move.state)?.move.state ?? state.row[0].state;
  const suggested = choices.find(({ move }) => move.type === "claim" && move.state === key)?.move.cards ?? [];
  /** @type {number[]} */
  const places = picked.places ?? placesOf(held, suggested);
  const paid = TYPES.map((type) =>
    sum(places.map((place) => cards[held[place]]).map((card) => (card.influence === type ? card.value : 0))),
  );
  const needs = state.row.find((each) => each.state === key)?.needs[you ?? 0] ?? [];
  return { key, places, paid, needs, cards: places.map((place) => held[place]) };
}

/** @typedef {ReturnType<typeof payment> | null} Payment */

/** @param {Election} table @param {Api["ElectionNightRace"]} each @param {Payment} claim */
function faceUp(table, each, claim) {
  const needs = table.you === null ? each.cost : each.needs[table.you];
  const affordable = table.choices.some(({ move }) => move.type === "claim" && move.state === each.state);
  return cardFace(table.cards[each.state], {
    kind: affordable ? "✓ You can pay" : each.code,
    corner: `${each.votes} votes`,
    text: "",
    foot: needs.map((need, type) => need > 0 && influence(type, need)),
    chosen: claim?.key === each.state,
    choose: claim && (() => table.pick({ state: each.state, places: undefined })),
  });
}

/** @param {Election} table @param {NonNullable<Payment>} claim */
function claiming(table, { key, paid, needs, cards }) {
  const { name } = table.cards[key];
  const enough = needs.every((need, type) => paid[type] >= need);
  const ask = (/** @type {string} */ type) => table.move(type, { type: "ask", state: key, influence: type });
  return [
    h(
      ".row",
      table.move(`Claim ${name}`, { type: "claim", state: key, cards }, { class: "primary", disabled: !enough }),
      table.move("End the turn", { type: "pass" }),
      h(
        "span.soft",
        enough
          ? `It pays ${sum(paid)} for ${sum(needs)}. Pick cards to change that.`
          : "Pick enough of each type, or another state.",
      ),
    ),
    table.state.may_ask && h(".row", h("span.soft", `For ${name}, ask your partner for`), TYPES.map(ask)),
  ];
}

/** @param {Election} table */
function lending(table) {
  const card = table.state.hand?.[table.picked.lent];
  const give = card && table.move(`Lend ${table.cards[card].name}`, { type: "give", card }, { class: "primary" });
  return h(
    ".row",
    table.move("Give nothing", { type: "give", card: null }),
    give || h("span.soft", "Or pick a card from your hand."),
  );
}

/** @param {Election} table @returns {string} */
const nominee = ({ picked, choices }) => picked.candidate ?? choices[0].move.candidate;

/** @param {Election} table */
function candidates(table) {
  const face = (/** @type {string} */ key) => {
    const card = table.cards[key];
    const choose = () => table.pick({ candidate: key });
    return cardFace(card, {
      kind: card.party,
      text: "",
      foot: modifierTags(card.modifiers),
      chosen: key === nominee(table),
      choose,
    });
  };
  const keys = new Set(table.choices.map(({ move }) => move.candidate));
  return panel(
    "The candidates",
    h("p.soft", "A plus means that states cost you less of that type."),
    h(".cards", [...keys].map(face)),
  );
}

/** @param {Election} table */
function nomination(table) {
  const ticket = (/** @type {Choice} */ { move }) => {
    const mate = move.running_mate && table.cards[move.running_mate];
    const label = [
      `Run as ${table.cards[move.candidate].name}`,
      mate && [` with ${mate.name} `, modifierTags(mate.modifiers)],
    ];
    return table.move(label, move, { class: "primary" });
  };
  return h(".row", table.choices.filter(({ move }) => move.candidate === nominee(table)).map(ticket));
}

/** @param {Election} table @param {string[]} held @param {Payment} claim */
function hand(table, held, claim) {
  const lend = table.decision?.kind === "partner";
  const chip = (/** @type {string} */ key, /** @type {number} */ place) => {
    const { value, name, influence: type } = table.cards[key];
    const choose = claim
      ? () => table.pick({ places: toggled(claim.places, place) })
      : lend && (() => table.pick({ lent: place }));
    const chosen = claim ? claim.places.includes(place) : table.picked.lent === place;
    return { type, markup: pickable("value", { chosen, choose }, h("span.unseen", `${name}, ${type} `), value) };
  };
  const chips = held.map(chip);
  const suit = (/** @type {string} */ name, /** @type {number} */ type) => {
    const need = claim?.needs[type];
    const progress =
      claim &&
      Boolean(need) &&
      h(claim.paid[type] >= Number(need) ? "b.good" : "b.bad", `${claim.paid[type]} of ${need}`);
    const own = chips.filter((each) => each.type === name).map((each) => each.markup);
    return h(
      `.suit.type-${type}`,
      h(".bar", h("b", `${SIGNS[type]} ${titled(name)}`), progress),
      h(".row", own.length ? own : h("span.soft", "None")),
    );
  };
  return h(".suits", TYPES.map(suit));
}

/** @param {Election} table @param {Api["ElectionNightCampaign"]} campaign */
function side(table, campaign) {
  const { cards, state } = table;
  const { ticket, seat } = campaign;
  const running =
    ticket && [ticket.candidate, ticket.running_mate].flatMap((key) => (key ? cards[key].name : [])).join(" and ");
  const values = (/** @type {number} */ type) =>
    state.hands?.[seat]
      .filter((key) => cards[key].influence === TYPES[type])
      .map((key) => cards[key].value)
      .join(" ");
  const office = {
    [Number(state.verdict?.president ?? -1)]: "President",
    [Number(state.verdict?.vice_president ?? -2)]: "Vice President",
  }[seat];
  return seatPanel(
    table,
    campaign,
    campaign.votes,
    ticket
      ? h(
          "p.row",
          h("span", office && h("b", `${office} `), `${running}, ${titled(cards[ticket.candidate].party)}`),
          modifierTags(ticket.modifiers),
        )
      : h("p.soft", "No candidate yet."),
    h(
      "p.row",
      h("span.soft", state.hands ? "Holds" : "Cards held"),
      campaign.held.map((count, type) => influence(type, values(type) || count)),
    ),
  );
}

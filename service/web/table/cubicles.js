// Cubicles: the pool, each firm's department, and a hand of Events.
import { checkbox, field, panel, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted, dollars } from "../lib/words.js";
import { attacking, defending, teamOf } from "./cubicles-fights.js";
import { swaps } from "./cubicles-swaps.js";
import { cardFace, pickable, prompt, seatPanel, shareBar, stepStrip, toggled } from "./pieces.js";

/** @typedef {Table<Api["CubiclesState"], any>} Firms */

const STEPS = { hiring: "Hiring", draw: "Draw", wagons: "Wagons", attack: "Attack", cya: "CYA", discard: "Discard" };
const [HAND_SIZE, RAISE] = [5, 5000];

/** @param {Firms} table */
export function cubicles(table) {
  const { state } = table;
  const stall = state.stall_charge > 0 && h("b.bad", `Everyone pays ${dollars(state.stall_charge)} when it ends.`);
  const pool = h(
    ".cards",
    state.pool.map((listing) => forSale(table, listing)),
  );
  const held = state.hand?.map((key, place) => cardFace(table.cards[key], playing(table, key, place)));
  return [
    h(
      ".panel.bar",
      h("h2", `Quarter ${state.quarter}`),
      stall,
      stepStrip(Object.values(STEPS), Object.keys(STEPS).indexOf(state.step)),
    ),
    h(
      ".columns.sides",
      state.offices.map((office) => department(table, office)),
    ),
    prompt(table, table.decision && answers(table)),
    state.step === "hiring" && panel("The pool", pool),
    held && held.length > 0 && panel(table.live ? "Your Events" : "Events", h(".cards", held)),
    swaps(table),
    state.step !== "hiring" && state.pool.length > 0 && h("details.listed", h("summary", "The pool"), pool),
  ];
}

/** The benefit alone, as the ratings are shown apart. @param {any} card */
const benefit = (card) => (card.type === "employee" ? card.text.replace(/^.*?Clout \d+\. ?/, "") : card.text);

/** @param {number} skillz @param {number} clout */
const ratings = (skillz, clout) =>
  h("span.ratings", h("span", "Skillz ", h("b", skillz)), h("span", "Clout ", h("b", clout)));

/** @param {Firms} table @param {Api["CubiclesListing"]} listing */
function forSale(table, { card: key, price }) {
  const card = table.cards[key];
  const choose =
    table.choices.some(({ move }) => move.type === "bid" && move.card === key) &&
    (() => table.pick({ lot: key, amount: undefined }));
  const kind = table.state.lot?.card === key ? "At auction" : card.role;
  const foot = card.type === "employee" && ratings(card.skillz, card.clout);
  return cardFace(card, {
    kind,
    corner: dollars(price),
    text: benefit(card),
    foot,
    chosen: table.picked.lot === key,
    choose,
  });
}

/** @param {Firms} table @param {string} key @param {number} [place] @returns {Picking} */
function playing({ state, picked, pick, decision }, key, place) {
  const chosen = picked.card === key && picked.place === place;
  const choose = () => pick({ card: chosen ? undefined : key, place, target: undefined });
  return { chosen, choose: decision && state.playable.some((each) => each.card === key) && choose };
}

/** @param {Firms} table @param {Api["CubiclesOffice"]} office */
function department(table, office) {
  const { cards, state } = table;
  const { seat, budget } = office;
  const own = seat === table.you;
  const fighting = own && ["wagons", "attack", "defence"].includes(table.decision?.kind ?? "");
  const team = fighting ? teamOf(table) : [];
  const worker = (/** @type {Api["CubiclesWorker"]} */ each) => {
    const place = team.indexOf(each.card);
    const duty = place < 0 ? "" : place ? "Supporting" : state.fight ? "Free defender" : "Leading";
    const resting = each.delegated ? "Delegated" : !each.ready && "Has defended";
    const status = duty || (state.fight?.attackers.includes(each.card) ? "Attacking" : resting);
    const choose = fighting && each.ready && (() => table.pick({ team: toggled(team, each.card) }));
    const card = cards[each.card];
    const parts = [
      h("span.kicker", status || card.role),
      h("span.name", card.name),
      h("span.text", benefit(card)),
      ratings(each.skillz, each.clout),
    ];
    return pickable(
      `card.small.kind-employee${each.delegated ? ".delegated" : ""}`,
      { chosen: place >= 0, choose },
      parts,
    );
  };
  const fixture = (/** @type {Api["CubiclesFixture"]} */ { card, spent }) =>
    pickable(
      "card.small.kind-asset",
      own ? playing(table, card) : {},
      h("span.kicker", spent ? "Used" : "Asset"),
      h("span.name", cards[card].name),
      h("span.text", cards[card].text),
    );
  const outcome = budget ? "Closed" : "Bankrupt";
  const hand = state.hands?.[seat].map((key) => cards[key].name).join(", ");
  return seatPanel(
    table,
    office,
    office.place ? outcome : dollars(budget),
    shareBar([{ seat, amount: budget, label: "" }], Math.max(175_000, ...state.offices.map((each) => each.budget))),
    h(
      "p.soft",
      h("b", `${cards[office.corporation].name}. `),
      cards[office.corporation].text,
      hand ? ` Holds ${hand}.` : ` Holds ${counted(office.hand_size, "Event")}.`,
    ),
    h(".department", office.employees.map(worker), office.assets.map(fixture)),
  );
}

/** @param {Firms} table */
function answers(table) {
  const { step, fight } = table.state;
  const simple = table.choices
    .filter(({ move }) => ["draw", "pass"].includes(move.type))
    .map(({ label, move }) => table.move(label, move, { class: move.type === "draw" && "primary" }));
  if (fight) return [cardPlay(table), defending(table, fight)];
  if (step === "hiring") return h(".row.ends", bidding(table), simple);
  if (step === "draw") return h(".row", simple);
  return [cardPlay(table), ["wagons", "attack"].includes(step) && attacking(table), ending(table, simple)];
}

/** @param {Firms} table */
function bidding(table) {
  const { state, picked } = table;
  const least = table.choices.find(
    ({ move }) => move.type === "bid" && move.card === (state.lot?.card ?? picked.lot),
  )?.move;
  if (!least)
    return h("span.soft", table.choices.length > 1 ? "Pick a card from the pool." : "You cannot afford a bid.");
  const amount = Number(picked.amount ?? least.amount);
  const limits = {
    type: "number",
    min: least.amount,
    // At auction, a discount can put the least bid above the budget.
    max: Math.max(least.amount, state.offices[Number(table.you)].budget - 1),
    step: state.lot ? RAISE : 1000,
  };
  return [
    table.move(
      `Bid ${dollars(amount)} for ${table.cards[least.card].name}`,
      { ...least, amount },
      { class: "primary", disabled: amount < least.amount },
    ),
    field("Your bid", picked.amount ?? amount, (typed) => table.pick({ amount: typed }), limits),
  ];
}

/** @param {Firms} table */
function cardPlay(table) {
  const { state, picked, cards, names } = table;
  const aim = state.playable.find((each) => each.card === picked.card);
  if (!aim) return state.playable.length > 0 && h("p.soft", "To play an Event or use an Asset, pick it.");
  const target = aim.targets.includes(picked.target) ? picked.target : aim.targets[0];
  const rival = aim.rivals.includes(picked.against) ? picked.against : aim.rivals[0];
  return h(
    ".row.ends",
    table.move(`Play ${cards[aim.card].name}`, { type: "play", card: aim.card, rival, target }, { class: "primary" }),
    target &&
      select(
        "On",
        aim.targets.map((key) => [key, cards[key].name]),
        target,
        (key) => table.pick({ target: key }),
      ),
    rival !== undefined &&
      select(
        "Against",
        aim.rivals.map((seat) => [seat, names[seat]]),
        rival,
        (seat) => table.pick({ against: seat }),
      ),
  );
}

/** @param {Firms} table @param {Child} onward */
function ending(table, onward) {
  const { state, picked, cards } = table;
  const { employees, assets } = state.offices[Number(table.you)];
  const hand = state.hand ?? [];
  const discard = picked.discard ?? null;
  const kept = hand.filter((_, place) => place !== hand.indexOf(discard));
  const over = Math.max(0, kept.length - HAND_SIZE);
  /** @type {number[]} */
  const dropped = picked.dropped ?? [...Array(over).keys()];
  const keys = [...new Set(hand), ...[...employees, ...assets].map((each) => each.card)];
  /** @type {[string | null, string][]} */
  const options = [[null, "Nothing"], ...keys.map((key) => /** @type {[string, string]} */ ([key, cards[key].name]))];
  const drop = (/** @type {string} */ key, /** @type {number} */ place) =>
    checkbox(cards[key].name, dropped.includes(place), () => table.pick({ dropped: toggled(dropped, place) }));
  const move = { type: "end-turn", discard, excess: dropped.map((place) => kept[place]) };
  return [
    over > 0 && h("fieldset", h("legend", `To keep five Events, drop ${over}`), kept.map(drop)),
    h(
      ".row.ends",
      table.move("End your turn", move, { disabled: dropped.length !== over }),
      select("Discarding", options, discard, (key) => table.pick({ discard: key, dropped: undefined })),
      onward,
    ),
  ];
}

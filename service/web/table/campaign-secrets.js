// Campaign Secrets: the poll, each seat's secrets, and a hand to play on any of them.
import { field, panel, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted, MARKS, sum } from "../lib/words.js";
import { cardFace, pickable, prompt, seatPanel, shareBar, stepStrip, toggled } from "./pieces.js";

/** @typedef {Table<Api["CampaignSecretsState"], any>} Secrets */

const UNAIMED = { on: undefined, shares: undefined, secret: undefined, swap_for: undefined };
const STAGES = ["before-primaries", "after-primaries", "election-day"];

/** @param {Secrets} table */
export function campaignSecrets(table) {
  const { state } = table;
  return [
    poll(table),
    h(
      ".columns.sides",
      state.candidates.map((candidate) => side(table, candidate)),
    ),
    prompt(table, state.reveal ? defence(table, state.reveal) : play(table)),
    state.hand &&
      panel(
        table.live ? "Your hand" : "Hand",
        h(
          ".cards",
          state.hand.map((key, place) => inHand(table, key, place)),
        ),
      ),
  ];
}

/** @param {Secrets} table */
function poll({ state }) {
  const shares = state.candidates.map(({ seat, votes }) => ({ seat, amount: votes, label: `${MARKS[seat]} ${votes}` }));
  const last = state.election_day_within;
  const near =
    last &&
    !state.count &&
    (state.pile_size > last ? ` Election Day is among the last ${last}.` : " Any draw may be Election Day.");
  return h(
    "section.panel",
    h(
      ".bar",
      h("h2", "The poll"),
      stepStrip(["Before the Primaries", "After them", "Election Day"], STAGES.indexOf(state.stage)),
    ),
    shareBar(shares, 100),
    h("p.soft", `${state.undecided}% undecided. ${counted(state.pile_size, "card")} in the pile.`, near),
  );
}

/** @param {Secrets} table @param {Api["CampaignSecretsCandidate"]} candidate */
function side(table, candidate) {
  const { state, cards } = table;
  const { seat, votes, secrets } = candidate;
  const hand = state.hands?.[seat].map((key) => cards[key].name).join(", ");
  return seatPanel(
    table,
    candidate,
    state.count ? `${votes}% + ${state.count.benefits[seat]}` : `${votes}%`,
    h(
      "p.soft",
      hand
        ? `Holds ${hand}.`
        : `${counted(candidate.hand_size, "card")} in hand, ${counted(secrets.length, "secret")}.`,
    ),
    h(
      ".secrets",
      secrets.map((secret) => faceDown(table, secret)),
    ),
  );
}

/** The plays of the card that is picked, on the seat that is picked, and the one now in view.
 * @param {Secrets} table */
function aim({ state, choices, picked }) {
  const plays = choices.filter(({ move }) => move.card && move.card === state.hand?.[picked.place]);
  const on = picked.on ?? plays[0]?.move.on;
  const aimed = plays.filter(({ move }) => move.on === on);
  const fitting = (/** @type {Choice} */ { move }) =>
    ["secret", "swap_for"].every((name) => move[name] === (picked[name] ?? move[name]));
  return { aimed, choice: aimed.find(fitting) };
}

/** @param {Secrets} table @param {Api["CampaignSecretsTableSecret"]} secret */
function faceDown(table, { number, card, placed_by }) {
  const known = card && table.cards[card];
  const threatened = table.state.reveal?.secret === number;
  const { aimed, choice } = aim(table);
  const role = ["secret", "swap_for"].find((name) => aimed.some(({ move }) => move[name] === number));
  return pickable(
    `secret${known ? ".known" : ""}${threatened ? ".threatened" : ""}`,
    role ? { chosen: choice?.move[role] === number, choose: () => table.pick({ [role]: number }) } : {},
    h("b", `Secret ${number}`),
    known
      ? [h("span", known.name), h("b", `−${known.cost} / +${known.benefit}`)]
      : h("span", "from ", h("bdi", table.names[placed_by])),
    threatened && h("b", "Under threat"),
  );
}

/** @param {Secrets} table @param {string} key @param {number} place */
function inHand(table, key, place) {
  const { picked, pick, choices, state } = table;
  const card = table.cards[key];
  const corner = card.type === "secret" ? `−${card.cost} / +${card.benefit}` : (card.points ?? card.strength);
  if (state.reveal) {
    const defences = picked.defences ?? [];
    const choose = table.decision && card.type === "defence" && (() => pick({ defences: toggled(defences, place) }));
    return cardFace(card, { corner, chosen: defences.includes(place), choose });
  }
  const choose = choices.some(({ move }) => move.card === key) && (() => pick({ ...UNAIMED, place }));
  return cardFace(card, { corner, chosen: picked.place === place, choose });
}

/** @param {Secrets} table @param {Api["CampaignSecretsOpenReveal"]} reveal */
function defence(table, reveal) {
  /** @type {string[]} */
  const cards = (table.picked.defences ?? []).map((/** @type {number} */ place) => table.state.hand?.[place]);
  const total = reveal.defence + sum(cards.map((key) => table.cards[key].strength));
  const held = table.choices.length > 1;
  return [
    h(
      "p",
      h("b", `Defence ${total} of ${reveal.strength}. `),
      held ? "Pick any defences from your hand." : "You hold no defence. Every seat is asked, so that nobody can tell.",
    ),
    h(
      ".row",
      table.move(
        cards.length ? `Defend with ${counted(cards.length, "card")}` : "Let it through",
        { type: "defend", cards },
        { class: "primary" },
      ),
    ),
  ];
}

/** @param {Secrets} table */
function play(table) {
  const { aimed, choice } = aim(table);
  if (!choice) return h("p.soft", "Pick a card from your hand.");
  const { label, move } = choice;
  const sending = table.move(label, move, { class: "primary" });
  if (move.type === "discard") return h(".row", sending);
  const target = (/** @type {string} */ name, /** @type {number} */ seat) =>
    pickable(
      "chip",
      { chosen: seat === move.on, choose: () => table.pick({ ...UNAIMED, on: seat }) },
      seatTag(seat, name),
    );
  return [
    h(".row", { role: "group", "aria-label": "On whom" }, h("span.soft", "Play it on"), table.names.map(target)),
    table.cards[move.card].type === "take"
      ? take(table, move)
      : h(".row", sending, aimed.length > 1 && h("span.soft", "Or pick another secret on the table.")),
  ];
}

/** A take is divided as suggested, or in any other way. @param {Secrets} table @param {any} suggested */
function take(table, suggested) {
  const card = table.cards[suggested.card];
  /** @type {Record<number, string>} */
  const typed =
    table.picked.shares ??
    Object.fromEntries(suggested.shares.map((/** @type {any} */ share) => [share.seat, share.points]));
  const shares = Object.entries(typed)
    .map(([seat, points]) => ({ seat: Number(seat), points: Number(points) }))
    .filter((share) => share.points > 0);
  const total = sum(shares.map((share) => share.points));
  const from = (/** @type {Api["CampaignSecretsCandidate"]} */ { seat, votes }) =>
    seat !== suggested.on &&
    field(
      `From ${table.names[seat]}`,
      typed[seat] ?? 0,
      (points) => table.pick({ shares: { ...typed, [seat]: points } }),
      { type: "number", min: 0, max: Math.min(votes, card.limit ?? card.points) },
    );
  return h(
    ".row.ends",
    table.state.candidates.map(from),
    table.move(
      `Take ${total} of ${card.points} for ${table.names[suggested.on]}`,
      { ...suggested, shares },
      { class: "primary", disabled: total > card.points },
    ),
  );
}

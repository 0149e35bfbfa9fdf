// Election Night: the race to 270, the map and the dice, the face-up states, and a hand to pay for one with.
import { h } from "../../lib/dom.js";
import { counted, listed } from "../../lib/words.js";
import { card, cardName, SEAT_TINTS, tray, zone } from "../parts/card.js";
import { plate, plates, whom } from "../parts/plate.js";
import { sheet } from "../parts/sheet.js";
import { dice, discounts, face, inWords, pip, TYPES } from "./cards.js";
import { claim, lending, worth } from "./claim.js";
import { nomination, pledging, rolling } from "./decisions.js";
import { hand } from "./hand.js";
import { tileMap } from "./map.js";

/** @typedef {Table<Api["ElectionNightState"]>} Election */
/** What a decision makes of the table's parts. `centre` takes the map's place, and `stage` that of all below
 * the scores. `payer` is the seat whose prices the states show.
 * @typedef {{ask?: Ask, stage?: Child, centre?: Child, hand?: Child, payer?: number, seat?(seat: number): Picking,
 *   race?(key: string): CardState, card?(key: string): CardState, progress?(type: number): Child}} Handling */

const MAJORITY = 270;
/** @type {Record<string, (table: Election) => Handling>} */
const DECISIONS = { candidate: nomination, dice: rolling, claim, partner: lending, pledge: pledging };

/** @param {Election} table @param {Api["ElectionNightCampaign"]} campaign @param {Handling} handling */
function campaignPlate(table, { seat, votes, side_votes, partner, held, ticket }, handling) {
  const { verdict } = table.state;
  const office =
    verdict && ((verdict.president === seat && "President") || (verdict.vice_president === seat && "Vice President"));
  const team = partner !== null && h("span.below", `${side_votes} with `, h("bdi", whom(table, partner)));
  const below = [
    h("span.meter", { "aria-hidden": true, "--share": `${Math.min(100, (100 * side_votes) / MAJORITY)}%` }),
    team,
    office
      ? h("b.below", office)
      : seat === table.own
        ? h("span.below", ticket ? table.cards[ticket.candidate].name : "No candidate")
        : h(
            "span.pips",
            h("span.roomy", "Cards "),
            held.map((count, type) => pip(TYPES[type], count)),
          ),
  ];
  return plate(table, seat, { score: votes, below, ...handling.seat?.(seat) });
}

/** @param {Election} table @param {Api["ElectionNightRace"]} race @param {Handling} handling */
function faceUp(table, race, handling) {
  const payer = handling.payer ?? table.you;
  const needs = payer === null ? race.cost : race.needs[payer];
  const held = payer === table.you && table.state.hand ? worth(table, table.state.hand) : needs;
  const fresh = table.state.turn_number > 1 && table.news.some((effect) => effect.states?.includes(race.state));
  const whose = payer === null ? "It costs" : payer === table.own ? "It costs you" : `It costs ${table.names[payer]}`;
  return card(table.cards[race.state], {
    figure: `${race.votes} votes`,
    text: "",
    about: `${whose} ${listed(inWords(needs)) || "nothing"}.`,
    foot: needs.map((need, type) => need > 0 && pip(TYPES[type], need, held[type] < need ? "short" : "")),
    fresh,
    ...handling.race?.(race.state),
  });
}

/** Over the face-up states: whose prices they show, or who could win with one of them.
 * @param {Election} table @param {Handling} handling */
function rowTitle(table, { payer }) {
  const { state, names, cards, you } = table;
  if (payer !== undefined) return ["Prices for ", h("bdi", names[payer])];
  for (const { seat, side_votes, departed } of state.campaigns.toSorted(
    (one, other) => other.side_votes - one.side_votes,
  )) {
    const decisive = !departed && !state.verdict && state.row.find(({ votes }) => side_votes + votes >= MAJORITY);
    if (decisive)
      return h("b.decisive", `${cards[decisive.state].name} would win it for `, h("bdi", whom(table, seat)));
  }
  return you !== null && state.campaigns[you].ticket
    ? `First to ${MAJORITY} wins. Discounts are included`
    : `First to ${MAJORITY} votes wins`;
}

/** @param {Election} table @returns {Drawn} */
function draw(table) {
  const { state, decision } = table;
  const handling = decision ? DECISIONS[decision.kind](table) : {};
  const map = h(
    "button.map-button",
    { type: "button", onclick: () => table.open("map") },
    h("span.unseen", "Open the map"),
    tileMap(table, false),
  );
  const heading = [h("span", rowTitle(table, handling)), h("span", `${state.states_left} to come`)];
  const row =
    state.row.length > 0 &&
    zone(
      "races",
      heading,
      tray(
        "Face-up states",
        state.row.map((each) => faceUp(table, each, handling)),
      ),
    );
  return {
    board: [
      plates(state.campaigns.map((campaign) => campaignPlate(table, campaign, handling))),
      h(".stage", handling.stage || [h(".centre", handling.centre || map, dice(table)), row]),
    ],
    hand:
      state.phase === "candidate"
        ? handling.hand || (handling.stage && row)
        : state.hand && hand(table, state.hand, handling),
    ask: handling.ask,
    sheet:
      table.opened === "map" &&
      sheet({ title: "The map", key: "map", close: () => table.open("") }, tileMap(table, true)),
  };
}

/** @type {GameTable<Api["ElectionNightState"]>} */
export const electionNight = {
  draw,
  face,
  // A request to the partner comes in the middle of a turn, and the state stays picked.
  scope: ({ state }) => `${state.turn_number} ${state.turn}`,
  score: String,
  details({ state, cards }, seat) {
    const { ticket, states, held, votes } = state.campaigns[seat];
    const running = [ticket?.candidate, ticket?.running_mate].flatMap((key) => (key ? card(cards[key]) : []));
    return [
      tray("Ticket", running, { empty: "No candidate yet." }),
      ticket && h("p.row", "Change to prices:", discounts(ticket.modifiers)),
      h(
        "p.row",
        "Cards held:",
        held.map((count, type) => pip(TYPES[type], count)),
      ),
      h(
        "p.row",
        `${counted(votes, "vote")} from ${counted(states.length, "state")}`,
        states.map((key) => cardName(cards[key])),
      ),
    ];
  },
  changes: ({ type, seat, votes }) => (type === "state.claimed" || type === "state.called" ? [[seat, votes]] : []),
  lands({ cards, names }, { type, state, votes, seat, candidate }) {
    if (type === "candidate.nominated") return card(cards[candidate], { text: `Runs for ${names[seat]}.` });
    const won = type === "state.claimed" || type === "state.called";
    return won && card(cards[state], { figure: `+${votes}`, tint: SEAT_TINTS[seat], text: `Won by ${names[seat]}.` });
  },
  minor: /^(Turn \d+:|@ draws|That is|@ rerolls|The [a-z ]+ discards are)/,
  major: /^(Nobody has 270|@ is elected|The networks tire|Nobody can reach)/,
  ending({ verdict, campaigns }, reason, names) {
    const [president, vice] = [verdict?.president ?? 0, verdict?.vice_president ?? 0];
    return {
      majority: `${names[president]} is President, with ${campaigns[president].side_votes} votes. It takes ${MAJORITY}.`,
      pledge: `Nobody reached ${MAJORITY}, so ${names[vice]} pledged ${campaigns[vice].votes} votes to ${names[president]}. That makes ${names[vice]} Vice President, who ranks second whatever the votes.`,
      "most-votes": `The states ran out, and ${names[president]} had the most votes.`,
      draw: `The states ran out, and nobody could reach ${MAJORITY}.`,
    }[reason];
  },
  guide: {
    goal: "Win states until you have 270 electoral votes.",
    steps: [
      ["lectern", "Choose a candidate.", "Each makes some types of influence cheaper for you, and one dearer."],
      [
        "die",
        "The dice deal your cards.",
        "Two dice name the types that you draw: political, financial, social media or religious. The third may let you steal, roll again or choose.",
      ],
      [
        "star",
        "Claim one state a turn,",
        "by paying each type that it shows. You get no change. At first you will afford nothing, so save up.",
      ],
      [
        "person",
        "With more players:",
        "four play as two teams, and may lend cards. With three, the last can pledge its votes to make a President.",
      ],
    ],
  },
};

// Campaign Secrets: the poll, each candidate with their secrets, and a hand to play on any of them.
import { h } from "../../lib/dom.js";
import { counted, sum } from "../../lib/words.js";
import { card, tray } from "../parts/card.js";
import { plate, stepStrip } from "../parts/plate.js";
import { stacks } from "../picks.js";
import { face, faceDown, secret } from "./cards.js";
import { defence } from "./defence.js";
import { turn } from "./turn.js";

/** @typedef {Table<Api["CampaignSecretsState"]>} Secrets */
/** What a decision makes of the table's parts.
 * @typedef {{ask?: Ask, card?(key: string): CardState, seat?(seat: number): Picking,
 *   secret?(number: number): CardState, share?(seat: number): Child}} Handling */

const STAGES = ["before-primaries", "after-primaries", "election-day"];

/** How many secrets lie side by side in a small rostrum. @param {number} count */
const abreast = (count) => (count > 8 ? 6 : 4);

/** @param {Secrets} table */
function poll({ state }) {
  const { pile_size, election_day_within: within } = state;
  const safe = within && pile_size - within;
  const ahead = !within
    ? "One is the Primaries."
    : Number(safe) > 0
      ? `Election Day is in the last ${within}.`
      : h("b", "Any draw may end the match.");
  return h(
    ".poll",
    stepStrip(["Before the Primaries", "After them", "Election Day"], STAGES.indexOf(state.stage)),
    h(
      ".shares",
      { "aria-hidden": true },
      state.candidates.map(({ seat, votes }) => h(`span.seat-${seat}`, { "--share": `${votes}%` })),
    ),
    h("p", `${state.undecided}% undecided. ${counted(pile_size, "card")} left. `, ahead),
  );
}

/** What secrets will add on Election Day, as far as the viewer knows.
 * @param {Secrets} table @param {Api["CampaignSecretsTableSecret"][]} secrets */
function prospects({ cards }, secrets) {
  const known = secrets.flatMap(({ card }) => (card ? cards[card].benefit : []));
  const unknown = secrets.length - known.length;
  return [known.length > 0 && `+${sum(known)} if kept hidden`, unknown > 0 && `${unknown} unknown`]
    .filter(Boolean)
    .join(", ");
}

/** What a take would bring the viewer now, which can be less than its number. @param {Secrets} table @param {Card} of */
function yieldOf({ state, you }, { points, limit }) {
  const rivals = state.candidates.filter(({ seat }) => seat !== you);
  return Math.min(points, sum(rivals.map(({ votes }) => Math.min(votes, limit ?? points))));
}

/** @param {Secrets} table @param {Api["CampaignSecretsCandidate"]} candidate @param {Handling} handling */
function rostrum(table, { seat, votes, secrets }, handling) {
  const { count, candidates } = table.state;
  const lying = secrets.map((each) => secret(table, each, handling.secret?.(each.number)));
  // Two seats have the height for more rows, which keeps the cards wide enough to show their names.
  const across =
    candidates.length === 2
      ? { narrow: 3, wide: lying.length > 9 ? 5 : 3 }
      : { narrow: abreast(lying.length), wide: 5 };
  const below =
    secrets.length > 0 &&
    h("span.below", count ? `${votes} in the poll, ${count.benefits[seat]} from secrets` : prospects(table, secrets));
  const picking = handling.seat?.(seat);
  const onclick = (/** @type {any} */ event) => {
    if (picking?.choose && !event.target.closest("button")) picking.choose();
  };
  return h(
    ".rostrum",
    { onclick },
    plate(table, seat, { score: count?.scores[seat] ?? votes, below, ...picking }),
    handling.share?.(seat) || tray(`Secrets before ${table.names[seat]}`, lying, { ...across, empty: "No secrets" }),
  );
}

/** On a narrow table the rostrums lie in pairs, and a pair with more secrets gets more room.
 * @param {Api["CampaignSecretsState"]} state */
function rowHeights({ candidates }) {
  const lines = candidates.map(({ secrets }) => Math.max(1, Math.ceil(secrets.length / abreast(secrets.length))));
  const pairs = lines.flatMap((count, seat) => (seat % 2 ? [] : Math.max(count, lines[seat + 1] ?? 0)));
  return pairs.map((count) => `minmax(0, ${count + 1.3}fr)`).join(" ");
}

/** @param {Secrets} table */
function draw(table) {
  const { state, decision, news, cards } = table;
  /** @type {Handling} */
  const handling = !decision ? {} : state.reveal ? defence(table, state.reveal) : turn(table);
  const drawn = news.flatMap((effect) => (effect.type === "cards.seen" && effect.cards.length < 5 ? effect.cards : []));
  const held = stacks(state.hand ?? []).map(([key, count]) => {
    const fresh = drawn.includes(key);
    const taken = cards[key].type === "take" && { figure: String(yieldOf(table, cards[key])) };
    return card(cards[key], { count, fresh, ...taken, note: fresh && "New", ...handling.card?.(key) });
  });
  const seats = state.candidates.length;
  return {
    board: [
      !state.count && poll(table),
      h(
        ".rostrums",
        { "--wide": seats === 4 ? 2 : Math.min(3, seats), "--rows": rowHeights(state) },
        state.candidates.map((each) => rostrum(table, each, handling)),
      ),
    ],
    hand: state.hand && tray("Hand", held, { empty: "No cards in hand" }),
    ask: handling.ask,
  };
}

/** @type {GameTable<Api["CampaignSecretsState"]>} */
export const campaignSecrets = {
  draw,
  face,
  scope: ({ state }) => `${state.turn_number} ${Boolean(state.reveal)}`,
  score: String,
  details(table, seat) {
    const { votes, hand_size, secrets } = table.state.candidates[seat];
    const summary = `${counted(votes, "point")} in the poll, ${counted(hand_size, "card")} in hand, and ${counted(secrets.length, "secret")}.`;
    return [
      h("p", summary),
      tray(
        "Secrets",
        secrets.map((each) => secret(table, each)),
      ),
    ];
  },
  changes({ type, seat, source, points }) {
    if (type === "votes.taken")
      return [
        [seat, points],
        [source, -points],
      ];
    if (type === "votes.returned") return [[seat, -points]];
    return type === "votes.gained" || type === "secret.counted" ? [[seat, points]] : [];
  },
  lands({ cards }, effect) {
    if (effect.type === "secret.placed") return card(faceDown(effect.secret), { class: "back" });
    if (effect.type === "reveal.answered") return effect.cards.length > 0 && card(cards[effect.cards[0]]);
    return ["card.played", "card.discarded", "secret.revealed"].includes(effect.type) && card(cards[effect.card]);
  },
  minor: /^(Turn \d+ goes|@ draws|It is #|They are|@ offers no defence|The pile loses|Each candidate starts)/,
  major: /^(The Primaries are|It is #!|Secret \d+ is out|Only one candidate)/,
  ending: (_, reason) =>
    ({
      "election-day": "Election Day came. Each score is the poll, plus the secrets that stayed hidden.",
      "tie-break": "Election Day ended level, so a draw of cards broke the tie.",
    })[reason],
  guide: {
    goal: "Have the most points on Election Day.",
    steps: [
      [
        "megaphone",
        "Play one card a turn.",
        "Press it, then the player that it is for. Win over undecided voters, or take points from a rival.",
      ],
      [
        "envelope",
        "Secrets lie face down.",
        "One marked −2/+5 costs its holder 2 if it is revealed, and scores 5 if it stays hidden. Keep the good ones, and plant the bad ones.",
      ],
      ["camera", "A reveal turns one up,", "unless the other players answer with enough defence."],
      [
        "ballot",
        "The end comes suddenly.",
        "When the Primaries are drawn, the played cards are shuffled back, and Election Day is hidden in the lower half of the pile. Expect to go through the pile once or twice.",
      ],
    ],
  },
};

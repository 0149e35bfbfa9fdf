// How the cards of Campaign Secrets look, in a hand and face down on the table.
import { counted, listed } from "../../lib/words.js";
import { card, reading } from "../parts/card.js";
import { whom } from "../parts/plate.js";

/** The cards' own texts speak of a target. These say what a card does as it is usually played.
 * @type {Record<string, (card: any) => Face>} */
const FACES = {
  secret: ({ cost, benefit }) => ({
    art: "envelope",
    tint: "purple",
    kind: "Secret",
    figure: `−${cost}/+${benefit}`,
    text: `Lies face down. Its holder loses ${cost} if it is revealed, and scores ${benefit} at the end if it is not.`,
  }),
  gain: ({ points }) => ({
    art: "megaphone",
    tint: "green",
    kind: "Gain",
    figure: `+${points}`,
    text: `Win ${counted(points, "point")} from the undecided voters.`,
  }),
  loss: ({ points }) => ({
    art: "slump",
    tint: "red",
    kind: "Loss",
    figure: `−${points}`,
    text: `A player loses ${counted(points, "point")}.`,
  }),
  take: ({ points, limit }) => ({
    art: "magnet",
    tint: "amber",
    kind: "Take",
    figure: String(points),
    text: `Take up to ${points} points from rivals${limit ? `, at most ${limit} from each` : ""}.`,
  }),
  reveal: ({ strength }) => ({
    art: "camera",
    tint: "pink",
    kind: "Reveal",
    figure: String(strength),
    text: `Turn up a secret, unless defences add up to ${strength}. Its holder pays its cost.`,
  }),
  defence: ({ strength }) => ({
    art: "shield",
    tint: "blue",
    kind: "Defence",
    figure: String(strength),
    text: `Play this against a reveal, to add ${strength} to the defence.`,
  }),
  look: () => ({ art: "eye", tint: "teal", kind: "Look", text: "Look at one of a rival's secrets." }),
  shift: () => ({ art: "arrow", tint: "teal", kind: "Shift", text: "Move a secret from one player to another." }),
  swap: () => ({ art: "swap", tint: "teal", kind: "Swap", text: "Swap two players' secrets, one each way." }),
  milestone: ({ text }) => ({ art: "ballot", tint: "grey", kind: "Milestone", text }),
};
/** @type {Record<string, string>} */
const TIMINGS = {
  "before-primaries": "Before the Primaries only. ",
  "after-primaries": "After the Primaries only. ",
  trailing: "Only while you are behind. ",
};

/** @param {any} of @returns {Face} */
export function face(of) {
  const found = FACES[of.type](of);
  return { ...found, text: `${TIMINGS[of.timing] ?? ""}${found.text}` };
}

/** What a card does, for the prompt. @param {Card} of */
export const inBrief = (of) => reading({ ...of, text: String(of.face.text) });

/** @param {number} number @returns {Card} */
export const faceDown = (number) => ({
  key: `secret-${number}`,
  type: "secret",
  name: `Secret ${number}`,
  text: "Face down. If it is revealed, its holder pays its cost. If it lasts until Election Day, its holder scores its benefit.",
  face: { art: "envelope", tint: "purple", kind: "", figure: `#${number}` },
});

/** A secret on the table, face up to those who know it. @param {Table<Api["CampaignSecretsState"]>} table
 * @param {Api["CampaignSecretsTableSecret"]} lying @param {CardState} [how] */
export function secret(table, { number, card: key, placed_by, known_by }, how = {}) {
  const threatened = table.state.reveal?.secret === number;
  const fresh = table.news.some(
    (effect) => ["secret.placed", "secret.moved", "secret.seen"].includes(effect.type) && effect.secret === number,
  );
  const about = `Secret ${number}, placed by ${whom(table, placed_by)}. It lies face down, and is known only to ${listed(known_by.map((seat) => whom(table, seat)))}.`;
  const classes = ["secret", !key && "back", threatened && "threatened"];
  const shown = key ? { ...table.cards[key], key: `secret-${number}` } : faceDown(number);
  return card(shown, {
    kind: key ? `#${number}` : "",
    class: classes,
    about,
    fresh,
    note: threatened && "At risk",
    ...how,
  });
}

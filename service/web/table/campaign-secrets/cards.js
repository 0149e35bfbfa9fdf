// How the cards of Campaign Secrets look, in a hand and face down on the table.
import { listed } from "../../lib/words.js";
import { card } from "../parts/card.js";
import { whom } from "../parts/plate.js";

/** @type {Record<string, (card: any) => Face>} */
const FACES = {
  secret: ({ cost, benefit }) => ({
    art: "envelope",
    tint: "purple",
    kind: "Secret",
    figure: `−${cost}/+${benefit}`,
    text: `Its holder loses ${cost} if it is revealed, and scores ${benefit} if it is not.`,
  }),
  gain: ({ points }) => ({ art: "megaphone", tint: "green", kind: "Gain", figure: `+${points}` }),
  loss: ({ points }) => ({ art: "slump", tint: "red", kind: "Loss", figure: `−${points}` }),
  take: ({ points }) => ({ art: "magnet", tint: "amber", kind: "Take", figure: String(points) }),
  reveal: ({ strength }) => ({ art: "camera", tint: "pink", kind: "Reveal", figure: String(strength) }),
  defence: ({ strength }) => ({ art: "shield", tint: "blue", kind: "Defence", figure: String(strength) }),
  look: () => ({ art: "eye", tint: "teal", kind: "Look" }),
  shift: () => ({ art: "arrow", tint: "teal", kind: "Shift" }),
  swap: () => ({ art: "swap", tint: "teal", kind: "Swap" }),
  milestone: () => ({ art: "ballot", tint: "grey", kind: "Milestone" }),
};

/** @param {any} of */
export const face = (of) => FACES[of.type](of);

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
  const about = `Secret ${number}, placed by ${whom(table, placed_by)}. Known to ${listed(known_by.map((seat) => whom(table, seat)))}.`;
  const classes = ["secret", !key && "back", threatened && "threatened"].filter(Boolean).join(" ");
  const shown = key ? { ...table.cards[key], key: `secret-${number}` } : faceDown(number);
  return card(shown, {
    kind: key ? `No. ${number}` : "",
    class: classes,
    about,
    fresh,
    note: threatened && "At risk",
    ...how,
  });
}

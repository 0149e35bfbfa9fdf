// Answering a reveal.
import { h } from "../../lib/dom.js";
import { counted, sum } from "../../lib/words.js";
import { cardName } from "../parts/card.js";
import { whom } from "../parts/plate.js";
import { pickingCopies } from "../picks.js";

/** @param {import("./index.js").Secrets} table @param {Api["CampaignSecretsOpenReveal"]} reveal
 * @returns {import("./index.js").Handling} */
export function defence(table, reveal) {
  const { state, cards, picks, names } = table;
  const held = (state.hand ?? []).filter((key) => cards[key].type === "defence");
  const picked = picks.many("defences", held, (key) => cards[key].name);
  const needed = reveal.strength - reveal.defence;
  const strengths = picked.map((key) => cards[key].strength);
  const total = sum(strengths);
  const holder = state.candidates.find(({ secrets }) => secrets.some(({ number }) => number === reveal.secret));
  const known = holder?.secrets.find(({ number }) => number === reveal.secret)?.card;
  const owner = holder?.seat === table.own ? "your" : `${whom(table, Number(holder?.seat))}'s`;
  const stake = known && [" It is ", cardName(cards[known]), `, which would cost ${cards[known].cost}.`];
  const advice = held.length
    ? `To stop it, press defences that add up to ${needed}.`
    : "You hold no defence. Everyone is asked, so your rivals cannot tell that.";
  const futile =
    total > 0 &&
    total < needed &&
    reveal.waiting.length === 1 &&
    `Strength ${total} will not stop it, and nobody else can add to it. The cards are spent all the same.`;
  const spare =
    total - Math.min(...strengths) >= needed && `Strength ${needed} is enough, so one of these cards would be wasted.`;
  const label = picked.length
    ? `Defend with ${counted(picked.length, "card")} (${total} of ${needed})`
    : "Let it through";
  return {
    ask: {
      title: holder?.seat === table.own ? "Defend your secret?" : "Defend the secret?",
      hint: [h("bdi", names[state.turn]), ` is revealing ${owner} secret ${reveal.secret}. `, advice, stake],
      actions: table.move(label, { type: "defend", cards: picked }, { primary: true, warn: futile || spare }),
    },
    card(key) {
      if (!held.includes(key)) return { why: "Only a defence can answer a reveal." };
      return pickingCopies(key, held, picked, (defences) => picks.set({ defences }));
    },
  };
}

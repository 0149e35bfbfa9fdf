// npx openapi-typescript http://127.0.0.1:8000/openapi.yaml -o hustings.d.ts
import type { components } from "./hustings.js";

type Schemas = components["schemas"];

/** The cheapest hire in Cubicles, and otherwise the first choice of any game. */
export function answer(view: Schemas["View"]): Schemas["MoveRequest"] | undefined {
  if (view.game === "cubicles" && view.state && view.decision?.kind === "hiring") {
    const [cheapest] = [...view.state.pool].sort((one, other) => one.price - other.price);
    if (cheapest && cheapest.price < view.state.offices[view.state.turn].budget) {
      return { decision: view.decision.id, move: { type: "bid", card: cheapest.card, amount: cheapest.price } };
    }
  }
  const move = view.decision?.choices[0].move as Schemas["MoveRequest"]["move"] | undefined;
  return move && { decision: view.decision?.id, move };
}

export function votesClaimed(effect: Schemas["ElectionNightEffect"]): number {
  return effect.type === "state.claimed" ? effect.votes : 0;
}

export const newMatch: Schemas["NewMatch"] = {
  game: "election-night",
  seats: [{ kind: "me" }, { kind: "bot", level: "random" }],
  options: { running_mates: true },
};

// @ts-expect-error: a bid needs an amount
export const wrong: Schemas["CubiclesMoveRequest"] = { type: "bid", card: "cold-caller" };

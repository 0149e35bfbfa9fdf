// How far the player has got in each of their latest matches: the last event seen, and the last message read.
import { recall, remember } from "../lib/store.js";

const KEPT = 200;

/** @param {string} match @returns {{seen?: number, read?: number}} */
export const visitTo = (match) => recall("visits")?.[match] ?? {};

/** @param {string} match @param {ReturnType<typeof visitTo>} change */
export function noteVisit(match, change) {
  const others = Object.entries(recall("visits") ?? {}).filter(([id]) => id !== match);
  remember("visits", Object.fromEntries([...others, [match, { ...visitTo(match), ...change }]].slice(-KEPT)));
}

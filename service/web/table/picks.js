// A half-built move. A pick is stored as a card's key or a seat's number, never as a position on the table.
import { listed } from "../lib/words.js";

export class Picks {
  /** @type {Record<string, any>} */
  now = {};
  /** The names of picks that the table has taken away. No move goes out until the player has seen them.
   * @type {string[]} */
  dropped = [];
  /** While the player's own move is on its way, what it uses up is not reported as dropped. */
  sending = false;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
  }

  /** @param {object} change */
  set(change) {
    Object.assign(this.now, change);
    this.dropped = [];
    this.onchange();
  }

  clear() {
    [this.now, this.dropped] = [{}, []];
  }

  /** Returns those of a list of picks that are still available, counting copies, and drops the rest.
   * @template T @param {string} name @param {T[]} available @param {(item: T) => string} nameOf @returns {T[]} */
  many(name, available, nameOf) {
    /** @type {T[]} */
    const picked = this.now[name] ?? [];
    const lost = without(picked, available);
    const kept = without(picked.toReversed(), lost).reverse();
    if (lost.length && !this.sending) {
      this.now[name] = kept;
      this.dropped.push(...lost.map(nameOf));
    }
    return kept;
  }

  /** Returns a single pick if it is still available, and otherwise drops it.
   * @template T @param {string} name @param {T[]} available @param {(item: T) => string} nameOf
   * @returns {T | undefined} */
  one(name, available, nameOf) {
    const picked = this.now[name];
    if (picked === undefined || available.includes(picked)) return picked;
    if (!this.sending) {
      this.now[name] = undefined;
      this.dropped.push(nameOf(picked));
    }
  }

  /** What was dropped, in words, or "". */
  get notice() {
    const verb = this.dropped.length > 1 ? "are" : "is";
    return this.dropped.length ? `The table has changed: ${listed(this.dropped)} ${verb} no longer in your move.` : "";
  }
}

/** `items`, less one copy for each of `removed`. @template T @param {T[]} items @param {T[]} removed */
export function without(items, removed) {
  const left = [...removed];
  return items.filter((item) => !(left.includes(item) && left.splice(left.indexOf(item), 1)));
}

/** @template T @param {T[]} items @param {T} item */
export const copiesOf = (items, item) => items.filter((each) => each === item).length;

/** Picks one more copy of `item`, or none if all that there are have been picked.
 * @template T @param {T[]} picked @param {T} item */
export function cycled(picked, item, copies = 1) {
  return copiesOf(picked, item) < copies ? [...picked, item] : picked.filter((each) => each !== item);
}

/** The state of a card that stands for all of its copies. Each press picks one more, and at last none.
 * @param {string} key @param {string[]} available @param {string[]} picked @param {(picked: string[]) => void} change
 * @returns {CardState} */
export function pickingCopies(key, available, picked, change) {
  const [copies, chosen] = [copiesOf(available, key), copiesOf(picked, key)];
  const choose = () => change(cycled(picked, key, copies));
  return { choose, chosen: chosen > 0, ...(copies > 1 && chosen > 0 && { note: `${chosen} of ${copies}` }) };
}

/** Each distinct item, with how many copies there are. @template T @param {T[]} items @returns {[T, number][]} */
export const stacks = (items) => [...new Set(items)].map((item) => [item, copiesOf(items, item)]);

// What players and arbiters write in a dispute: the form, and the words once they are sent.
import { account } from "../lib/api.js";
import { field, timeAgo } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { playerLink } from "../lib/players.js";
import { recall, remember } from "../lib/store.js";

/** An unsent draft, kept in localStorage for the account that wrote it.
 * @template {object} T @param {string} name @param {T} blank */
export function draftOf(name, blank) {
  const key = `draft:${account()?.id}:${name}`;
  /** @returns {T} */
  const read = () => ({ ...blank, ...recall(key) });
  return {
    read,
    change: (/** @type {Partial<T>} */ changes) => remember(key, { ...read(), ...changes }),
    forget: () => remember(key, null),
  };
}

/** @param {string} label @param {{read(): {reason: string}, change(changes: {reason: string}): void}} draft */
export const reasonField = (label, draft) =>
  field(label, draft.read().reason, (reason) => draft.change({ reason }), {
    tag: "textarea",
    rows: 4,
    maxlength: 2000,
    required: true,
  });

/** @param {{reason: string | null, erased: boolean}} said */
export function quoted({ reason, erased }) {
  if (reason !== null) return h("blockquote", { dir: "auto" }, reason);
  const why = erased
    ? "These words have been erased."
    : "These words are shown once the match is over, as they could give a card away.";
  return h("p.soft", h("i", why));
}

/** @param {{player: Api["Player"], seat: number, reason: string | null, erased: boolean}} said
 * @param {string} verb @param {string} time @param {...Child} more */
export const statement = (said, verb, time, ...more) =>
  h(
    `li.statement.seat-${said.seat}`,
    h("p.names", playerLink(said.player), h("span.soft", ` ${verb} `, timeAgo(time))),
    quoted(said),
    more,
  );

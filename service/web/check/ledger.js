// Checks a match's entry in the ledger: that it agrees with the log, and is under a checkpoint that the server
// has signed. docs/ledger.md has the formats.
import { hex } from "../lib/api.js";
import { blocked, failed, NO_HASHES, NO_SIGNATURES, passed, UNKNOWN_KEY } from "./findings.js";
import { isOver, resultOf, seatsOf } from "./log.js";
import { bytesOf, canCheckSignatures, decoded, fromHex, isHash, same, sha256, verifies } from "./signatures.js";

const NOT_ENTERED = "the server's ledger does not have the end of this match yet";
// An origin, a size and a root; a blank line; and lines with a name, and a key's id with its signature.
const CHECKPOINT = /^(([^\s+]+)\n(0|[1-9]\d{0,14})\n([A-Za-z0-9+/]{43}=)\n)\n((?:— [^\s+]+ [A-Za-z0-9+/]+=*\n)+)$/;
const KEY_ID_BYTES = 4;

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);
/** @param {...Iterable<number>} parts */
const hashOf = (...parts) => sha256(Uint8Array.from(parts.flatMap((part) => [...part])));

/** Returns the root that a leaf's proof of inclusion leads to, or null if it has the wrong length (RFC 9162).
 * @param {Uint8Array} leaf @param {number} index @param {number} size @param {Uint8Array[]} hashes
 * @returns {Promise<Uint8Array | null>} */
async function rootOf(leaf, index, size, hashes) {
  if (size === 1) return hashes.length ? null : hashOf([0], leaf);
  let half = 1;
  while (2 * half < size) half *= 2;
  const [sibling, below] = [hashes.at(-1), hashes.slice(0, -1)];
  if (!sibling) return null;
  const own = await (index < half ? rootOf(leaf, index, half, below) : rootOf(leaf, index - half, size - half, below));
  return own && (index < half ? hashOf([1], own, sibling) : hashOf([1], sibling, own));
}

/** Returns whether a checkpoint's signature is valid, or null if it has none by these keys.
 * @param {string} text @param {string} origin @param {string} lines @param {any[]} keys */
async function isSigned(text, origin, lines, keys) {
  for (const [, name, encoded] of lines.matchAll(/— (\S+) (\S+)\n/g)) {
    const signature = decoded(encoded);
    for (const { x } of name === origin ? keys : []) {
      const keyId = (await hashOf(utf8(`${origin}\n`), [1], decoded(x))).slice(0, KEY_ID_BYTES);
      if (hex(keyId) !== hex(signature.slice(0, KEY_ID_BYTES))) continue;
      return verifies(x, signature.slice(KEY_ID_BYTES), utf8(text));
    }
  }
  return null;
}

/** Returns what a public entry gets wrong about a log, in words, or undefined.
 * Its teams and its seats' statuses are left to `hustings verify`, as they take the rules.
 * @param {any} entry @param {Log} log cut at the entry's event */
function wrongIn(entry, log) {
  const { events } = log;
  const [terms, last, result] = [events[0].data, events.at(-1), resultOf(events)];
  const restored = events.some(({ type }) => type === "match.restored");
  const moved = events.some(({ type, actor }) => type === "move.made" && actor.by === "player");
  const players = seatsOf(log).map(({ player }) => player?.id);
  /** @type {[string, object][]} */
  const facts = [
    ["event", { match: last.match, seq: last.seq, at: last.at }],
    ["game", { game: terms.game, rules_version: terms.rules_version, options: terms.options }],
    ["result", { result, status: result ? "finished" : "cancelled" }],
    ["ending", { finished_seq: events.find(({ data }) => data.result)?.seq }],
    ["tournament", { tournament: terms.tournament }],
    ["effect on ratings", { rated: Boolean(terms.rated), practice: terms.practice || restored, person_moved: moved }],
  ];
  const differs = (/** @type {object} */ fields) =>
    Object.entries(fields).some(([name, value]) => !same(entry[name], value));
  const entered = entry.seats?.map((/** @type {any} */ seat) => seat.player);
  const idsOf = (/** @type {unknown[] | undefined} */ ids) => ids?.map((id) => id ?? null);
  if (result && !same(idsOf(entered), idsOf(players))) return "list of players";
  return facts.find(([, fields]) => differs(fields))?.[0];
}

/** @param {Evidence} evidence @returns {Promise<Finding>} */
export async function inLedger({ id, log, keys, proof }) {
  if (proof === null) return blocked(NOT_ENTERED, "That the match is in the server's ledger.");
  const { entry, checkpoint, hashes } = JSON.parse(proof);
  const [, text, origin, size, root, signatures] = CHECKPOINT.exec(checkpoint) ?? [];
  if (!text) return failed("The ledger's checkpoint is malformed, or has no signature.");

  // The proof was fetched before the log, so an honest one cannot be of a later event.
  const events = log.events.slice(0, log.events.findIndex(({ hash }) => hash === entry.hash) + 1);
  if (!isOver(events)) return failed("The ledger's entry is not of this log's end.");
  const isPublic = events[0].data.visibility === "public";
  if (isPublic === "match_hash" in entry)
    return failed("The ledger and the log differ on whether the match is public.");
  const wrong = isPublic && wrongIn(entry, { ...log, events });
  if (wrong) return failed(`The ledger has another ${wrong} for this match than the log.`);

  if (!crypto.subtle) return blocked(NO_HASHES, "That the match is in the server's ledger.");
  if (!isPublic && entry.match_hash !== hex(await hashOf(utf8(id)))) {
    return failed("The ledger's entry is of another match.");
  }
  const fits = Number.isInteger(entry.index) && entry.index >= 0 && entry.index < Number(size) && hashes.every(isHash);
  const reached = fits && (await rootOf(bytesOf(entry), entry.index, Number(size), hashes.map(fromHex)));
  if (!reached || hex(reached) !== hex(decoded(root))) {
    return failed("The match's entry is not in the ledger that the server has signed.");
  }

  if (!(await canCheckSignatures())) return blocked(NO_SIGNATURES, "The signature on the ledger.");
  const signed = await isSigned(text, origin, signatures, keys);
  if (signed === null) return blocked(UNKNOWN_KEY, "Who signed the ledger.");
  if (!signed) return failed("The signature on the ledger is not valid.");
  if (events.length < log.events.length) {
    return blocked(NOT_ENTERED, `That the ledger has what came after event ${events.length}.`);
  }
  const number = entry.index.toLocaleString("en-US");
  return passed(`It is entry ${number} in the server's signed ledger, so it cannot be dropped without a trace.`);
}

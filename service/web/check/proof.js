// Checks a match that is over, and says exactly what was checked. It does not replay the rules.
import { hex } from "../lib/api.js";
import { counted } from "../lib/words.js";
import { blocked, failed, misreported, NO_HASHES, NO_SIGNATURES, passed, UNKNOWN_KEY, unchecked } from "./findings.js";
import { inLedger } from "./ledger.js";
import { isOver, isWellFormed, resultOf, seatsOf } from "./log.js";
import {
  bytesOf,
  canCheckSignatures,
  fromHex,
  hasSignature,
  isHash,
  isSignedBy,
  keyOf,
  same,
  sha256,
} from "./signatures.js";

/** @param {Evidence} evidence */
function whole({ id, view, log: { header, events, head } }) {
  if ([header, head, ...events].some(({ match }) => match !== id)) return failed("The log is of another match.");
  if (!(events.length >= view.seq)) {
    return failed(`The log stops at event ${events.length}, but the match has reached event ${view.seq}.`);
  }
  if (!isOver(events)) return failed(`The log stops at event ${events.length}, before the match is over.`);
  return passed("The log is of this match, and runs to its end.");
}

/** @param {Evidence} evidence */
async function chain({ log: { events } }) {
  let previous = "0".repeat(64);
  for (const [index, { hash, ...event }] of events.entries()) {
    const linked = event.seq === index + 1 && event.prev === previous;
    if (!linked || (crypto.subtle && hex(await sha256(bytesOf(event))) !== hash)) {
      return failed(`The chain of hashes breaks at event ${index + 1}.`);
    }
    previous = hash;
  }
  if (!crypto.subtle) return blocked(NO_HASHES, "The hashes of the events.");
  return passed(`The hashes of its ${counted(events.length, "event")} form one unbroken chain.`);
}

/** Returns what keeps a signature from being trusted, or null.
 * @param {string} what @param {any} receipt @param {any[]} keys @returns {Promise<Finding | null>} */
async function signatureDoubt(what, receipt, keys) {
  const bad = failed(`The signature on ${what} is not valid.`);
  if (!hasSignature(receipt)) return bad;
  if (!(await canCheckSignatures())) {
    return blocked(crypto.subtle ? NO_SIGNATURES : NO_HASHES, `The signature on ${what}.`);
  }
  const key = await keyOf(receipt.key_id, keys);
  if (!key) return blocked(UNKNOWN_KEY, `Who signed ${what}. That takes the server's keys from back then.`);
  return (await isSignedBy(receipt, key)) ? null : bad;
}

/** @param {Evidence} evidence */
async function signedHead({ keys, log: { header, events, head } }) {
  const last = events.at(-1);
  if (head.kind !== "head" || !["seq", "hash", "at"].every((name) => same(head[name], last[name]))) {
    return failed("The server's signature is not for this log's last event.");
  }
  const doubt = await signatureDoubt("the log", head, keys);
  // A head by an unknown key must still be signed by one that the log itself lists.
  if (doubt?.why === UNKNOWN_KEY && (await signatureDoubt("the log", head, header.keys))) {
    return failed("The signature on the log is not valid.");
  }
  return doubt ?? passed("It is signed with a key that the server lists.");
}

/** @param {Evidence} evidence */
async function commitment({ view, joined, log: { events } }) {
  const { seed, commitment } = events[0].data;
  if (!isHash(seed)) return failed("The log has no valid seed.");
  const when = joined?.commitment ? "before you joined" : "in event 1";
  const wrong = failed(`The seed is not the one that the server committed to ${when}.`);
  if ([view.commitment, joined?.commitment ?? commitment].some((each) => each !== commitment)) return wrong;
  if (!crypto.subtle) return blocked(NO_HASHES, "That the seed is the one that the server committed to.");
  if (hex(await sha256(fromHex(seed))) !== commitment) return wrong;
  return passed(`The seed is the one that the server committed to ${when}.`);
}

/** @param {Evidence} evidence */
function entropy({ joined, receipts, log: { events } }) {
  if (!joined || !receipts.some(({ kind }) => kind === "join")) return null;
  return events.some(({ type, data }) => type === "seat.joined" && data.entropy === joined.entropy)
    ? passed("The random number that this browser added to the deal is in the log.")
    : failed("The random number that this browser added to the deal is not in the log.");
}

/** @param {any} receipt @param {any[]} events */
function agrees(receipt, events) {
  const event = events[receipt.seq - 1];
  if (!event) return false;
  const logged = { ...event.data, ...event, seat: event.actor.seat, commitment: events[0].data.commitment };
  const own = { move: ["seat", "decision", "move"], join: ["seat", "entropy", "commitment", "signing_key"] }[
    String(receipt.kind)
  ];
  return ["hash", "at", ...(own ?? [])].every((name) => same(receipt[name], logged[name]));
}

/** @param {Evidence} evidence */
async function ownReceipts({ receipts, keys, log: { events } }) {
  if (!receipts.length) return unchecked("That this is the log the players saw. This browser has no receipts of it.");
  let firstDoubt = null;
  for (const receipt of receipts) {
    const what = `receipt for event ${receipt.seq}`;
    const doubt = await signatureDoubt(`your ${what}`, receipt, keys);
    if (doubt?.state === "failed") return doubt;
    if (!agrees(receipt, events)) {
      const restore = events.findLast(({ type, seq }) => type === "match.restored" && seq <= receipt.seq);
      const lost = restore ? ` The restore from a backup in event ${restore.seq} lost it.` : "";
      return failed(`Your ${what} does not agree with the log.${lost}`);
    }
    firstDoubt ??= doubt;
  }
  const count = receipts.length;
  const yours = `Your ${counted(count, "receipt")}, kept in this browser,`;
  return firstDoubt ?? passed(`${yours} ${count === 1 ? "agrees" : "agree"} with the log.`);
}

/** @param {Evidence} evidence */
function result({ view, log }) {
  // The log may have gained a ruling since the view was read.
  const logged = resultOf(log.events.slice(0, view.seq));
  if (!same(view.result, logged)) return misreported("The server announced a result that is not the log's.");
  const final = resultOf(log.events);
  if (!final) return null;
  if (!isWellFormed(final, seatsOf(log))) return failed("The log's result is malformed.");
  const players = (/** @type {Api["Seat"][]} */ seats) =>
    seats.map(({ seat, kind, player }) => [seat, kind === "bot" ? kind : (player?.id ?? null)]);
  if (view.game !== log.events[0].data.game || !same(players(view.seats), players(seatsOf(log)))) {
    return misreported("The server announced players or a game that are not the log's.");
  }
  return passed("The result on this page is the one in the log.");
}

/** @param {Evidence} evidence @returns {Finding | null} */
function playersSignatures({ log: { events } }) {
  if (!events.some(({ data }) => data.signing_key)) return null;
  return { ...unchecked("The players' own signatures on their moves."), why: "Nor were the players' signatures." };
}

/** @param {Evidence} evidence @returns {Finding | null} */
function removals({ view, log: { events } }) {
  const start = events.findIndex(({ type }) => type === "match.started");
  const removed = start < 0 ? [] : events.slice(start).filter(({ type }) => type === "seat.removed");
  const shown = view.seats.filter(({ status }) => status === "removed").map(({ seat }) => seat);
  if (!same(shown, removed.map(({ actor }) => actor.seat).toSorted())) {
    return misreported("The server announced other removed seats than the log has.");
  }
  return removed.length ? unchecked("That the server had cause to remove a player from this match.") : null;
}

const CHECKS = Object.entries({
  "the log's length": whole,
  "the hashes": chain,
  "the signature": signedHead,
  "the seed": commitment,
  "this browser's part in the deal": entropy,
  "your receipts": ownReceipts,
  "the result": result,
  "the ledger": inLedger,
  "the removed seats": removals,
  "the players' signatures": playersSignatures,
});

/** Makes every check. One that meets an error has failed. @param {Evidence} evidence */
export async function check(evidence) {
  /** @type {Finding[]} */
  const findings = [];
  for (const [what, one] of CHECKS) {
    try {
      const finding = await one(evidence);
      if (finding) findings.push(finding);
    } catch {
      findings.push({ state: "error", text: `The check of ${what} met data that it could not handle.` });
    }
  }
  const rules =
    "That the moves, dice, clocks and result follow the rules. The command below checks that, and players' signatures.";
  return [...findings, unchecked(rules)];
}

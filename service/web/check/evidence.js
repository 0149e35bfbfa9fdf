// Gathers what a match is checked against, checks it, and packs it for `hustings verify`.
import { getText, Refused, TooSlow } from "../lib/api.js";
import { recall, receiptsOf } from "../lib/store.js";
import { parseLog, resultOf, seatsOf, Unreadable } from "./log.js";
import { check } from "./proof.js";
import { zip } from "./zip.js";

const PATIENCE_MS = 30_000;
// The ledger enters a match within two seconds of its end.
const PROOF_PATIENCE_MS = 5000;

/** @param {string} path */
const fetched = (path) => getText(path, PATIENCE_MS);

/** @param {string} text */
function parseKeys(text) {
  try {
    return [...JSON.parse(text).keys];
  } catch {
    throw new Unreadable("The server's list of keys cannot be read.");
  }
}

/** @param {unknown} error */
function inWords(error) {
  if (error instanceof Unreadable || error instanceof TooSlow) return error.message;
  if (error instanceof Refused) return `The server refused to send the log or its keys: ${error.message}`;
  return "This browser could not read the log, or the receipts that it keeps.";
}

/** Never rejects: whatever goes wrong is a finding.
 * @param {string} id @param {Api["View"]} view @returns {Promise<Examined>} */
export async function examine(id, view) {
  /** @type {Examined} */
  const examined = { findings: [] };
  try {
    // Before the log, so that none is of an event that came after it was sent.
    const [receipts, joined] = [await receiptsOf(id), recall(`joined:${id}`)];
    examined.text = await fetched(`/matches/${id}/export`);
    const log = parseLog(examined.text);
    // After the log, so that the list has a key that was added just before it was signed.
    const keys = parseKeys(await fetched("/keys"));
    examined.findings = await check({ id, view, log, keys, receipts, joined });
    const faults = examined.findings.filter(({ state }) => state === "failed" || state === "error");
    if (faults.every(({ ofView }) => ofView)) examined.logged = { result: resultOf(log.events), seats: seatsOf(log) };
  } catch (error) {
    examined.findings = [{ state: "error", text: inWords(error) }];
  }
  return examined;
}

/** Returns the ledger's proof, or null if the server gives none. @param {string} id */
async function proofOf(id) {
  try {
    return await getText(`/matches/${id}/proof`, PROOF_PATIENCE_MS);
  } catch (error) {
    if (error instanceof Refused || error instanceof TooSlow) return null;
    throw error;
  }
}

/** @param {string} text */
const eventsIn = (text) => text.trim().split("\n").slice(1, -1).join("\n");

/** Returns a zip of the log, the keys, the receipts and the ledger's proof.
 * @param {string} id @param {string} [checked] the export that this page checked */
export async function bundle(id, checked) {
  // These come first, so that the log has reached the events that they name.
  const [receipts, proof] = [await receiptsOf(id), await proofOf(id)];
  // A server that now withholds the log must not keep a player from saving the one that it sent.
  const latest = await fetched(`/matches/${id}/export`).catch((error) => checked ?? Promise.reject(error));
  const contradicted = checked !== undefined && !eventsIn(latest).startsWith(eventsIn(checked));
  return zip({
    [`${id}.jsonl`]: latest,
    ...(contradicted && { [`${id}-as-first-sent.jsonl`]: checked }),
    "keys.json": await fetched("/keys"),
    "receipts.json": JSON.stringify(receipts),
    ...(proof && { "proof.json": proof }),
  });
}

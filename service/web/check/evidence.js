// Gathers what a match is checked against, checks it, and packs it for `hustings verify`.
import { getText, Refused, TooSlow } from "../lib/api.js";
import { recall, receiptsOf } from "../lib/store.js";
import { parseLog, resultOf, seatsOf, Unreadable } from "./log.js";
import { check } from "./proof.js";
import { zip } from "./zip.js";

const PATIENCE_MS = 30_000;
// The ledger enters a match within two seconds of its end, unless the server is very busy.
const LEDGER_SECONDS = 20;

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
  if (error instanceof Refused) return `The server refused to send the log, its keys or its ledger: ${error.message}`;
  return "This browser could not read the log, or the receipts that it keeps.";
}

/** Returns the ledger's proof, or null if the server has none in time. @param {string} id @param {number} seconds */
async function proofOf(id, seconds) {
  try {
    return await getText(`/matches/${id}/proof?wait=${seconds}`, 1000 * seconds + 5000);
  } catch (error) {
    if (error instanceof TooSlow) return null;
    throw error;
  }
}

/** Never rejects: whatever goes wrong is a finding.
 * @param {string} id @param {Api["View"]} view @returns {Promise<Examined>} */
export async function examine(id, view) {
  /** @type {Examined} */
  const examined = { findings: [] };
  try {
    // Before the log, so that none is of an event that came after it was sent.
    const [receipts, joined] = [await receiptsOf(id), recall(`joined:${id}`)];
    const proof = await proofOf(id, LEDGER_SECONDS);
    examined.proof = proof;
    examined.text = await fetched(`/matches/${id}/export`);
    const log = parseLog(examined.text);
    // After the log, so that the list has a key that was added just before it was signed.
    const keys = parseKeys(await fetched("/keys"));
    examined.findings = await check({ id, view, log, keys, receipts, joined, proof });
    const faults = examined.findings.filter(({ state }) => state === "failed" || state === "error");
    if (faults.every(({ ofView }) => ofView)) examined.logged = { result: resultOf(log.events), seats: seatsOf(log) };
  } catch (error) {
    examined.findings = [{ state: "error", text: inWords(error) }];
  }
  return examined;
}

/** Whether `hustings verify` can read this as a proof. @param {string | null | undefined} text */
function isProof(text) {
  try {
    const { entry, checkpoint, hashes } = JSON.parse(String(text));
    return entry.constructor === Object && typeof checkpoint === "string" && Array.isArray(hashes);
  } catch {
    return false;
  }
}

/** @param {string} text */
const eventsIn = (text) => text.trim().split("\n").slice(1, -1).join("\n");

/** Returns a zip of the log, the keys, the receipts and the ledger's proof.
 * @param {string} id @param {Partial<Examined>} [examined] what this page checked */
export async function bundle(id, { text: checked, proof } = {}) {
  // These come first, so that the log has reached the events that they name.
  const [receipts, latestProof] = [await receiptsOf(id), await proofOf(id, 0).catch(() => null)];
  const proofs = [...new Set([proof, latestProof].filter(isProof))];
  // A server that now withholds the log must not keep a player from saving the one that it sent.
  const latest = await fetched(`/matches/${id}/export`).catch((error) => checked ?? Promise.reject(error));
  const contradicted = checked !== undefined && !eventsIn(latest).startsWith(eventsIn(checked));
  return zip({
    [`${id}.jsonl`]: latest,
    ...(contradicted && { [`${id}-as-first-sent.jsonl`]: checked }),
    "keys.json": await fetched("/keys"),
    "receipts.json": JSON.stringify(receipts),
    ...(proofs.length > 0 && { "proof.json": proofs.join("\n") }),
  });
}

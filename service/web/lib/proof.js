// Checks a match that is over, in this browser, and says exactly what was checked.
import { get, getText, hex } from "./api.js";
import { recall, receiptsOf } from "./store.js";
import { counted } from "./words.js";

/** @param {any} value @returns {string} */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const names = Object.keys(value).sort();
  return `{${names.map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`).join(",")}}`;
}

/** @param {unknown} value */
const bytesOf = (value) => new TextEncoder().encode(canonical(value));
/** @param {BufferSource} bytes */
const sha256 = async (bytes) => hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));

/** @param {any} receipt @param {Api["Key"][]} keys */
async function isSigned({ signature, ...signed }, keys) {
  const jwk = keys.find((key) => key.kid === signed.key_id);
  if (!jwk) return false;
  const key = await crypto.subtle.importKey("jwk", { kty: jwk.kty, crv: jwk.crv, x: jwk.x }, "Ed25519", false, [
    "verify",
  ]);
  const raw = Uint8Array.from(atob(signature.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  return crypto.subtle.verify("Ed25519", key, raw, bytesOf(signed));
}

/** @param {any[]} events @returns {Promise<Finding>} */
async function chain(events) {
  let previous = "0".repeat(64);
  for (const [index, { hash, ...event }] of events.entries()) {
    if (event.seq !== index + 1 || event.prev !== previous || (await sha256(bytesOf(event))) !== hash) {
      return { holds: false, text: `The chain of hashes breaks at event ${index + 1}.` };
    }
    previous = hash;
  }
  return { holds: true, text: `The hashes of all ${events.length} events form one unbroken chain.` };
}

/** @param {any[]} events @param {{commitment?: string} | null} promise @returns {Promise<Finding>} */
async function commitment([{ data }], promise) {
  const seed = Uint8Array.from(data.seed.match(/../g), (pair) => Number.parseInt(String(pair), 16));
  const holds =
    (await sha256(seed)) === data.commitment && (promise?.commitment ?? data.commitment) === data.commitment;
  const when = promise?.commitment ? "before you joined" : "in event 1";
  return { holds, text: `The seed ${holds ? "is" : "is not"} the one that the server committed to ${when}.` };
}

/** @param {any[]} events @param {{entropy: string}} promise @returns {Finding} */
function entropy(events, promise) {
  const holds = events.some((event) => event.data.entropy === promise.entropy);
  return { holds, text: `The entropy that this browser made ${holds ? "is" : "is not"} in the log.` };
}

/** @param {any[]} events @param {any} receipt @param {Api["Key"][]} keys */
async function agrees(events, receipt, keys) {
  const event = events[receipt.seq - 1];
  const same = (/** @type {string} */ name) => canonical(receipt[name] ?? null) === canonical(event.data[name] ?? null);
  const fields = { move: ["decision", "move"], join: ["entropy"] }[String(receipt.kind)] ?? [];
  return event?.hash === receipt.hash && fields.every(same) && isSigned(receipt, keys);
}

/** @param {any[]} events @param {any[]} kept @param {Api["Key"][]} keys @returns {Promise<Finding>} */
async function receipts(events, kept, keys) {
  if (!kept.length) return { holds: null, text: "Receipts: this browser has none of this match." };
  const known = kept.filter((receipt) => keys.some((key) => key.kid === receipt.key_id));
  for (const receipt of known) {
    if (!(await agrees(events, receipt, keys))) {
      return { holds: false, text: `Your receipt for event ${receipt.seq} does not agree with the log.` };
    }
  }
  if (known.length < kept.length) {
    return { holds: null, text: "Receipts: some of yours are signed with a key that the server no longer lists." };
  }
  return { holds: true, text: `Your ${counted(kept.length, "receipt")}, kept in this browser, agree with the log.` };
}

/** @param {string} match @returns {Promise<Finding[]>} */
export async function check(match) {
  if (!crypto.subtle)
    return [{ holds: null, text: "Anything: a browser checks hashes only over HTTPS or on localhost." }];
  const lines = (await getText(`/matches/${match}/export`)).trim().split("\n");
  const events = lines.slice(1).map((line) => JSON.parse(line));
  const { head } = events.pop();
  const promise = recall(`joined:${match}`);
  const kept = await receiptsOf(match);
  const found = [await chain(events), await commitment(events, promise)];
  if (promise && kept.some((receipt) => receipt.kind === "join")) found.push(entropy(events, promise));
  try {
    const { keys } = await get("/keys");
    const holds = head.seq === events.length && (await agrees(events, head, keys));
    found.push({ holds, text: `The last event ${holds ? "is" : "is not"} signed with a key that the server lists.` });
    found.push(await receipts(events, kept, keys));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    found.push({ holds: null, text: "Signatures and receipts: this browser has no Ed25519." });
  }
  const rest =
    "That the dice and shuffles follow from the seed, and that each move was legal. hustings verify does that.";
  return [...found, { holds: null, text: rest }];
}

// Checks an export's chain, commitment, signature and first shuffle, from log-format.md alone.
// node verify.mjs MATCH.jsonl...
// It exits with 1 if any file is not sound, or else with 2 if any cannot be checked.
import { createHash, createHmac, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

class Unsound extends Error {}

function check(holds, why) {
  if (!holds) throw new Unsound(why);
}

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${fields.join(",")}}`;
}

const sha256 = (bytes, encoding = "hex") => createHash("sha256").update(bytes).digest(encoding);
const hmac = (key, text) => createHmac("sha256", key).update(text).digest();
const countFields = (json) => json.replace(/"(?:[^"\\]|\\.)*"/g, "").split(":").length;

function parseLine(line, index) {
  let value;
  try {
    value = JSON.parse(line);
  } catch {
    throw new Error(`line ${index + 1} is cut off, or is not JSON`);
  }
  if (value?.constructor !== Object) throw new Error(`line ${index + 1} is not a JSON object`);
  // Parsers differ on which copy of a repeated field counts.
  if (countFields(line) !== countFields(canonical(value))) throw new Error(`line ${index + 1} has a field twice`);
  return value;
}

function read(path) {
  const [header, ...events] = readFileSync(path, "utf8").trim().split("\n").map(parseLine);
  if (header.format !== "hustings-log") throw new Error("it has no header");
  const head = events.pop()?.head;
  if (!head) throw new Error("the signed head is missing");
  if (header.version > 2 || events.some((event) => event.v > 2)) throw new Error("it is of a later version");
  return { header, events, head };
}

function checkChain({ header, events }) {
  let previous = "0".repeat(64);
  events.forEach(({ hash, ...event }, index) => {
    const linked = event.seq === index + 1 && event.prev === previous;
    check(linked && sha256(canonical(event)) === hash, `the chain breaks at seq ${index + 1}`);
    check(event.match === header.match, `seq ${index + 1} is of another match`);
    previous = hash;
  });
  check(events.some(({ type, data }) => data.result || type === "match.cancelled"), "it stops before the match is over");
}

function checkHead({ header, events, head }) {
  const { signature, ...signed } = head;
  const same = ["match", "seq", "hash", "at"].every((name) => head[name] === events.at(-1)[name]);
  check(head.kind === "head" && same, "the head is not of this log");
  const listed = header.keys.map(({ x }) => ({ crv: "Ed25519", kty: "OKP", x }));
  const jwk = listed.find((key) => sha256(canonical(key), "base64url") === head.key_id);
  check(jwk, "the head's key is not in the header");
  // Node skips what is not base64url, so the bytes must give the same text again.
  const bytes = Buffer.from(String(signature), "base64url");
  const signer = createPublicKey({ key: jwk, format: "jwk" });
  const valid = bytes.toString("base64url") === signature && verify(null, Buffer.from(canonical(signed)), signer, bytes);
  check(valid, "the head has a bad signature");
}

// Returns whether the match had a first shuffle.
function checkChance({ events }) {
  const terms = events[0].data;
  const seed = Buffer.from(String(terms.seed), "hex");
  check(seed.length === 32 && sha256(seed) === terms.commitment, "the seed is not the one committed to");
  check(Array.isArray(terms.seats), "the terms have no seats");

  const entropy = terms.seats.map(() => "");
  for (const { type, actor, data } of events) {
    if (type === "seat.joined") entropy[actor.seat] = data.entropy ?? "";
  }
  const key = hmac(seed, `key:${entropy.join(":")}`);
  let drawn = 0;

  function below(size) {
    const bound = BigInt(size);
    for (;;) {
      const number = hmac(key, `draw:${drawn++}`).readBigUInt64BE();
      if (number < 2n ** 64n - (2n ** 64n % bound)) return Number(number % bound);
    }
  }

  const start = events.find((event) => event.type === "match.started")?.data;
  if (!start) {
    check(!events.some(({ data }) => data.result), "it has a result, but never started");
    return false;
  }
  check(start.first_seat === (terms.first_seat ?? below(terms.seats.length)), "the first seat is wrong");
  // A fork has no deal of its own.
  if (terms.fork_of) return false;
  const { order } = start.effects.find((effect) => effect.order);
  const deck = [...order].sort();
  for (let last = deck.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  check(deck.join() === order.join(), "the first shuffle does not follow from the seed");
  return true;
}

const paths = process.argv.slice(2);
if (!paths.length) {
  console.error("Usage: node verify.mjs MATCH.jsonl...");
  process.exitCode = 2;
}
for (const path of paths) {
  try {
    const log = read(path);
    checkChain(log);
    checkHead(log);
    const chance = checkChance(log) ? "the first shuffle" : "the seed";
    console.log(
      `${path}: PARTLY CHECKED. The chain of ${log.events.length} events, the signature and ${chance} hold. ` +
        "Not checked: the moves, later dice and result against the rules; receipts; players' signatures; whose key signed it.",
    );
  } catch (error) {
    const unsound = error instanceof Unsound;
    const why = error instanceof TypeError ? "a field is missing or malformed" : error.message;
    console.error(`${path}: ${unsound ? "NOT SOUND" : "CANNOT BE CHECKED"}: ${why}.`);
    process.exitCode = unsound ? 1 : process.exitCode || 2;
  }
}

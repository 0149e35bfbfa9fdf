// Checks an export's chain, commitment, signature and first shuffle, from log-format.md alone.
// node verify.mjs MATCH.jsonl
import { createHash, createHmac, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

const lines = readFileSync(process.argv[2], "utf8").trim().split("\n").map((line) => JSON.parse(line));
const [header, events, { head }] = [lines[0], lines.slice(1, -1), lines.at(-1)];

function check(holds, what) {
  if (holds) return;
  console.error(`NOT SOUND: ${what}`);
  process.exit(1);
}

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${fields.join(",")}}`;
}

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const hmac = (key, text) => createHmac("sha256", key).update(text).digest();

let previous = "0".repeat(64);
events.forEach(({ hash, ...event }, index) => {
  const linked = event.seq === index + 1 && event.prev === previous;
  check(linked && sha256(canonical(event)) === hash, `the chain breaks at seq ${index + 1}`);
  previous = hash;
});

const { signature, ...signed } = head;
const jwk = header.keys.find((key) => key.kid === head.key_id);
check(jwk && head.hash === previous, "the head is not of this log");
const signer = createPublicKey({ key: jwk, format: "jwk" });
check(verify(null, Buffer.from(canonical(signed)), signer, Buffer.from(signature, "base64url")), "bad signature");

const terms = events[0].data;
const seed = Buffer.from(terms.seed, "hex");
check(sha256(seed) === terms.commitment, "the seed is not the one committed to");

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
if (start) {
  check(start.first_seat === (terms.first_seat ?? below(terms.seats.length)), "the first seat is wrong");
  const { order } = start.effects.find((effect) => effect.order);
  const deck = [...order].sort();
  for (let last = deck.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  check(deck.join() === order.join(), "the first shuffle does not follow from the seed");
}
console.log(`${events.length} events: the chain, the signature and the first shuffle are sound.`);

// The public API, with retries. Nothing else in the client makes a request.
import { inPlainWords } from "./refusals.js";
import { keepReceipt, recall, remember } from "./store.js";

const PATIENCE_MS = 15_000;
/** A request is retried only if its `Retry-After` is no longer than this. */
const LONGEST_WAIT_SECONDS = 10;

/** `skew` is how far the server's clock is ahead, in milliseconds. main.js sets the two callbacks. */
export const connection = { lost: false, skew: 0, signingOut: false, onchange: () => {}, onrevoked: () => {} };

/** Its `message` is for players, and its `detail` is in the API's words. */
export class Refused extends Error {
  /** @param {Api["Problem"]} problem */
  constructor(problem) {
    super(inPlainWords(problem));
    this.detail = problem.detail;
    this.code = problem.code;
  }
}

export class TooSlow extends Error {}

/** @returns {Account | null} */
export const account = () => (connection.signingOut ? null : recall("account"));
/** The server's time. */
export const now = () => Date.now() + connection.skew;
/** @param {number} ms */
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

export function randomHex() {
  return hex(crypto.getRandomValues(new Uint8Array(32)));
}

/** @param {Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {boolean} lost */
function report(lost) {
  if (connection.lost === lost) return;
  connection.lost = lost;
  connection.onchange();
}

function revoked() {
  remember("signed-out", account()?.name);
  remember("account", null);
  connection.onrevoked();
}

/** Returns the problem in an error reply, or null if it has none and the request should be retried.
 * @param {Response} reply */
async function problemIn(reply) {
  const { status, statusText, headers } = reply;
  if (headers.get("Content-Type")?.includes("json")) return reply.json().catch(() => null);
  // A proxy in front of the service refuses in a format of its own.
  const isFinal = status < 500 && status !== 408 && status !== 429;
  return isFinal ? { code: status === 413 ? "too-large" : "proxy", detail: statusText } : null;
}

/** Stores a reply's receipt. A failure is only logged, since the move itself was accepted.
 * @param {{receipt?: Api["Receipt"]}} reply */
const keepReceiptOf = ({ receipt }) => receipt && keepReceipt(receipt).catch(console.error);

/** Sends a request, and retries until the server accepts or refuses it. Throws Refused.
 * @param {string} path @param {RequestInit} [init] @param {string} [token] */
export async function answered(path, init = {}, token = account()?.token) {
  const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  for (let failures = 0; ; failures++) {
    const signal = init.signal ?? AbortSignal.timeout(PATIENCE_MS);
    const reply = await fetch(`/v1${path}`, { ...init, headers, signal }).catch(() => null);
    init.signal?.throwIfAborted();
    const wait = Number(reply?.headers.get("Retry-After") ?? 0);
    const problem = reply && !reply.ok ? await problemIn(reply) : null;
    const busy =
      wait &&
      wait <= LONGEST_WAIT_SECONDS &&
      (reply?.status !== 429 || reply.headers.get("X-RateLimit-Remaining") === "0");
    report(!reply || reply.status > 500);
    if (reply?.ok) {
      connection.skew = Date.parse(reply.headers.get("Server-Time") ?? "") - Date.now() || 0;
      return reply;
    }
    if (problem?.code && !busy) {
      await keepReceiptOf(problem);
      if (problem.code === "unauthenticated" && token && token === account()?.token) revoked();
      throw new Refused(problem);
    }
    await sleep(1000 * wait || Math.min(3000, 200 * 2 ** failures));
  }
}

/** @param {string} path @param {RequestInit} [init] @param {string} [token] @returns {Promise<any>} */
async function json(path, init, token) {
  for (; ; await sleep(500)) {
    const body = await (await answered(path, init, token)).json().catch(() => null);
    if (body) return body;
  }
}

/** @param {string} path @param {string} [token] */
export const get = (path, token) => json(path, {}, token);
/** @param {string} path */
export const remove = (path) => answered(path, { method: "DELETE" });
/** @param {string} path @param {object} [body] */
export const put = (path, body) => answered(path, { method: "PUT", body: JSON.stringify(body) });
/** Signs in. No token is sent, so that a wrong password does not make this browser forget its player.
 * @param {string} name @param {string} password @param {string} device @returns {Promise<Account>} */
export const signIn = (name, password, device) =>
  json("/sign-in", { method: "POST", body: JSON.stringify({ name, password, device }) }, "");

/** Gives up after `ms`, and throws TooSlow. @param {string} path @param {number} ms @returns {Promise<string>} */
export function getText(path, ms) {
  const giveUp = new AbortController();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new TooSlow(`The server did not answer within ${ms / 1000} seconds.`));
      giveUp.abort();
      report(false);
    }, ms);
    answered(path, { signal: giveUp.signal })
      .then((reply) => reply.text())
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** Reads pages of a list until it has `count` items or the list ends. A filtered page may be short.
 * @param {string} path @param {number} count @param {string | null} [cursor] */
export async function readList(path, count, cursor = "") {
  const items = [];
  while (cursor !== null && items.length < count) {
    const query = new URLSearchParams({
      limit: String(Math.min(500, count - items.length)),
      ...(cursor && { cursor }),
    });
    const page = await get(`${path}${path.includes("?") ? "&" : "?"}${query}`);
    items.push(...page.items);
    cursor = page.next;
  }
  return { items, next: /** @type {string | null} */ (cursor) };
}

/** Every item of a list. @param {string} path */
export const all = async (path) => (await readList(path, Infinity)).items;

/** Sends a POST with an idempotency key. One about a match is stored until it is answered, for `sendUnsent`.
 * @param {string} path @param {object} [body] */
export async function post(path, body = {}, key = randomHex()) {
  if (path.startsWith("/matches/")) remember(`unsent:${key}`, { path, body, player: account()?.id });
  try {
    const reply = await json(path, { method: "POST", body: JSON.stringify(body), headers: { "Idempotency-Key": key } });
    await keepReceiptOf(reply);
    return reply;
  } finally {
    remember(`unsent:${key}`, null);
  }
}

/** Sends again the POSTs that a reload interrupted. Refusals are ignored, as the match shows what happened. */
export async function sendUnsent() {
  for (const key of Object.keys(localStorage).flatMap((name) => name.split("hustings:unsent:").slice(1))) {
    const unsent = recall(`unsent:${key}`);
    if (unsent && unsent.player === account()?.id) await post(unsent.path, unsent.body, key).catch(() => {});
  }
}

/** @type {Map<string, Promise<any>>} */
const constants = new Map();

/** A cached GET, for what is public and never changes. A refusal is not cached. @param {string} path */
export function getOnce(path) {
  const reply = constants.get(path) ?? get(path, "");
  constants.set(path, reply);
  reply.catch(() => constants.delete(path));
  return reply;
}

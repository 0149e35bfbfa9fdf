// The player's own stream. One tab holds it, and passes on to the others what it hears.
import { account, all, Refused } from "./api.js";
import { follow } from "./stream.js";
import { pause, whileVisible } from "./timing.js";

/** @typedef {(name: string, data: any, firsthand: boolean) => void} Listener */

const POLL_MS = 10_000;

/** @type {Set<Listener>} */
const listeners = new Set();
/** Null until it is known. @type {Api["InboxItem"][] | null} */
let items = null;
let session = { token: "", over: new AbortController() };

/** What waits for the player, soonest first. */
export const inbox = () => items ?? [];

/** Calls `hear` with each `inbox`, `match` and `notification`. `firsthand` is true in one tab only.
 * @param {AbortSignal} leaving @param {Listener} hear */
export function followMe(leaving, hear) {
  if (leaving.aborted) return;
  accountChanged();
  listeners.add(hear);
  leaving.addEventListener("abort", () => listeners.delete(hear));
  queueMicrotask(() => items && listeners.has(hear) && hear("inbox", { items }, false));
}

/** Follows the player who is now signed in, if that is not already so. */
export function accountChanged() {
  const token = account()?.token ?? "";
  if (token === session.token) return;
  session.over.abort();
  session = { token, over: new AbortController() };
  if (items) tell("inbox", { items: [] }, false);
  items = null;
  if (token) share(String(account()?.id), session.over.signal);
}

/** @type {Listener} */
function tell(name, data, firsthand) {
  const due = (/** @type {Api["InboxItem"]} */ item) => item.deadline ?? "never";
  if (name === "inbox") items = data.items;
  if (name === "match") {
    const others = inbox().filter((item) => item.match !== data.match);
    items = [...others, ...data.items].sort((one, other) => due(one).localeCompare(due(other)));
  }
  for (const hear of [...listeners]) hear(name, data, firsthand);
}

/** Holds the stream whenever this tab has the lock, and otherwise listens to the tab that has it.
 * @param {string} player @param {AbortSignal} over */
function share(player, over) {
  const channel = new BroadcastChannel(`hustings:me:${player}`);
  over.addEventListener("abort", () => channel.close());
  let holding = false;
  channel.onmessage = ({ data: [name, data] }) => {
    if (name === "hello") return holding && items && channel.postMessage(["welcome", { items }]);
    if (name === "refused") return accountChanged();
    if (name !== "welcome") tell(name, data, false);
    else if (!items) tell("inbox", data, false);
  };
  channel.postMessage(["hello"]);

  /** @param {string} name @param {any} data */
  function relay(name, data) {
    if (name === "open" || over.aborted) return;
    if (navigator.locks) channel.postMessage([name, data]);
    tell(name, data, true);
  }

  /** @param {AbortSignal} until */
  async function hold(until) {
    holding = true;
    while (!until.aborted) {
      await follow("/me/stream", until, relay).catch(() => {
        if (!over.aborted) channel.postMessage(["refused"]);
        accountChanged();
      });
      await pause(POLL_MS, until);
    }
    holding = false;
  }

  async function pollWhileHidden() {
    for (await pause(POLL_MS, over); !over.aborted; await pause(POLL_MS, over)) {
      try {
        if (document.hidden) relay("inbox", { items: await all("/me/inbox") });
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        accountChanged();
      }
    }
  }

  if (navigator.locks) {
    // The request is rejected only when `over` aborts before this tab's turn has come.
    navigator.locks.request(channel.name, { signal: over }, () => hold(over)).catch(() => {});
  } else {
    // A page that is served by plain HTTP from another machine has no locks.
    whileVisible(over, hold);
    pollWhileHidden();
  }
}

addEventListener("hashchange", accountChanged);
addEventListener("storage", accountChanged);

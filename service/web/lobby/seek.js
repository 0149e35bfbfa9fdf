// Looking for opponents. A tab has one seek at a time, which goes on while the player looks at other screens.
import { account, get, now, post, remove } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { termsInBrief } from "../lib/terms.js";
import { every, pause } from "../lib/timing.js";
import { duration, gameName } from "../lib/words.js";
import { wordsFor } from "../shell/page.js";
import { readyCheck } from "./ready-check.js";

const KEPT = "hustings:seek";
const LONG_WAIT_MS = 30_000;

/** @type {Api["Seek"] | null} */
let seek = null;
let following = new AbortController();
/** What last happened to the seek, if that needs saying. */
let news = "";
let redraw = () => {};

export const mySeek = () => seek;

/** What a seek asks for, as a request. @param {Api["Seek"]} of */
export const termsOf = ({ game, seats, options, clock, rated }) => ({ game, seats, options, clock, rated });

/** @param {string} [why] */
function stop(why = "") {
  following.abort();
  [seek, news] = [null, why];
  sessionStorage.removeItem(KEPT);
  redraw();
}

/** Follows a seek until its match starts or it ends. @param {Api["Seek"]} latest @param {AbortSignal} over */
async function follow(latest, over) {
  while (!over.aborted) {
    seek = latest;
    sessionStorage.setItem(KEPT, JSON.stringify(latest));
    redraw();
    if (latest.status === "expired") return stop("You seemed to be away, so the search for an opponent has ended.");
    if (latest.status === "cancelled") return stop();
    if (latest.match) {
      const outcome = await readyCheck(latest.match, over);
      if (over.aborted) return;
      if (outcome === "started") location.hash = `#/match/${latest.match}`;
      if (outcome === "started" || outcome === "declined") return stop();
      news = "That match fell through.";
      // The service would reopen the seek only when the time to join is up.
      if (outcome === "refused") latest = await post("/seeks", termsOf(latest));
      else latest = await pause(300, over).then(() => get(`/seeks/${latest.id}`));
    } else latest = await get(`/seeks/${latest.id}?wait=10`);
  }
}

/** @param {Api["Seek"]} opened */
function begin(opened) {
  stop();
  following = new AbortController();
  const { signal } = following;
  every(1000, signal, () => (account()?.id === opened.player.id ? redraw() : stop()));
  follow(opened, signal).catch((error) => signal.aborted || stop(account() ? wordsFor(error) : ""));
}

/** Withdraws this tab's seek. Returns false if it has already been matched: its ready check then opens. */
export async function withdraw() {
  try {
    if (seek) await remove(`/seeks/${seek.id}`);
  } catch (error) {
    if (Reflect.get(Object(error), "code") === "wrong-status") return false;
    throw error;
  }
  stop();
  return true;
}

/** Replaces any seek that this tab has. @param {object} terms */
export async function startSeek(terms) {
  if (await withdraw()) begin(await post("/seeks", terms));
}

/** Carries on with the seek that this tab had before a reload. @param {() => void} draw redraws the open screen */
export function resumeSeek(draw) {
  redraw = draw;
  const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
  if (kept && kept.player.id === account()?.id) begin(kept);
}

/** @param {Page} page @param {boolean} quiet whether the screen must not be covered */
export function seekBar(page, quiet) {
  /** @param {Api["Seek"]} open */
  function looking(open) {
    const waited = now() - Date.parse(open.created_at);
    const headline = `Looking for ${open.seats > 2 ? "opponents" : "an opponent"}…`;
    return [
      h("span.spinner"),
      h(
        ".what",
        h("b", news ? `${news} Looking again…` : headline),
        h("p.soft", `${gameName(open.game)} · ${termsInBrief(open)}`),
        waited > LONG_WAIT_MS && h("p.soft", "Nobody yet. Play the bots meanwhile, and you will be called."),
      ),
      h("span.soft.elapsed", { "aria-hidden": true }, duration(waited)),
      button("Stop", () => page.act(withdraw), { "aria-label": "Stop looking" }),
    ];
  }
  const shown = seek ? !seek.match && looking(seek) : news && [h("p.what", news), button("Dismiss", () => stop())];
  return h(".seeking", { role: "status", "aria-atomic": false }, !quiet && shown && h("div", shown));
}

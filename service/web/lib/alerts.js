// Calls the player back: a count in the tab's title, and if they ask for them, a sound and a notification.
import { now } from "./api.js";
import { followMe, inbox } from "./live.js";
import { recall } from "./store.js";

/** @typedef {keyof typeof TUNES} Call */

/** The notes of each sound, in hertz. */
const TUNES = {
  turn: [660, 880],
  offer: [587, 740, 587],
  started: [523, 659, 784],
  pairing: [523, 784],
  low: [880, 880, 880],
};
const NOTE_SECONDS = 0.13;
/** Time is low in the last fifth of a decision, and never with more than this left. */
const LOW_MS = 600_000;

let title = "Hustings";
let lastSound = 0;
/** @type {AudioContext | undefined} */
let audio;
/** By match and deadline: when its time is low, or Infinity once that has been said. @type {Map<string, number>} */
let warnings = new Map();

/** The ids of the matches that wait for the player, soonest first. */
export const waitingMatches = () => [...new Set(inbox().flatMap((item) => item.match ?? []))];

/** Sets the tab's title, with the count of waiting matches in front. @param {string} text */
export function setTitle(text) {
  title = text;
  const count = waitingMatches().length;
  const whole = count ? `(${count}) ${text}` : text;
  if (document.title !== whole) document.title = whole;
}

/** Plays a sound. Browsers allow that only once the user has pressed something on the page. @param {Call} call */
export function sound(call) {
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [place, frequency] of TUNES[call].entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}

/** Runs `task` in the first tab that asks under this name. @param {string} name @param {() => void} task */
function inOneTab(name, task) {
  if (!navigator.locks) return task();
  navigator.locks.request(`hustings:${name}`, { ifAvailable: true }, (lock) => {
    if (!lock) return;
    task();
    return new Promise((release) => setTimeout(release, 2000));
  });
}

/** @param {string} match @param {string} text */
function notify(match, text) {
  if (globalThis.Notification?.permission !== "granted") return;
  try {
    const notification = new Notification("Hustings", { body: text, tag: match, icon: "/web/icon.svg" });
    notification.onclick = () => {
      focus();
      location.hash = `#/match/${match}`;
      notification.close();
    };
  } catch {
    // Some phones' browsers have notifications only for service workers. The title and the sound remain.
  }
}

/** Whether some tab has this match in front of the player. @param {string} match */
async function isWatched(match) {
  if (!navigator.locks) return document.hasFocus() && location.hash.includes(match);
  const { held = [] } = await navigator.locks.query();
  return held.some(({ name }) => name === `hustings:watching:${match}`);
}

/** Silences a match's desktop notifications, in every tab, until `hidden` aborts.
 * @param {string} match @param {AbortSignal} hidden */
export function watching(match, hidden) {
  const until = new Promise((release) => hidden.addEventListener("abort", release));
  navigator.locks?.request(`hustings:watching:${match}`, { mode: "shared" }, () => until);
}

/** @param {Call} call @param {string} match @param {string} text @param {string} id the same in every tab */
async function alert(call, match, text, id) {
  const settings = recall("settings") ?? {};
  if (settings.sound && navigator.userActivation?.hasBeenActive && Date.now() - lastSound > 1000) {
    lastSound = Date.now();
    inOneTab(`sound:${id}`, () => sound(call));
  }
  if (settings.notify && !(await isWatched(match))) inOneTab(`notify:${id}`, () => notify(match, text));
}

function warnOfLowTime() {
  const earlier = warnings;
  warnings = new Map();
  for (const { kind, match, deadline } of inbox()) {
    if (kind !== "decision" || !match || !deadline) continue;
    const [id, due] = [`${match}:${deadline}`, Date.parse(deadline)];
    const low = earlier.get(id) ?? due - Math.min(LOW_MS, (due - now()) / 5);
    warnings.set(id, now() < low ? low : Infinity);
    if (now() >= low) alert("low", match, "Your time is running out.", id);
  }
}

export function startAlerts() {
  followMe(new AbortController().signal, (name, news) => {
    setTitle(title);
    warnOfLowTime();
    if (name === "notification" && news.type in TUNES) alert(news.type, news.match, news.text, String(news.id));
  });
  setInterval(warnOfLowTime, 1000);
}

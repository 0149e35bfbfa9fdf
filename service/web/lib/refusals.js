// The service's refusals, in a player's words. The API's own are written for programmers.
import { span, titled } from "./words.js";

/** Refusals that need words of their own. @type {[RegExp, string][]} */
const REWORDED = [
  [/name and password do not match/, "That name and password do not match."],
  [/not this account's password/, "That is not your password."],
  [/code is wrong/, "This link has been used already, or is no longer valid. Ask for a new one."],
  [/no such match/, "There is no such match, or it is private."],
  [/no such player/, "There is no such player. They may have deleted their account."],
  [/not taking invitations/, "That player is not taking invitations from you."],
  [/invitations open/, "You have too many invitations open to that player. Wait for an answer, or cancel one."],
  [/holds at most one/, "A player can have only one seat in a match."],
  [/Sign-up is closed/, "This site is closed to new players. Ask whoever runs it for a sign-in key."],
  [/at most \d+ tokens/, "You have too many devices and apps. Revoke one first."],
  [/The match is waiting/, "The match has not started yet."],
  [/The match is playing/, "The match is already under way."],
  [/The match is finished/, "The match is over."],
  [/The match is cancelled/, "The match was called off."],
];

/** @type {Record<string, string>} */
const BY_CODE = {
  unauthenticated: "You are signed out. Sign in to go on.",
  forbidden: "You are not allowed to do that.",
  "not-found": "That is not here, or no longer.",
  "decision-closed": "Too late: the match has moved on.",
  "offer-closed": "That offer is no longer open.",
  "seat-taken": "That seat is taken, or is kept for somebody else.",
  "name-taken": "That name is taken. Pick another.",
  "wrong-status": "That is no longer possible.",
  "too-large": "That is too long.",
  "illegal-move": "The rules do not allow that move.",
  invalid: "Something in that was not accepted. Check it, and try again.",
  "rate-limited": "You have reached one of this site's limits.",
};
const FAULT = "Something went wrong on the site's side. Try again in a moment.";

/** What marks a sentence as one for programmers. */
const TECHNICAL = /[`_{]|\/v1|\b(ids?|seq|tokens?|null|json|route|request|body|field|view|send|store|seats? \d+)\b/i;

/** The sentences of a text that a player can use, or nothing if the first is not among them. @param {string} text */
function plain(text) {
  const sentences = text.split(/(?<=\.) /);
  return TECHNICAL.test(sentences[0]) ? "" : sentences.filter((each) => !TECHNICAL.test(each)).join(" ");
}

/** @param {string} path such as `move.amount` @param {string} fault */
function faultInField(path, fault) {
  const label = titled(path.split(".").findLast((part) => !/^\d+$/.test(part)) ?? "");
  const length = fault.match(/^Length must be between (\d+) and (\d+)/);
  if (length) return `${label} needs ${length[1]} to ${length[2]} characters.`;
  if (/valid (integer|number)/.test(fault)) return `${label} needs a whole number.`;
  if (/^Missing data|may not be null|not be blank/.test(fault)) return `${label} cannot be empty.`;
  if (/^(Must|Not a|Invalid|Unknown|Shorter|Longer)/.test(fault)) return `${label} is not one that can be used here.`;
  return plain(fault);
}

/** @param {Api["Problem"]} problem */
export function inPlainWords({ code, detail, errors, retry_after }) {
  const reworded = REWORDED.find(([pattern]) => pattern.test(detail));
  if (reworded) return reworded[1];
  if (!Object.hasOwn(BY_CODE, code)) return FAULT;
  if (detail.startsWith("Rate limit")) return `That was too many tries. Try again in ${span(retry_after ?? 60)}.`;
  if (["decision-closed", "unauthenticated", "too-large"].includes(code)) return BY_CODE[code];
  const [wrong] = Object.entries(errors ?? {});
  return (wrong ? faultInField(wrong[0], wrong[1][0]) : plain(detail)) || BY_CODE[code];
}

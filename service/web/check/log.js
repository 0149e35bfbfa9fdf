// Reads a match's export, and what it says of the result. Nothing here checks that it is true.

const VERSIONS = [1, 2];

/** The export cannot be checked. The message says why. */
export class Unreadable extends Error {}

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @param {string} json */
const countFields = (json) => json.replace(/"(?:[^"\\]|\\.)*"/g, "").split(":").length;

/** @param {string} line @param {number} index */
function parseLine(line, index) {
  let value;
  try {
    value = JSON.parse(line);
  } catch {
    throw new Unreadable(`Line ${index + 1} of the log is cut off, or is not JSON.`);
  }
  if (!isObject(value)) throw new Unreadable(`Line ${index + 1} of the log is not an event.`);
  // Parsers differ on which copy of a repeated field counts.
  if (countFields(line) !== countFields(JSON.stringify(value))) {
    throw new Unreadable(`Line ${index + 1} of the log has the same field twice.`);
  }
  return value;
}

/** Throws Unreadable. @param {string} text @returns {Log} */
export function parseLog(text) {
  if (!text.trim()) throw new Unreadable("The server sent an empty log.");
  const [header, ...events] = text.trim().split("\n").map(parseLine);
  if (header.format !== "hustings-log" || !isObject(header.players) || !Array.isArray(header.keys)) {
    throw new Unreadable("What the server sent is not a match's log: it has no header.");
  }
  const head = events.pop()?.head;
  if (!isObject(head)) throw new Unreadable("The log is cut off: the server's signature at its end is missing.");
  if (!events.length) throw new Unreadable("The log has no events.");
  const broken = events.findIndex((event) => !isObject(event.data) || !isObject(event.actor));
  if (broken >= 0) throw new Unreadable(`Line ${broken + 2} of the log is not an event.`);
  if (![header.version, ...events.map((event) => event.v)].every((version) => VERSIONS.includes(version))) {
    throw new Unreadable("The log is in a newer format than this page knows. Reload the page.");
  }
  if (events[0].type !== "match.created" || !Array.isArray(events[0].data.seats)) {
    throw new Unreadable("The log does not start with the match's terms.");
  }
  return { header, events, head };
}

/** The latest result in these events. @param {any[]} events */
export const resultOf = (events) => events.findLast((event) => event.data.result)?.data.result ?? null;

/** @param {any[]} events */
export const isOver = (events) => Boolean(resultOf(events)) || events.some(({ type }) => type === "match.cancelled");

/** Whether a result names only seats that there are. @param {any} result @param {unknown[]} seats */
export function isWellFormed({ winners, standings }, seats) {
  const isSeat = (/** @type {number} */ seat) => Number.isInteger(seat) && seat in seats;
  const isPlace = (/** @type {any} */ place) => isSeat(place?.seat) && typeof place.score === "number";
  return Array.isArray(winners) && winners.every(isSeat) && Array.isArray(standings) && standings.every(isPlace);
}

/** Who played in each seat. @param {Log} log @returns {Api["Seat"][]} */
export function seatsOf({ header, events }) {
  return events[0].data.seats.map((/** @type {any} */ { kind }, /** @type {number} */ seat) => {
    const id = events.findLast(({ type, actor }) => type === "seat.joined" && actor.seat === seat)?.data.player;
    return { seat, kind, player: id ? { id, name: String(header.players[id] ?? id) } : null };
  });
}

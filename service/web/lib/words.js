// Numbers, times and seats, in words.

/** A shape for each seat, so that colour is never the only sign. */
export const MARKS = ["●", "▲", "■", "◆", "★", "✚", "▼", "◗"];

/** @param {number} count @param {string} noun */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;
/** @param {number} count */
export const matchCount = (count) => counted(count, "match", "matches");
/** @param {number} amount */
export const dollars = (amount) => `$${amount.toLocaleString("en-US")}`;
/** @param {string} text */
export const titled = (text) => text.charAt(0).toUpperCase() + text.slice(1).replace(/[-_]/g, " ");
/** @param {string} time */
export const dated = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en").format(items);
/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** A game's short name, as in "Election Night". @param {string} game its id */
export const gameName = (game) => game.split("-").map(titled).join(" ");
/** @param {string | number} time */
export const day = (time) => new Date(time).toLocaleDateString([], { dateStyle: "medium" });

/** @type {[number, string][]} */
const UNITS = [
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
];

/** A length of time in one unit, as in "5 minutes". Under two of a unit, the next is used unless it is exact.
 * @param {number} seconds */
export function span(seconds) {
  const [size, unit] = UNITS.find(([size]) => seconds >= 2 * size || seconds === size) ?? [1, "second"];
  const [count, larger] = [
    Math.round(seconds / size),
    UNITS.find(([each]) => each === size * Math.round(seconds / size)),
  ];
  return larger ? `1 ${larger[1]}` : counted(count, unit);
}

/** As in "3 hours ago" and "in 5 minutes". Beyond a month it is the date. @param {string} time @param {number} now */
export function relative(time, now) {
  const seconds = Math.abs(now - Date.parse(time)) / 1000;
  if (seconds > 30 * 86_400) return day(time);
  const [size, unit] = UNITS.find(([size]) => seconds >= size) ?? [];
  const past = Date.parse(time) <= now + 2000;
  if (!size || !unit) return past ? "just now" : "in under a minute";
  const length = counted(Math.floor(seconds / size), unit);
  return past ? `${length} ago` : `in ${length}`;
}

/** A seat's name, as the story gives it. @param {Api["DisputeSeat"]} seat */
export function seatName(seat) {
  if (seat.kind === "bot") return `Bot ${seat.seat}`;
  return seat.player?.name ?? (seat.kind === "link" ? "A friend" : "Open seat");
}

/** A time on a clock, as in "4:07" or "23 h 59 min". @param {number} ms */
export function duration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds >= 172_800) return `${Math.floor(seconds / 86_400)} days`;
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Api["MatchSummary"] | Api["View"]} match */
export function outcome({ result, seats, status }) {
  if (!result) return titled(status);
  if (result.reason === "void") return "Void, by a ruling";
  if (result.reason === "abandoned") return "Abandoned by agreement";
  const names = result.winners.map((seat) => seatName(seats[seat]));
  const told = names.length ? `${listed(names)} ${names.length > 1 ? "win" : "wins"}` : "A draw";
  return result.amended_by ? `${told}, by a ruling` : told;
}

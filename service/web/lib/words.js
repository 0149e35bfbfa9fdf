// Numbers, times and seats, in words.

/** A shape for each seat, so that colour is never the only sign. */
export const MARKS = ["●", "▲", "■", "◆", "★", "✚", "▼", "◗"];

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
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

/** As the story calls it. @param {Api["Seat"]} seat */
export function seatName(seat) {
  if (seat.kind === "bot") return `Bot ${seat.seat}`;
  return seat.player?.name ?? (seat.kind === "link" ? "A friend" : "Open seat");
}

/** @param {number} ms */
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

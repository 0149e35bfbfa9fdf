// Seats, options and the clock of a new match.
import { get } from "../lib/api.js";
import { button, checkbox, field, form, panel, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { create, guest, nameField, signedUp } from "../lib/seating.js";
import { titled } from "../lib/words.js";

/** @type {[string, string][]} */
const SEATS = [
  ["me", "Me"],
  ["link", "A friend, by link"],
  ["invite", "A player, by name"],
  ["open", "Anyone"],
  ["random", "Bot: random"],
  ["heuristic", "Bot: heuristic"],
  ["search", "Bot: search"],
];
/** @type {[number, string][]} */
const TIMES = [
  [15, "15 seconds"],
  [60, "A minute"],
  [300, "5 minutes"],
  [3600, "An hour"],
  [86_400, "A day"],
];
/** @type {[number, string][]} */
const BANKS = [
  [0, "None"],
  [60, "A minute"],
  [600, "10 minutes"],
  [86_400, "A day"],
];
/** @type {[number, string][]} */
const PACES = [
  [0, "At once"],
  [700, "Brisk"],
  [2000, "Leisurely"],
];
/** @type {[string, string][]} */
const SEEN_BY = [
  ["public", "Anyone, and it is listed"],
  ["unlisted", "Anyone with the link"],
  ["private", "Only its players"],
];

/** @type {Opener} */
export async function setup(page) {
  /** @type {Api["GameOutline"]} */
  const game = await get(`/games/${page.parts[0]}`);
  const seats = Array.from({ length: game.min_seats }, (_, seat) => ({ kind: seat ? "link" : "me", name: "" }));
  const options = Object.fromEntries(game.options.map((option) => [option.name, option.default]));
  const clock = { move_seconds: 86_400, reaction_seconds: 86_400, bank_seconds: 0 };
  const terms = { visibility: "public", bot_delay_ms: 700 };
  /** @param {object} of @param {string} name */
  const setter = (of, name) => (/** @type {unknown} */ value) => Reflect.set(of, name, value) && page.redraw();

  /** @param {{kind: string, name: string}} seat */
  async function request({ kind, name }) {
    if (kind !== "invite") return ["me", "link", "open"].includes(kind) ? { kind } : { kind: "bot", level: kind };
    const [player] = (await get(`/players?name=${encodeURIComponent(name)}`)).items;
    return player ? { kind, player: player.id } : Promise.reject(`No player is called ${name}.`);
  }

  const start = () =>
    page.act(async () => {
      const wanted = await Promise.all(seats.map(request));
      await create(await signedUp(guest.name), { game: game.id, seats: wanted, options, clock, ...terms });
    });

  /** @param {{kind: string, name: string}} seat @param {number} number */
  const seatRow = (seat, number) =>
    h(
      ".row.ends",
      select(`Seat ${number}`, SEATS, seat.kind, setter(seat, "kind")),
      seat.kind === "invite" && field("Their name", seat.name, setter(seat, "name"), { required: true }),
    );

  /** @param {Api["Option"]} option */
  function optionRow({ name, description, values }) {
    const [value, change] = [options[name], setter(options, name)];
    const control =
      typeof value === "boolean"
        ? checkbox(titled(name), value, change)
        : select(
            titled(name),
            values.map((each) => [each, String(each)]),
            value,
            change,
          );
    return h("div", control, h("p.soft", description));
  }

  const addSeat = () => seats.push({ kind: "heuristic", name: "" }) && page.redraw();
  const dropSeat = () => seats.pop() && page.redraw();
  return () => [
    h("h1", game.title),
    form(
      start,
      { class: "stack" },
      h(
        ".columns",
        panel(
          "Seats, in order of play",
          nameField(),
          seats.map(seatRow),
          h(
            ".row",
            button("Add a seat", addSeat, { disabled: seats.length >= game.max_seats }),
            button("Remove one", dropSeat, { disabled: seats.length <= game.min_seats }),
          ),
        ),
        panel(
          "Clock",
          select("For each move", TIMES, clock.move_seconds, setter(clock, "move_seconds")),
          select("For each reaction", TIMES, clock.reaction_seconds, setter(clock, "reaction_seconds")),
          select("Spare time", BANKS, clock.bank_seconds, setter(clock, "bank_seconds")),
          select("Bots play", PACES, terms.bot_delay_ms, setter(terms, "bot_delay_ms")),
        ),
        panel(
          "Options",
          select("Seen by", SEEN_BY, terms.visibility, setter(terms, "visibility")),
          game.options.map(optionRow),
        ),
      ),
      h("p", h("button.primary", "Create the match")),
    ),
  ];
}

// A match on terms of the player's own: at seats that they choose, or with whoever wants the same.

import { setTitle } from "../lib/alerts.js";
import { get } from "../lib/api.js";
import { button, checkbox, form, panel, select, setter, tabs } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { gameIcon } from "../lib/icons.js";
import { playerField } from "../lib/player-field.js";
import { BOT_DELAY_MS, create, guest, nameField, signedUp } from "../lib/seating.js";
import { BOTS, clockFields, gameField, optionFields } from "../lib/term-fields.js";
import { allGames, newTerms } from "../lib/terms.js";
import { startSeek } from "./seek.js";

/** @type {[string, string][]} */
const PEOPLE = [
  ["me", "Me"],
  ["link", "A friend, by link"],
  ["invite", "A player, by name"],
  ["open", "Anyone"],
];
/** @type {[number, string][]} */
const PACES = [
  [0, "At once"],
  [BOT_DELAY_MS, "Briskly"],
  [2000, "Slowly"],
];
/** @type {[string, string][]} */
const SEEN_BY = [
  ["public", "Anyone, and it is listed"],
  ["unlisted", "Anyone with the link"],
  ["private", "Only its players"],
];
/** @type {[boolean, string][]} */
const WAYS = [
  [false, "Choose them"],
  [true, "Find them for me"],
];
const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];
/** A friend may open a link hours later, while a seek's players are all there. */
const [TABLE_SECONDS, SEEK_SECONDS] = [86_400, 60];

/** @type {Opener} */
export async function setup(page) {
  const invited = page.query.get("invite");
  const [games, rival] = await Promise.all([allGames(), invited && get(`/players/${encodeURIComponent(invited)}`)]);
  const first = page.parts[0] ? games.find((game) => game.id === page.parts[0]) : games[0];
  if (!first) throw "There is no such game.";
  const terms = newTerms(first, TABLE_SECONDS);
  const table = { visibility: "public", bot_delay_ms: BOT_DELAY_MS };
  /** @param {string} kind @param {Api["Player"]} [player] */
  const newSeat = (kind, player) => ({ kind, name: playerField(page, () => {}, player) });
  const seats = [newSeat("me"), rival ? newSeat("invite", rival) : newSeat("link")];
  let seeking = false;
  setTitle("Set up a match");

  const game = () => games.find((each) => each.id === terms.game) ?? first;
  const hasBots = () => !seeking && seats.some((seat) => BOTS.some(([level]) => level === seat.kind));
  const canBeRated = () => seeking || (!hasBots() && table.visibility === "public");

  /** Keeps the number of seats within what the game allows. @param {number} count */
  function resize(count) {
    const wanted = Math.max(game().min_seats, Math.min(game().max_seats, count));
    while (seats.length < wanted) seats.push(newSeat("heuristic"));
    seats.length = wanted;
  }

  /** @param {boolean} chosen */
  function chooseWay(chosen) {
    const [from, to] = chosen ? [TABLE_SECONDS, SEEK_SECONDS] : [SEEK_SECONDS, TABLE_SECONDS];
    if (chosen !== seeking && terms.clock.move_seconds === from) terms.clock.move_seconds = to;
    seeking = chosen;
    page.redraw();
  }

  /** @param {ReturnType<typeof newSeat>} seat */
  async function request({ kind, name }) {
    if (kind === "open" && table.visibility === "private")
      throw "Strangers cannot find a match that only its players see. Invite someone by name or by link.";
    if (kind === "invite") return { kind, player: (await name.player())?.id };
    return BOTS.some(([level]) => level === kind) ? { kind: "bot", level: kind } : { kind };
  }

  const start = () =>
    page.act(async () => {
      const wanted = seeking ? [] : await Promise.all(seats.map(request));
      const me = await signedUp(guest.name);
      if (!seeking) return create(me, { ...terms, ...table, seats: wanted, rated: terms.rated && canBeRated() });
      await startSeek({ ...terms, seats: seats.length });
      location.hash = "#/";
    });

  /** @param {ReturnType<typeof newSeat>} seat @param {number} index */
  const seatRow = (seat, index) =>
    h(
      ".fields.roomy",
      select(`${ORDINALS[index] ?? "Next"} seat`, [...PEOPLE, ...BOTS], seat.kind, setter(page, seat, "kind")),
      seat.kind === "invite" && seat.name.draw("Their name", { required: true }),
    );

  function players() {
    /** @param {string} label @param {number} change @param {number} limit */
    const resizer = (label, change, limit) => {
      const press = () => {
        resize(seats.length + change);
        page.redraw();
      };
      return button(label, press, { disabled: seats.length === limit });
    };
    return panel(
      "Players",
      tabs("How to get opponents", WAYS, seeking, chooseWay),
      nameField(),
      // These come before the seats, so that they stay under the pointer.
      h(
        ".bar",
        h("b", { role: "status" }, `${seats.length} players`),
        h(".row", resizer("Remove one", -1, game().min_seats), resizer("Add a seat", 1, game().max_seats)),
      ),
      seeking ? h("p.soft", "You meet whoever asks for the same terms, the nearest rating first.") : seats.map(seatRow),
      hasBots() && select("Bots play", PACES, table.bot_delay_ms, setter(page, table, "bot_delay_ms")),
    );
  }

  const rated = () =>
    canBeRated()
      ? h(
          "div",
          checkbox("Rated", terms.rated, setter(page, terms, "rated")),
          h("p.soft", "The result moves the players' ratings."),
        )
      : h("p.soft", "This match cannot be rated. That needs a listed match with no bots.");

  return () => {
    resize(seats.length);
    return h(
      ".page",
      h(".heading", gameIcon(terms.game), h(".what", h("p.kicker", "Set up a match"), h("h1", game().title))),
      form(
        start,
        { class: "stack" },
        h(
          ".columns.tops",
          h(
            ".stack",
            players(),
            panel(
              "Clock",
              clockFields(page, terms),
              h("p.soft", "When time runs out, a move is made for you. Three such turns in a row forfeit the match."),
            ),
          ),
          panel(
            "Game",
            h(
              ".fields.roomy",
              gameField(page, games, terms),
              !seeking && select("Seen by", SEEN_BY, table.visibility, setter(page, table, "visibility")),
            ),
            rated(),
            optionFields(page, games, terms),
          ),
        ),
        h(
          ".row.answers",
          h("a.button", { href: "#/" }, "Cancel"),
          h("button.primary", seeking ? "Find opponents" : "Create the match"),
        ),
      ),
    );
  };
}

// The form for a new tournament.

import { setTitle } from "../lib/alerts.js";
import { now, post } from "../lib/api.js";
import { checkbox, field, form, panel, radios, select, setter } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { playerNamed } from "../lib/players.js";
import { guest, signedUp, withName } from "../lib/seating.js";
import { clockFields, gameField, optionFields } from "../lib/term-fields.js";
import { allGames, newTerms } from "../lib/terms.js";
import { span } from "../lib/words.js";

const YEAR_MS = 365 * 86_400_000;
/** @type {[string, Child][]} */
const FORMATS = [
  ["round-robin", ["Round robin", h("span.soft", "Everyone meets everyone. Up to 64 players.")]],
  ["swiss", ["Swiss", h("span.soft", "Fewer rounds, between players on like points. Up to 512.")]],
];
/** @type {Record<string, {most: number, usual: string}>} */
const ROUNDS = {
  "round-robin": { most: 126, usual: "All meet once" },
  swiss: { most: 30, usual: "To find a winner" },
};
/** @type {[number | undefined, string][]} */
const JOIN_TIMES = [120, 300, 900, 3600, 86_400, 259_200].map((seconds) => [seconds, span(seconds)]);
/** @type {[boolean, string][]} */
const STARTS = [
  [false, "When I say"],
  [true, "At a set time"],
];
/** @type {[boolean, string][]} */
const ENTRIES = [
  [false, "Anyone"],
  [true, "Only those I invite"],
];

/** @param {string} typed in the player's own time zone */
function startTime(typed) {
  const time = new Date(typed).getTime();
  if (!(time > now() && time < now() + YEAR_MS)) throw "Choose a start in the future, and within a year.";
  return new Date(time).toISOString();
}

/** @param {string} typed a name on each line */
async function invitedIds(typed) {
  const names = new Set(typed.split("\n").flatMap((name) => name.trim() || []));
  if (!names.size) throw "Name at least one player to invite.";
  const ids = [];
  for (const name of names) ids.push((await playerNamed(name)).id);
  return ids;
}

/** @type {Opener} */
export async function newTournament(page) {
  const games = await allGames();
  const terms = { ...newTerms(games[0]), name: "", format: "round-robin", join_seconds: undefined };
  const typed = { rounds: "", timed: false, start: "", closed: false, names: "", playing: false };
  const set = (/** @type {keyof typeof typed} */ name) => setter(page, typed, name);

  const create = () =>
    page.act(async () => {
      const starts_at = typed.timed ? startTime(typed.start) : null;
      const invited = typed.closed ? await invitedIds(typed.names) : null;
      await signedUp(guest.name);
      const { id } = await post("/tournaments", { ...terms, rounds: Number(typed.rounds) || null, starts_at, invited });
      // The tournament exists even if this is refused, and its page has the same button.
      if (typed.playing) await post(`/tournaments/${id}/join`).catch(page.fail);
      location.hash = `#/tournament/${id}`;
    });

  function outline() {
    const { most, usual } = ROUNDS[terms.format];
    return panel(
      "The tournament",
      field("Its name", terms.name, setter(page, terms, "name"), { required: true, maxlength: 100 }),
      h("p.soft", "The name is public, and cannot be changed."),
      radios("Format", FORMATS, terms.format, setter(page, terms, "format")),
      h(
        ".fields",
        field("Rounds", typed.rounds, set("rounds"), { type: "number", min: 1, max: most, placeholder: usual }),
        select("Starts", STARTS, typed.timed, set("timed")),
        select("Who may enter", ENTRIES, typed.closed, set("closed")),
      ),
      typed.timed &&
        field("Start, in your time", typed.start, set("start"), { type: "datetime-local", required: true }),
      typed.closed &&
        field("Their names, one on each line", typed.names, set("names"), { tag: "textarea", rows: 4, required: true }),
      checkbox("I play too", typed.playing, set("playing")),
    );
  }

  function matches() {
    const usual = `As usual: ${span(Math.max(300, terms.clock.move_seconds))}`;
    return panel(
      "Its matches",
      gameField(page, games, terms),
      clockFields(page, terms),
      select(
        "Time to take a seat in each round",
        [[undefined, usual], ...JOIN_TIMES],
        terms.join_seconds,
        setter(page, terms, "join_seconds"),
      ),
      checkbox("Rated", terms.rated, setter(page, terms, "rated")),
      optionFields(page, games, terms),
    );
  }

  setTitle("New tournament");
  return () =>
    form(
      create,
      { class: "page" },
      h("h1", "New tournament"),
      h(".columns.tops", outline(), matches()),
      h(".columns", withName(h("button.primary", "Create the tournament")), h("div")),
    );
}

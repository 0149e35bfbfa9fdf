// The first screen: the games, the player's own matches, and those of others.
import { passwordNudge } from "../account/nudge.js";
import { account } from "../lib/api.js";
import { button, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { gameIcon } from "../lib/icons.js";
import { ratingText } from "../lib/players.js";
import { BOT_DELAY_MS, create, guest, nameField, signedUp } from "../lib/seating.js";
import { myProfile } from "../lib/session.js";
import { allGames, newTerms, termsInBrief } from "../lib/terms.js";
import { gameName } from "../lib/words.js";
import { myMatches } from "./mine.js";
import { otherMatches } from "./open.js";
import { mySeek, startSeek, withdraw } from "./seek.js";

/** One set of terms for each game, so that the few who are looking at any time meet.
 * @param {Api["GameOutline"]} game */
const usualTerms = (game) => ({ ...newTerms(game), seats: game.min_seats, rated: true });

/** Whether a seek has these terms. @param {Api["Seek"] | null} seek @param {ReturnType<typeof usualTerms>} terms */
function isOn(seek, { game, seats, rated, clock, options }) {
  return (
    seek?.game === game &&
    seek.seats === seats &&
    seek.rated === rated &&
    [seek.clock.move_seconds, seek.clock.reaction_seconds].every((seconds) => seconds === clock.move_seconds) &&
    seek.clock.bank_seconds === clock.bank_seconds &&
    Object.entries(options).every(([name, value]) => Reflect.get(seek.options, name) === value)
  );
}

/** @type {Opener} */
export async function lobby(page) {
  /** @param {(me: Account) => Promise<unknown>} task */
  const asPlayer = (task) => page.act(async () => task(await signedUp(guest.name)));
  const seekOn = (/** @type {object} */ terms) => asPlayer(() => startSeek(terms));
  const [games, profile, mine, others] = await Promise.all([
    allGames(),
    account() && myProfile(),
    myMatches(page),
    otherMatches(page, seekOn),
  ]);
  const nudge = passwordNudge(page, profile);
  const hasPlayed = Object.values(profile?.record ?? {}).some((record) => record.played + record.practice.played > 0);

  /** @param {Api["GameOutline"]} game */
  function poster(game) {
    const terms = usualTerms(game);
    const waiting = others.seeks().filter((seek) => isOn(seek, terms)).length;
    const rating = profile?.ratings[game.id];
    const seats = [{ kind: "me" }, ...Array(game.min_seats - 1).fill({ kind: "bot" })];
    const playBots = () => asPlayer((me) => create(me, { game: game.id, seats, bot_delay_ms: BOT_DELAY_MS }));
    const looking = isOn(mySeek(), terms);
    const label = [
      h(
        "span",
        looking ? "Looking… Press to stop" : "Play a person",
        waiting > 0 && h("span.badge", `${waiting} waiting`),
      ),
      h("small", termsInBrief(terms)),
    ];
    return h(
      "article.poster",
      { "data-game": game.id, "aria-label": gameName(game.id) },
      h(
        ".heading",
        gameIcon(game.id),
        h(
          ".what",
          h("h2", gameName(game.id)),
          h(
            "p.soft",
            `${game.min_seats} to ${game.max_seats} players`,
            rating && ` · Your rating: ${ratingText(rating)}`,
          ),
        ),
      ),
      h("p.summary", game.summary),
      button(label, () => (looking ? page.act(withdraw) : seekOn(terms)), { class: looking ? "pair" : "pair primary" }),
      button("Play the bots", playBots, { class: "centred" }),
      h("a.button", { href: `#/new/${game.id}` }, "Set up a match"),
    );
  }

  const welcome = () =>
    h(
      ".hero",
      h(
        "div",
        h("h1", "Card games with a referee you can check"),
        h(
          "p",
          "No move is lost, no hidden card is shown, and every finished match can be verified down to the shuffle.",
        ),
      ),
      form(() => asPlayer(async () => {}), {}, nameField(h("button", "Use this name"))),
    );

  // Once it has been shown, the welcome keeps its place, so that the buttons stay under the pointer.
  const isNew = !account();
  const greeting = () =>
    h(
      ".hero",
      h(
        "div",
        h("h1", { tabindex: -1, "data-landing": true }, "Welcome, ", h("bdi", account()?.name)),
        h("p", "Pick a game. If it is new to you, try the bots first: the rules are beside the table."),
      ),
    );

  return () =>
    h(
      ".page.lobby",
      isNew ? (account() ? greeting() : welcome()) : h("h1.unseen", "Play"),
      hasPlayed && nudge(),
      h(".posters", games.map(poster)),
      account() ? [mine(), h(".stack", others.open(), others.watch())] : [others.open(), others.watch()],
    );
}

// The tables of one round.
import { account } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { playerLink } from "../lib/players.js";
import { listed, seatName } from "../lib/words.js";
import { addressOf, resultFor } from "./wording.js";

/** @param {Api["Pairing"]} pairing @param {Api["MatchSummary"]} [match] */
function progress(pairing, match) {
  if (pairing.outcome) return { win: "Replay", walkover: "Walkover" }[pairing.outcome] ?? resultFor(pairing, 0);
  if (!match) return "Being set up";
  if (match.paused) return "Paused";
  const absent = match.seats.filter(({ status }) => status === "empty");
  if (match.status === "waiting") return `Waiting for ${absent.length > 1 ? "both" : listed(absent.map(seatName))}`;
  return match.status === "playing" ? "In play: watch" : "Just ended";
}

/** @param {Api["Pairing"]} pairing @param {Api["MatchSummary"]} [match] */
function row(pairing, match) {
  const { players, points, winner } = pairing;
  const side = (/** @type {Api["Player"] | undefined} */ player) =>
    h("p.names", { class: winner && winner.id !== player?.id && "beaten" }, player && playerLink(player));
  const told = progress(pairing, match);
  const link = { href: addressOf(pairing), "aria-label": `${told}: ${players.map(({ name }) => name).join(" v ")}` };
  return h(
    "li.pairing",
    { key: players[0].id, class: players.some(({ id }) => id === account()?.id) && "due" },
    side(players[0]),
    h(
      ".middle",
      h("b", points?.join(" – ") ?? "v"),
      pairing.match && (match || pairing.outcome) ? h("a.whole.soft", link, told) : h("span.soft", told),
    ),
    side(players[1]),
  );
}

/** Gives a function that draws the present round, or the one that the reader has turned to. @param {Page} page */
export function roundPanel(page) {
  /** @type {number | null} */
  let chosen = null;

  /** @param {Api["Tournament"]} tournament @param {Map<string, Api["MatchSummary"]>} matches */
  return ({ round, rounds, pairings }, matches) => {
    const shown = chosen ?? round;
    /** @param {number} to @param {string} sign @param {string} label */
    function turn(to, sign, label) {
      const go = () => {
        chosen = to === round ? null : to;
        page.redraw();
      };
      return button(sign, go, { "aria-label": label, disabled: to < 1 || to > round });
    }
    return h(
      "section.panel",
      h(
        ".bar",
        h("h2", `Round ${shown} of ${rounds}`),
        round > 1 && h(".row", turn(shown - 1, "‹", "Previous round"), turn(shown + 1, "›", "Next round")),
      ),
      h(
        "ul.rows",
        pairings.filter((each) => each.round === shown).map((each) => row(each, matches.get(each.match ?? ""))),
      ),
    );
  };
}

// The analysis of a finished match: asking for it, and its turning points.
import { account, get, post } from "../lib/api.js";
import { button, form, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { guest, signedUp, withName } from "../lib/seating.js";

const [MOST_MISTAKES, MOST_SWINGS] = [8, 4];
/** A smaller change in a seat's chance is within the error of the estimate. */
const SWING = 0.03;
const ESTIMATE = "The chances are estimated from all the cards, hidden ones too, so even the deal can favour a side.";
const WAIT_SECONDS = 10;

/** `change` is in the chance of `seat`, who made the mistake, or whom the swing favours.
 * @typedef {{position: Api["Position"], seat: number, change: number, kind: string}} TurningPoint */

/** Returns the costliest mistakes and the largest other swings, in the order of play.
 * @param {Api["Position"][]} positions @returns {TurningPoint[]} */
function turningPoints(positions) {
  const found = positions.slice(1).map((position, before) => {
    const { better, chances, luck, seat: mover } = position;
    if (better && mover !== null) return { position, seat: mover, change: -better.cost, kind: "Mistake" };
    const gains = chances.map((chance, seat) => chance - positions[before].chances[seat]);
    const change = Math.max(...gains);
    const seat = gains.indexOf(change);
    return { position, seat, change, kind: luck[seat] > change / 2 ? "Luck" : "Swing" };
  });
  const largest = found.toSorted((one, other) => Math.abs(other.change) - Math.abs(one.change));
  const mistakes = largest.filter(({ position }) => position.better).slice(0, MOST_MISTAKES);
  const swings = largest.filter(({ change }) => change >= SWING).slice(0, MOST_SWINGS);
  return found.filter((each) => mistakes.includes(each) || swings.includes(each));
}

/** @param {Page} page @param {string} id @param {string[]} names */
export async function analysisOf(page, id, names) {
  const path = `/matches/${id}/analysis`;
  const analysis = {
    status: "none",
    /** @type {Api["Position"][]} */
    positions: [],
    /** @type {TurningPoint[]} */
    turns: [],
    panel,
  };

  /** @param {{status: string, positions?: Api["Position"][]}} reply */
  function take({ status, positions = [] }) {
    if (analysis.status === "pending" && status === "none") page.fail("The analysis failed. You can ask again.");
    Object.assign(analysis, { status, positions, turns: turningPoints(positions) });
    page.redraw();
    if (status !== "pending" || page.leaving.aborted) return;
    get(`${path}?optional=true&wait=${WAIT_SECONDS}`).then(take, page.fail);
  }

  /** Asking takes an account, so a visitor's first press brings up the field for a name. */
  let naming = false;

  function ask() {
    if (account() || naming) return page.act(() => signedUp(guest.name).then(async () => take(await post(path))));
    naming = true;
    page.redraw();
  }

  /** @param {{at: number, events: Api["Event"][], go(seq: number): void, tryOut(seq: number, seat: number): unknown}} replay */
  function panel({ at, events, go, tryOut }) {
    if (analysis.status === "none") {
      const offer = naming
        ? "Choose a name first. It is all that an account needs."
        : "See each side's chances move by move, and where the match was won and lost.";
      const submit = h("button.primary", { "data-landing": true }, "Analyse this match");
      return form(ask, { class: "stack" }, h("p.soft", offer), naming ? withName(submit) : h("div", submit));
    }
    if (analysis.status === "pending") {
      return h(
        ".stack",
        { role: "status" },
        h("p.soft", "Analysing every move. You can look around meanwhile."),
        h("progress", { "aria-label": "Analysis" }),
      );
    }

    /** @param {TurningPoint} turn */
    function item({ position: { seq, better }, seat, change, kind }) {
      const jump = [
        h(
          "span.turn-title",
          seatTag(seat, names[seat]),
          h(
            "b",
            { class: better ? "bad" : "good" },
            `${kind} ${change > 0 ? "+" : "−"}${Math.round(100 * Math.abs(change))}%`,
          ),
        ),
        h("span.turn-text", h("span.soft", `${seq}. `), better ? better.played : events[seq - 1].text),
      ];
      return h(
        "li",
        { key: seq, class: seq === at && "turn-here" },
        button(jump, () => go(seq), { class: "quiet", "aria-current": seq === at }),
        better &&
          h(
            ".turn-better",
            h("p", h("b", "Better: "), better.label),
            button("Try it", () => tryOut(seq - 1, seat), { "aria-label": `Try it: ${better.label}` }),
          ),
      );
    }
    return [
      analysis.turns.length
        ? h("ol.turns", { "aria-label": "Turning points" }, analysis.turns.map(item))
        : h("p", "No move changed the chances by much."),
      h("p.soft", ESTIMATE),
    ];
  }

  take(await get(`${path}?optional=true`));
  return analysis;
}

// A seek has been matched: each player says that they are there before any clock starts.
import { get, now, post, Refused } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { avatar, ratingText } from "../lib/players.js";
import { join, mySeat } from "../lib/seating.js";
import { termsInFull } from "../lib/terms.js";
import { duration } from "../lib/words.js";
import { wordsFor } from "../shell/page.js";

/** `declined` is this player's doing, and `refused` another's. After `lapsed`, the seek says whose it was.
 * @typedef {"started" | "declined" | "refused" | "lapsed"} Outcome */

/** @param {Api["View"]} view @returns {Outcome | null} */
function outcomeOf({ status, seats, started_at }) {
  if (started_at) return "started";
  if (mySeat({ seats })?.declined) return "declined";
  if (status === "cancelled") return "lapsed";
  return seats.some((seat) => seat.declined) ? "refused" : null;
}

/** @param {Api["View"]} view @returns {Promise<(Api["Profile"] | undefined)[]>} */
const profilesOf = (view) =>
  Promise.all(view.seats.map(({ player }) => player && get(`/players/${player.id}`).catch(() => undefined)));

/** Asks, and waits for the others. @param {string} match @param {AbortSignal} over @returns {Promise<Outcome | null>} */
export async function readyCheck(match, over) {
  const path = `/matches/${match}`;
  /** @type {Api["View"]} */
  let view = await get(path);
  const profiles = await profilesOf(view);
  let trouble = "";

  /** @param {() => Promise<Api["View"]>} send */
  const answer = (send) => () =>
    send()
      .then(take, (error) => (trouble = wordsFor(error)))
      .then(() => dialog?.redraw());
  const take = (/** @type {Api["View"]} */ next) => (view = next.seq >= view.seq ? next : view);
  const leave = async () => (await post(`${path}/leave`)).view;

  /** @param {Api["Seat"]} seat */
  function row(seat) {
    const player = seat.player ?? { id: "", name: "A player" };
    return h(
      "li",
      avatar(player),
      h(".what", h("b.who", h("bdi", player.name)), h("p.soft", ratingText(profiles[seat.seat]?.ratings[view.game]))),
      seat.status === "empty" ? h("span.soft", "Not yet") : h("b.good", "✓ Ready"),
    );
  }

  function content() {
    const ready = view.you !== null;
    const left = h("span", { role: "timer" }, duration(Date.parse(view.join_by ?? "") - now()));
    const waitingFor = view.seats.length > 2 ? "the others" : "your opponent";
    return {
      title: ready ? `Waiting for ${waitingFor}` : "Match found. Are you ready?",
      body: [
        h("ul.rows", { "aria-live": "polite" }, view.seats.map(row)),
        termsInFull(view),
        h("p.bad.outcome", { role: "alert" }, trouble),
        h(
          ".row.answers",
          h("span.soft.countdown", left, " to answer"),
          button(ready ? "Leave" : "Decline", answer(leave)),
          button(
            ready ? "Ready" : "I am ready",
            answer(async () => (view.you === null ? join(view) : view)),
            { class: "primary", "aria-disabled": ready },
          ),
        ),
      ],
    };
  }

  const dialog = outcomeOf(view) ? null : openDialog(content, { insistent: true });
  const ticking = setInterval(() => dialog?.redraw(), 1000);
  over.addEventListener("abort", () => dialog?.close());
  try {
    while (!(outcomeOf(view) || over.aborted)) {
      take(await get(`${path}?after=${view.seq}&wait=10`));
      dialog?.redraw();
    }
    if (outcomeOf(view) !== "refused") return outcomeOf(view);
    // Whoever declined may have changed their mind meanwhile, and the match has then started.
    return await leave().then(
      () => "refused",
      (error) => (error instanceof Refused ? get(path).then(outcomeOf) : Promise.reject(error)),
    );
  } finally {
    clearInterval(ticking);
    dialog?.close();
  }
}

// The arbiter's form. Nothing is chosen to begin with, and nothing is sent until it has been confirmed.
import { post } from "../lib/api.js";
import { checkbox, form, radios } from "../lib/controls.js";
import { confirmed } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { outcome, seatName } from "../lib/words.js";
import { draftOf, reasonField } from "./statements.js";
import { consequence } from "./wording.js";

/** @type {Record<string, {label: string, verdict: string, remedy: string}>} */
const RULINGS = {
  reject: { label: "Reject it", verdict: "rejected", remedy: "none" },
  uphold: { label: "Uphold it, and change nothing", verdict: "upheld", remedy: "none" },
  winners: { label: "Uphold it, and name the winner", verdict: "upheld", remedy: "set_result" },
  draw: { label: "Uphold it, and call a draw", verdict: "upheld", remedy: "set_result" },
  void: { label: "Uphold it, and void the match", verdict: "upheld", remedy: "void" },
};

/** What a new result would take the place of. @param {Hearing} hearing */
function warning({ view, others }) {
  if (!view?.result) return view?.status === "playing" && "This ends the match, which is still being played.";
  const earlier = others.find(({ ruling }) => ruling && ruling.seq === view.result?.amended_by)?.ruling;
  const what = earlier ? `the earlier ruling by ${earlier.player.name}` : "the present result";
  return `This replaces ${what}: ${outcome({ ...view, result: { ...view.result, amended_by: undefined } })}.`;
}

/** Gives a function that draws the form.
 * @param {Page} page @param {string} id the dispute's @param {() => Promise<Hearing>} reload */
export function rulingForm(page, id, reload) {
  const draft = draftOf(`ruling:${id}`, { choice: "", winners: /** @type {number[]} */ ([]), reason: "" });
  let fault = "";

  /** @param {Parameters<typeof draft.change>[0]} changes */
  function change(changes) {
    draft.change(changes);
    fault = "";
    page.redraw();
  }

  async function review() {
    const { choice, winners, reason } = draft.read();
    if (choice === "winners" && !winners.length) fault = "Tick who wins, or choose a draw.";
    if (fault) return page.redraw();
    const { verdict, remedy } = RULINGS[choice];
    const ruling = { verdict, remedy, reason, winners: { winners, draw: [] }[choice] };
    // Another arbiter may have ruled while this one was writing.
    const hearing = await reload();
    if (hearing.dispute.ruling) return page.fail("Another arbiter has just ruled on this dispute.");
    const sure = await confirmed({
      title: verdict === "upheld" ? "Uphold this dispute?" : "Reject this dispute?",
      text: [
        h("p", h("b", consequence(ruling, hearing.dispute.seats)), " ", remedy !== "none" && warning(hearing)),
        h("blockquote", { dir: "auto" }, reason),
        h("p.soft", "The players are told. A ruling cannot be taken back."),
      ],
      yes: "Give the ruling",
      no: "Go back",
    });
    if (!sure) return;
    await page.act(async () => {
      await post(`/disputes/${id}/ruling`, ruling);
      draft.forget();
      await reload();
    });
  }

  /** @param {Hearing} hearing */
  return (hearing) => {
    const { choice, winners } = draft.read();
    const possible = Object.entries(RULINGS).filter(([, { remedy }]) => remedy === "none" || hearing.view?.started_at);
    const winner = (/** @type {Api["DisputeSeat"]} */ seat) =>
      checkbox(h("bdi", seatName(seat)), winners.includes(seat.seat), (ticked) =>
        change({ winners: [...winners.filter((each) => each !== seat.seat), ...(ticked ? [seat.seat] : [])].sort() }),
      );
    const replaces = choice && RULINGS[choice].remedy !== "none" && warning(hearing);
    return form(
      () => review().catch(page.fail),
      { class: "panel" },
      h("h2", "Your ruling"),
      radios(
        "Decision",
        possible.map(([key, { label }]) => [key, label]),
        choice,
        (choice) => change({ choice }),
      ),
      choice === "winners" && h("fieldset", h("legend", "Who wins"), hearing.dispute.seats.map(winner)),
      fault && h("p.bad", { role: "alert" }, fault),
      replaces && h("p.caution", replaces),
      reasonField("Your reasons, for the players to read", draft),
      h("p", h("button.primary", "Review the ruling")),
    );
  };
}

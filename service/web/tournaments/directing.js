// The director's controls.
import { button, form, select } from "../lib/controls.js";
import { confirmed, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";

/** Asks whom to remove. Gives their id, or "" if the director thinks better of it.
 * @param {Api["Tournament"]} tournament */
async function whomToRemove({ entrants, status }) {
  /** @type {[string, string][]} */
  const options = entrants.filter((each) => each.status === "playing").map(({ id, name }) => [id, name]);
  let [chosen, sure] = ["", false];
  const choose = (/** @type {string} */ id) => {
    chosen = id;
    dialog.redraw();
  };
  const submit = () => {
    sure = true;
    dialog.close();
  };
  const after = status === "playing" ? "They lose any match that is not over, keep their points, and" : "They";
  const dialog = openDialog(() => ({
    title: "Remove a player",
    body: form(
      submit,
      { class: "stack" },
      select("Player", [["", "Choose…"], ...options], chosen, choose),
      h("p", `${after} cannot enter again.`),
      h(
        ".row.answers",
        button("Cancel", () => dialog.close()),
        h("button.danger", { disabled: !chosen }, "Remove"),
      ),
    ),
  }));
  await dialog.closed;
  return sure ? chosen : "";
}

/** @param {Page} page @param {Api["Tournament"]} tournament @param {Command} send */
export function directing(page, tournament, send) {
  const { status, entrants, paused } = tournament;
  /** @param {string} command @param {Parameters<typeof confirmed>[0]} [question] */
  const order = (command, question) => async () => {
    if (!question || (await confirmed(question))) await page.act(() => send(command));
  };
  const start = order("start", {
    title: `Start with ${counted(entrants.length, "player")}?`,
    text: "Entries close, and the first round is paired at once.",
    yes: "Start",
  });
  const cancel = order("cancel", {
    title: "Call off the tournament?",
    text: "Its matches that are not over are called off too. This cannot be undone.",
    yes: "Call it off",
    no: "Keep it",
    danger: true,
  });
  async function remove() {
    const player = await whomToRemove(tournament);
    if (player) await page.act(() => send("remove", { player }));
  }

  const waiting = status === "waiting";
  const advice = waiting
    ? entrants.length < 2
      ? "It needs two players to start. Send them this page's address."
      : "Start it once everyone has entered."
    : paused
      ? "Every clock is stopped, and no round is paired."
      : "Each round starts by itself when the last is over.";
  return h(
    "section.panel.bar.tournament-call",
    h("div", h("h2", "You are the director"), h("p.soft", advice)),
    h(
      ".row",
      waiting && button("Start", start, { class: "primary", disabled: entrants.length < 2 }),
      !waiting && (paused ? button("Resume", order("resume"), { class: "primary" }) : button("Pause", order("pause"))),
      entrants.length > 0 && button("Remove a player", remove),
      button("Call off", cancel),
    ),
  );
}

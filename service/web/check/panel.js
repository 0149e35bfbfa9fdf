// What this browser has checked of a match that is over.
import { button, copyable, save } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { newReceipts } from "../lib/store.js";
import { outcome } from "../lib/words.js";
import { bundle, examine } from "./evidence.js";
import { isWellFormed } from "./log.js";

/** The worst finding decides. @param {Finding[]} findings */
function verdictOf(findings) {
  const first = (/** @type {Finding["state"]} */ state) => findings.find((each) => each.state === state);
  const [fault, error, block] = [first("failed"), first("error"), first("blocked")];
  const also = findings.flatMap(({ state, why }) => (state === "unchecked" && why) || []);
  const rules = [
    "The referee judges each move in play. Here they were not checked against the rules again.",
    ...also,
  ].join(" ");
  if (fault) {
    const title = fault.ofView ? "✗ The server contradicts its own log." : "✗ This log is not sound.";
    return { kind: "failed", title, more: fault.text };
  }
  if (error) return { kind: "error", title: "✗ The check failed.", more: error.text };
  if (block) return { kind: "partial", title: `Only partly checked: ${block.why}.`, more: rules };
  return { kind: "passed", title: "✓ The log is whole and signed.", more: rules };
}

/** @type {Record<Finding["state"], [string, string]>} */
const MARKS = {
  passed: ["good", "✓ "],
  failed: ["bad", "✗ "],
  error: ["bad", "✗ "],
  blocked: ["wary", "Not checked: "],
  unchecked: ["soft", "Not checked: "],
};

const ADVICE = {
  failed: "Save the evidence now, while the server still sends it.",
  error: "So nothing about this match is confirmed. Try again, and save the evidence if it still fails.",
};

/** @param {Finding} finding */
const line = ({ state, text }) => h("li", h(`b.${MARKS[state][0]}`, MARKS[state][1]), text);

/** Gives a function that draws the check of a view, and starts it again when the view or the receipts change.
 * Its `view` and `outcome` have the log's result, which is the one that was checked. `doubted` is true if a check failed.
 * @param {Page} page @param {string} id */
export function proof(page, id) {
  /** @type {{of: string, examined?: Examined} | null} */
  let latest = null;

  function again() {
    latest = null;
    page.redraw();
  }

  const name = `hustings-${id}.zip`;
  const download = () => page.act(async () => save(name, await bundle(id, latest?.examined)));

  /** @param {Examined} examined @param {ReturnType<typeof verdictOf>} verdict */
  function details({ findings, logged }, { kind, title, more }) {
    const bad = kind === "failed" || kind === "error";
    // Ticks under a fault would reassure, though a check that passes proves little about a bad log.
    const rest = bad
      ? findings.filter(({ state, text }) => ["failed", "error"].includes(state) && text !== more)
      : findings.toSorted((one, other) => Number(other.state === "passed") - Number(one.state === "passed"));
    return h(
      "details.proof",
      { open: bad, "data-verdict": kind },
      h("summary", h("b", title), " ", h("span", more)),
      bad && h("p", logged && "This page shows the result from the log. ", ADVICE[kind]),
      rest.length > 0 && h("ul.findings", rest.map(line)),
      h(
        ".row",
        button("Download the evidence", download),
        kind !== "passed" && button("Check again", again),
        h("span.soft", "One file, with the log, the ledger's proof, the server's keys and your receipts."),
      ),
      copyable("Then run this in the same folder", `hustings verify ${name}`),
    );
  }

  /** @param {Api["View"]} announced */
  return (announced) => {
    const { seq, result, seats, game, commitment } = announced;
    // The stream can end a match before the reply with its last receipt has come.
    const of = JSON.stringify([seq, result, seats, game, commitment, newReceipts.get(id)]);
    if (latest?.of !== of) {
      /** @type {NonNullable<typeof latest>} */
      const started = { of };
      latest = started;
      examine(id, announced).then((examined) => {
        started.examined = examined;
        page.redraw();
      });
    }
    const { examined } = latest;
    const view = { ...announced, ...examined?.logged };
    const garbled = view.result && !isWellFormed(view.result, view.seats);
    const told = garbled ? "no readable result" : outcome(view);
    return {
      view: garbled ? { ...view, result: null } : view,
      outcome: examined?.logged || !(examined || garbled) ? told : `Not confirmed: ${told}`,
      doubted: Boolean(examined?.findings.some(({ state }) => state === "failed" || state === "error")),
      panel: examined ? details(examined, verdictOf(examined.findings)) : h("p.proof", "Checking the log…"),
    };
  };
}

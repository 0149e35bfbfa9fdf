// How a match came out, and what this browser has checked of it.
import { getText } from "../lib/api.js";
import { button, save, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { check } from "../lib/proof.js";
import { receiptsOf } from "../lib/store.js";
import { seatName } from "../lib/words.js";

/** @param {Api["View"]} view */
export function standings({ result, seats }) {
  const place = (/** @type {Api["Standing"]} */ { seat, rank, score }) =>
    h("li", h("b", `${rank}.`), seatTag(seat, seatName(seats[seat])), h("span.soft", score.toLocaleString("en-US")));
  return result && h("ol.standings", result.standings.map(place));
}

/** Starts the check, and gives what draws it. @param {Page} page @param {string} id */
export function proof(page, id) {
  /** @type {Finding[]} */
  let findings = [];
  check(id).then((found) => {
    findings = found;
    page.redraw();
  }, page.fail);

  const saveMatch = () => page.act(async () => save(`${id}.jsonl`, await getText(`/matches/${id}/export`)));
  const saveReceipts = () => page.act(async () => save(`${id}-receipts.json`, JSON.stringify(await receiptsOf(id))));
  /** @param {Finding} finding */
  function line({ holds, text }) {
    const [kind, word] = holds === null ? ["soft", "Not checked: "] : holds ? ["good", "✓ "] : ["bad", "✗ Failed: "];
    return h("li", h(`b.${kind}`, word), text);
  }

  return () => {
    const failed = findings.some((finding) => finding.holds === false);
    const passed = findings.filter((finding) => finding.holds).length;
    const verdict = failed
      ? h("b.bad", "✗ This log is not sound")
      : passed
        ? h("b.good", `✓ ${passed} checks passed in this browser`)
        : "Not checked";
    return h(
      "details.proof",
      { open: failed },
      h("summary", findings.length ? verdict : "Checking the log…"),
      h("ul.findings", findings.map(line)),
      h(".row", button("Download the match", saveMatch), button("Download my receipts", saveReceipts)),
    );
  };
}

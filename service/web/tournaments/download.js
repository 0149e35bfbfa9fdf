// One file with a tournament and its matches, and the command that checks it.
import { zip } from "../check/zip.js";
import { getText, TooSlow } from "../lib/api.js";
import { button, copyable, panel, save } from "../lib/controls.js";
import { h } from "../lib/dom.js";

const PATIENCE_MS = 60_000;
/** With more matches than this, a browser would hold too much in memory. */
const MOST_MATCHES = 300;

/** @param {string} path */
const fetched = (path) =>
  getText(path, PATIENCE_MS).catch((error) => Promise.reject(error instanceof TooSlow ? error.message : error));

/** The matches whose results a tournament's log has. @param {string} log */
function matchesIn(log) {
  const lines = log.trim().split("\n");
  const results = lines.map((line) => JSON.parse(line)).filter(({ type }) => type === "result.recorded");
  return [...new Set(results.map(({ data }) => String(data.match)))];
}

/** Gives a function that draws the panel. @param {Page} page @param {string} id */
export function downloadPanel(page, id) {
  const name = `hustings-${id}.zip`;
  let progress = "";

  async function download() {
    // The tournament comes first, so that each match has reached the event that it names.
    const files = { [`${id}.jsonl`]: await fetched(`/tournaments/${id}/export`) };
    const matches = matchesIn(files[`${id}.jsonl`]);
    for (const [done, match] of matches.entries()) {
      if (page.leaving.aborted) return;
      progress = `Match ${done + 1} of ${matches.length}…`;
      page.redraw();
      files[`${match}.jsonl`] = await fetched(`/matches/${match}/export`);
    }
    save(name, zip({ ...files, "keys.json": await fetched("/keys") }));
  }

  /** This avoids `page.act`, which would make the director's buttons wait for the download. */
  async function start() {
    await download().catch(page.fail);
    progress = "";
    page.redraw();
  }

  /** @param {Api["Tournament"]} tournament */
  return ({ pairings }) =>
    panel(
      "Check the table",
      h("p.soft", "Anyone can check every pairing, move and point on their own computer, with the Hustings program."),
      pairings.length > MOST_MATCHES
        ? copyable(
            "Run this",
            `hustings export cup --server ${location.origin} --tournament ${id} && hustings verify cup`,
          )
        : [
            h(".row", button("Download the tournament", start), h("span.soft", progress)),
            copyable("Then run this in the same folder", `hustings verify ${name}`),
          ],
    );
}

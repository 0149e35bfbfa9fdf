// What a screen is given: its address, and ways to draw itself, act and report trouble.
import { Refused } from "../lib/api.js";

const BUG = "Something went wrong on this page. Reloading it may help.";

/** @param {unknown} error a refusal, words for the player, or a bug */
export function wordsFor(error) {
  if (typeof error === "string") return error;
  if (error instanceof Refused) return error.message;
  console.error(error);
  return BUG;
}

/** @param {string} address what follows `#/` @param {AbortSignal} leaving @param {() => void} draw */
export function newPage(address, leaving, draw) {
  const [path, query] = address.split(/\?(.*)/);
  const [name, ...parts] = path.split("/").map(encodeURIComponent);
  let [queue, tasks] = [Promise.resolve(), 0];

  /** @type {Page & {name: string, path: string, trouble: string}} */
  const page = {
    name,
    path,
    parts,
    query: new URLSearchParams(query),
    leaving,
    busy: false,
    trouble: "",
    redraw() {
      if (!leaving.aborted) draw();
    },
    fail(error) {
      page.trouble = wordsFor(error);
      page.redraw();
    },
    act(task) {
      [page.busy, page.trouble] = [++tasks > 0, ""];
      page.redraw();
      queue = queue
        .then(task)
        .catch(page.fail)
        .then(() => {
          page.busy = --tasks > 0;
          page.redraw();
        });
      return queue;
    },
  };
  return page;
}

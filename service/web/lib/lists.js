// A list from the API that grows by "Show more", can be read again at its length, and comes back as long after Back.
import { keepPlace, placeKept } from "./address.js";
import { readList } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";

/** @param {Page} page @param {number} [size] how many items come at a time
 * @param {string} [name] tells the lists of one screen apart */
export function pagedList(page, size = 20, name = "list") {
  /** @type {{items: any[], next: string | null}} */
  let found = { items: [], next: null };
  let [path, wanted, latest] = ["", placeKept(name) ?? size, 0];

  /** Only the last read to be asked for is shown. @param {any[]} before @param {string | null} [cursor] */
  async function read(before, cursor) {
    const mine = ++latest;
    const { items, next } = await readList(path, wanted - before.length, cursor);
    if (mine !== latest || page.leaving.aborted) return;
    found = { items: [...before, ...items], next };
    keepPlace(name, wanted);
    page.redraw();
  }

  function more() {
    wanted = found.items.length + size;
    return read(found.items, found.next).catch(page.fail);
  }

  return {
    items: () => found.items,
    /** Reads the list. With the same path as before it keeps its length. @param {string} from */
    load(from = path) {
      if (path && from !== path) [wanted, found] = [size, { ...found, next: null }];
      path = from;
      return read([]);
    },
    moreButton: () => found.next !== null && h(".more", button("Show more", more)),
  };
}

/** Calls `refresh` every few seconds while the screen is open and in view, one call at a time.
 * @param {Page} page @param {() => Promise<unknown>} refresh */
export function keepFresh(page, refresh, ms = 5000) {
  let running = false;
  async function tick() {
    if (running || document.hidden) return;
    running = true;
    await refresh().catch(page.fail);
    running = false;
  }
  const timer = setInterval(tick, ms);
  document.addEventListener("visibilitychange", tick, { signal: page.leaving });
  page.leaving.addEventListener("abort", () => clearInterval(timer));
}

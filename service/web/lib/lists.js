// A list from the API that grows by "Show more". It keeps its length when it is refreshed, and after the Back button.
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

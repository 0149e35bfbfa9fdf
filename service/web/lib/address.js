// What the address and the browser's history hold, so that Back returns to the same place.

/** Adds these filters to a path as its query, and leaves out empty ones.
 * @param {string} path
 * @param {Record<string, string | number | boolean | null | undefined>} filters */
export function withFilters(path, filters) {
  const given = Object.entries(filters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Changes `page.query` and the address, and does not open the screen again. An empty value removes a filter.
 * @param {Page} page @param {Parameters<typeof withFilters>[1]} changes */
export function setFilters(page, changes) {
  if (page.leaving.aborted) return;
  const address = withFilters(location.hash.split("?")[0] || "#/", { ...Object.fromEntries(page.query), ...changes });
  page.query = new URLSearchParams(address.split("?")[1]);
  history.replaceState(history.state, "", address);
}

/** What was kept with this entry of the browser's history. @param {string} name */
export const placeKept = (name) => history.state?.[name];

/** @param {string} name @param {number} value */
export function keepPlace(name, value) {
  if (placeKept(name) !== value) history.replaceState({ ...history.state, [name]: value }, "");
}

/** Opens the screen at the present address afresh. */
export const reopen = () => dispatchEvent(new HashChangeEvent("hashchange"));

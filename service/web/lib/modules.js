// Modules that are loaded only when they are needed.
import { get } from "./api.js";

/** Whether the page has gone on to another screen since it was loaded. */
let navigated = false;
addEventListener("hashchange", () => (navigated = true));

/** A browser never asks again for a module that failed, and after an upgrade a new module may not fit those that
 * the page has. So a failure reloads the page once the server answers, unless the page has only just been loaded.
 * @template T @param {Promise<T>} importing @returns {Promise<T>} */
export async function loaded(importing) {
  try {
    return await importing;
  } catch (error) {
    if (!navigated) throw error;
    await get("/games", "");
    location.reload();
    return new Promise(() => {});
  }
}

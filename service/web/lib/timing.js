// Waiting and repeating, for as long as a screen is open or its tab is in view.

/** Resolves after `ms`, or as soon as `signal` aborts. @param {number} ms @param {AbortSignal} signal */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve(null);
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", wake);
  });
}

/** Calls `task` every `ms`, until `signal` aborts. A screen may have been left while it was still loading.
 * @param {number} ms @param {AbortSignal} signal @param {() => unknown} task */
export function every(ms, signal, task) {
  if (signal.aborted) return;
  const timer = setInterval(task, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Runs `task` each time that the tab comes into view, with a signal that aborts when it is hidden again.
 * @param {AbortSignal} leaving @param {(hidden: AbortSignal) => unknown} task */
export function whileVisible(leaving, task) {
  let hidden = new AbortController();
  const check = () => {
    hidden.abort();
    hidden = new AbortController();
    if (!document.hidden && !leaving.aborted) task(AbortSignal.any([leaving, hidden.signal]));
  };
  document.addEventListener("visibilitychange", check, { signal: leaving });
  check();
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
  every(ms, page.leaving, tick);
  document.addEventListener("visibilitychange", tick, { signal: page.leaving });
}

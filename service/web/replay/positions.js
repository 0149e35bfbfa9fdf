// Where a replay stands: the position and the point of view, which the address keeps, and autoplay.
import { setFilters } from "../lib/address.js";
import { all, get } from "../lib/api.js";

const MOST_KEPT = 200;
// Browsers refuse a page that changes its address as often as a held key repeats.
const ADDRESS_MS = 350;
/** Autoplay waits so long on an event, and longer for each character that there is to read. */
const [PAUSE_MS, READING_MS, LONGEST_PAUSE_MS] = [700, 14, 3500];

/** @param {Page} page @param {Api["View"]} head the match as it stands
 * @param {{at: number, viewer: string}} start */
export function positions(page, head, start) {
  const path = `/matches/${head.id}`;
  const within = (/** @type {number} */ seq) => Math.max(1, Math.min(head.seq, Math.round(seq)));
  /** @type {Map<string, Api["View"]>} */
  const views = new Map();
  /** @type {Map<string, Api["Event"][]>} */
  const stories = new Map();
  let [loading, addressedAt, addressTimer, playTimer] = [false, 0, 0, 0];

  const replay = {
    /** What has been asked for. `shown` follows once it has come. */
    at: within(start.at),
    viewer: start.viewer,
    playing: false,
    shown: { at: 0, viewer: "", view: head, events: /** @type {Api["Event"][]} */ ([]) },
    load,
    /** Stops autoplay. @param {number} seq */
    go(seq) {
      replay.playing = false;
      moveTo(seq);
    },
    /** @param {string} viewer */
    lookAs(viewer) {
      replay.viewer = viewer;
      moveTo(replay.at);
    },
    /** Starts or stops autoplay. @param {number} first where it begins again once it has reached the end */
    toggle(first) {
      replay.playing = !replay.playing;
      moveTo(replay.playing ? (replay.at < head.seq ? replay.at + 1 : first) : replay.at);
    },
  };

  /** @param {number} seq */
  function moveTo(seq) {
    clearTimeout(playTimer);
    replay.at = within(seq);
    if (replay.at === head.seq) replay.playing = false;
    keepAddress();
    page.redraw();
    load().catch((error) => {
      replay.playing = false;
      page.fail(error);
    });
  }

  function keepAddress() {
    clearTimeout(addressTimer);
    const wait = addressedAt + ADDRESS_MS - performance.now();
    if (wait > 0) addressTimer = setTimeout(keepAddress, wait);
    else {
      addressedAt = performance.now();
      setFilters(page, { at: replay.at, as: replay.viewer });
    }
  }

  /** @param {number} at @param {string} viewer */
  async function read(at, viewer) {
    const key = `at=${at}&as=${viewer}`;
    const [view, events] = await Promise.all([
      views.get(key) ?? get(`${path}?${key}`),
      stories.get(viewer) ?? all(`${path}/events?as=${viewer}`).then((found) => found.slice(0, head.seq)),
    ]);
    if (views.size >= MOST_KEPT) views.delete(String(views.keys().next().value));
    views.set(key, view);
    stories.set(viewer, events);
    return { at, viewer, view, events };
  }

  /** One request at a time, for wherever the replay is by then. */
  async function load() {
    if (loading) return;
    loading = true;
    try {
      while (!page.leaving.aborted && (replay.shown.at !== replay.at || replay.shown.viewer !== replay.viewer)) {
        replay.shown = await read(replay.at, replay.viewer);
        page.redraw();
      }
    } finally {
      loading = false;
    }
    if (!replay.playing || page.leaving.aborted) return;
    const reading = READING_MS * replay.shown.events[replay.at - 1].text.length;
    playTimer = setTimeout(() => moveTo(replay.at + 1), Math.min(LONGEST_PAUSE_MS, PAUSE_MS + reading));
  }

  page.leaving.addEventListener("abort", () => clearTimeout(playTimer));
  return replay;
}

// Keeps one match up to date: its view, its events, its talk and arbiters' looks.
// A few visible tabs hold a stream. The others ask when the player's own stream has news, or every few seconds.
import { reopen } from "../../lib/address.js";
import { watching } from "../../lib/alerts.js";
import { all, get, Refused } from "../../lib/api.js";
import { followMe } from "../../lib/live.js";
import { follow } from "../../lib/stream.js";
import { pause, whileVisible } from "../../lib/timing.js";

/** With the player's own stream, this leaves two of a browser's six connections for requests. */
const STREAMS = 3;
const POLL_MS = 2000;

/** Runs `task` if fewer than STREAMS tabs are doing so. @param {() => Promise<unknown>} task */
async function ifStreamIsFree(task) {
  if (!navigator.locks) return task();
  for (let slot = 0; slot < STREAMS; slot++) {
    const run = async (/** @type {Lock | null} */ lock) => lock && [await task()];
    if (await navigator.locks.request(`hustings:stream:${slot}`, { ifAvailable: true }, run)) return;
  }
}

export class Feed {
  /** @type {Api["Event"][]} */
  events = [];
  /** By number. A blocked player's messages leave gaps. @type {{messages: any[], looks: any[]}} */
  #notes = { messages: [], looks: [] };
  #streaming = false;
  #stop = new AbortController();

  /** @param {Page} page @param {Api["View"]} view */
  constructor(page, view) {
    this.page = page;
    this.view = view;
    this.path = `/matches/${view.id}`;
  }

  /** @returns {Api["Message"][]} */
  get talk() {
    return this.#notes.messages.filter(Boolean);
  }

  /** @returns {Api["Look"][]} */
  get looks() {
    return this.#notes.looks.filter(Boolean);
  }

  async start() {
    await this.#readEvents(this.view);
    const leaving = AbortSignal.any([this.page.leaving, this.#stop.signal]);
    followMe(leaving, (name, news) => {
      if (!this.#streaming && (name === "inbox" || news.match === this.view.id)) this.refresh();
    });
    whileVisible(leaving, async (hidden) => {
      watching(this.view.id, hidden);
      while (!hidden.aborted) {
        await ifStreamIsFree(() => this.#stream(hidden));
        if (!hidden.aborted) await this.refresh();
        await pause(POLL_MS, hidden);
      }
    });
  }

  /** For a player who is about to lose sight of the match. */
  stop() {
    this.#stop.abort();
  }

  /** Takes the view in a reply, unless the stream has already brought a later one. @param {Api["View"]} view */
  take(view) {
    if (view.seq > this.view.seq) this.view = view;
    if (!this.#streaming) this.refresh();
    this.page.redraw();
  }

  /** @param {"messages" | "looks"} kind @param {{number: number}[]} added */
  note(kind, added) {
    for (const each of added) this.#notes[kind][each.number - 1] = each;
    if (added.length) this.page.redraw();
  }

  /** Reads whatever is new. If the match can no longer be seen, the page opens again and says so. */
  async refresh() {
    const before = this.view;
    try {
      /** @type {Api["View"]} */
      const view = await get(this.path);
      if (view.seq > this.events.length) await this.#readEvents(view);
      // After a restore the server's log can be shorter than ours.
      if (view.seq >= this.view.seq || this.view === before)
        [this.view, this.events] = [view, this.events.slice(0, view.seq)];
      this.page.redraw();
      await this.#readNotes(false);
    } catch (error) {
      if (!(error instanceof Refused)) this.page.fail(error);
      else if (!this.page.leaving.aborted && !this.#stop.signal.aborted) reopen();
    }
  }

  /** @param {Api["View"]} view */
  async #readEvents({ you }) {
    const known = this.events;
    const added = await all(`${this.path}/events?as=${you ?? "spectator"}&after=${known.length}`);
    if (known.length + added.length > this.events.length) this.events = [...known, ...added];
  }

  /** @param {boolean} whole to learn of removed messages too */
  async #readNotes(whole) {
    for (const kind of /** @type {const} */ (["messages", "looks"])) {
      this.note(kind, await all(`${this.path}/${kind}?after=${whole ? 0 : this.#notes[kind].length}`));
    }
  }

  /** @param {AbortSignal} hidden */
  async #stream(hidden) {
    /** @param {string} name @param {any} news */
    const hear = (name, news) => {
      if (name === "open") this.#readNotes(true).catch(() => this.refresh());
      else if (name === "update") this.#update(news);
      else if (name === "look") this.note("looks", [news]);
      else if (name === "talk" || name === "removed") this.note("messages", [news]);
    };
    this.#streaming = true;
    const from = String(Math.min(this.view.seq, this.events.length));
    // After a refusal, `refresh` finds out whether the match is gone or only the stream.
    await follow(`${this.path}/stream`, hidden, hear, from).catch(() => {});
    this.#streaming = false;
  }

  /** @param {Api["Update"]} update */
  #update({ view, events }) {
    // After a restore the server's log can be shorter than ours, so its word always wins.
    this.events = [...this.events.slice(0, view.seq - events.length), ...events];
    if (view.seq >= this.view.seq || !events.length) this.view = view;
    this.page.redraw();
  }
}

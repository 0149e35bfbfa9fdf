// Sends the moves that a table builds. One that is plainly harmful asks first.

import { Refused } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { press } from "./parts/controls.js";
import { sheet } from "./parts/sheet.js";
import { showTooltip } from "./parts/tooltip.js";
import { Picks } from "./picks.js";

export class Moves {
  refusal = "";
  sending = false;
  /** The move that the player is being asked about. It lapses unless the table still offers that very move. */
  doubted = "";
  /** @type {Child} */
  question = null;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    const changed = () => {
      this.refusal = "";
      page.redraw();
    };
    this.picks = new Picks(changed);
    this.draft = new Picks(changed);
  }

  /** @param {boolean} sending */
  #mark(sending) {
    this.sending = this.picks.sending = this.draft.sending = sending;
    this.page.redraw();
  }

  /** @param {() => Promise<unknown>} send @param {() => void} [done] */
  async #submit(send, done) {
    if (this.sending) return;
    [this.refusal, this.doubted] = ["", ""];
    this.#mark(true);
    try {
      await send();
      done?.();
    } catch (error) {
      if (error instanceof Refused) this.refusal = error.message;
      else this.page.fail(error);
    }
    this.#mark(false);
  }

  /** @param {string} id */
  #doubt(id) {
    this.doubted = id;
    this.page.redraw();
  }

  /** A button that sends a move. With `why` it is blocked and says so, and with `warn` it asks first.
   * @param {Send} send @param {string | null} decision @param {Child} label @param {any} move
   * @param {MoveOptions} options */
  button(send, decision, label, move, { primary, why, warn, anytime, done }) {
    const id = JSON.stringify([decision, move]);
    const unseen = (anytime ? this.draft : this.picks).dropped.length > 0;
    const blocked = why || (unseen && "Your move has changed. Check it, and press OK first.");
    const go = () => this.#submit(() => send(decision, move), done);
    if (this.doubted === id && warn && !blocked) {
      const close = () => this.#doubt("");
      this.question = sheet({ title: "Are you sure?", key: "doubt", close }, h("p", warn), [
        press("Go back", close, { autofocus: true }),
        press(label, go, { class: "primary", "data-confirm": true }),
      ]);
    }
    const onclick = (/** @type {MouseEvent} */ { detail, currentTarget }) => {
      if (blocked) showTooltip(/** @type {Element} */ (currentTarget), h("p.why", blocked));
      // The second click of a double click would answer whatever is asked next.
      else if (detail < 2) warn ? this.#doubt(id) : go();
    };
    const state = {
      "aria-disabled": Boolean(blocked) || this.sending,
      title: blocked,
      "data-blocked": Boolean(blocked),
    };
    const key = `${decision} ${move.type}`;
    return h(
      "button",
      { type: "button", key, class: primary && "primary", "data-move": move.type, onclick, ...state },
      label,
    );
  }

  /** Returns the question about a harmful move, if one is open. Call after every button has been made. */
  takeQuestion() {
    const { question } = this;
    if (!question) this.doubted = "";
    this.question = null;
    return question;
  }
}

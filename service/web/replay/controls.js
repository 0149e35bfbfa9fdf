// The buttons, the slider and the keys that move through a replay.
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

/** @typedef {ReturnType<typeof import("./positions.js").positions>} Replay */

/** The arrows step wherever the focus is, but in a dialog or in text that is being typed.
 * @param {Page} page @param {Replay} replay @param {number} first @param {number} last */
export function listenForKeys(page, replay, first, last) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const within = (/** @type {string} */ where) => event.target instanceof Element && event.target.closest(where);
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (within('dialog, textarea, input:not([type="range"], [readonly])')) return;
    const to = { ArrowLeft: replay.at - 1, ArrowRight: replay.at + 1, Home: first, End: last }[event.key];
    if (to !== undefined) replay.go(to);
    else if (event.key === " " && !within("button, select, summary")) replay.toggle(first);
    else return;
    event.preventDefault();
  }
  addEventListener("keydown", onKey, { signal: page.leaving });
}

/** @param {Replay} replay @param {number} first the deal @param {number} last */
export function transport(replay, first, last) {
  const { at, playing } = replay;
  /** @param {string} name @param {string} label @param {string} key @param {() => void} onclick */
  const control = (name, label, key, onclick) =>
    h(
      "button",
      { type: "button", "data-step": name, "aria-label": label, title: `${label} (${key})`, onclick },
      icon(name),
    );
  const oninput = (/** @type {any} */ event) => replay.go(Number(event.target.value));
  return [
    h(
      ".replay-steps",
      control("first", "To the deal", "Home", () => replay.go(first)),
      control("previous", "Previous move", "←", () => replay.go(replay.at - 1)),
      control(playing ? "pause" : "play", playing ? "Stop autoplay" : "Autoplay", "Space", () => replay.toggle(first)),
      control("next", "Next move", "→", () => replay.go(replay.at + 1)),
      control("last", "To the end", "End", () => replay.go(last)),
    ),
    h("input.slider", { type: "range", min: 1, max: last, value: at, oninput, "aria-label": "Position" }),
  ];
}

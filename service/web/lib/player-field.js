// A field for a player's name, which suggests names as they are typed.
import { get } from "./api.js";
import { h } from "./dom.js";
import { playerNamed } from "./players.js";

const PAUSE_MS = 150;
let made = 0;

/** Enter takes the marked suggestion, or else the whole name, or else the only suggestion.
 * @param {Page} page @param {(player: Api["Player"] | null) => unknown} choose null once the field is emptied
 * @param {Api["Player"] | null} [chosen] */
export function playerField(page, choose, chosen = null) {
  const id = `players-${++made}`;
  /** @type {Api["Player"][]} */
  let suggested = [];
  let [typed, marked, timer] = [chosen?.name ?? "", -1, 0];

  /** @param {Api["Player"][]} players */
  function show(players) {
    clearTimeout(timer);
    [suggested, marked] = [players, -1];
    page.redraw();
  }

  /** @param {Api["Player"] | null} player */
  function take(player) {
    [chosen, typed] = [player, player?.name ?? ""];
    show([]);
    choose(player);
  }

  /** @param {any} event */
  function oninput({ target }) {
    const text = target.value;
    typed = text;
    clearTimeout(timer);
    if (!text) return take(null);
    const suggest = async () => {
      const { items } = await get(`/players/suggestions?${new URLSearchParams({ name: text })}`);
      if (typed === text && chosen?.name !== text && document.activeElement === target) show(items);
    };
    timer = setTimeout(() => suggest().catch(page.fail), PAUSE_MS);
  }

  /** The player whom the field names, or null if it is empty. Rejects with words if there is none. */
  async function player() {
    if (!typed.trim()) return null;
    if (chosen?.name === typed) return chosen;
    const only = suggested.length === 1 && suggested[0];
    return playerNamed(typed).catch((error) => only || Promise.reject(error));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Enter") page.act(async () => take(suggested[marked] ?? (await player())));
    else if (!suggested.length) return;
    else if (event.key === "Escape") show([]);
    else if (step)
      marked = marked < 0 && step < 0 ? suggested.length - 1 : (marked + step + suggested.length) % suggested.length;
    else return;
    event.preventDefault();
    page.redraw();
  }

  /** @param {Api["Player"]} each @param {number} index */
  const option = (each, index) =>
    h(
      "li",
      { id: `${id}-${index}`, role: "option", "aria-selected": index === marked, onclick: () => take(each) },
      h("bdi", each.name),
    );

  /** @param {string} label @param {Attributes} [more] */
  const draw = (label, more = {}) =>
    h(
      ".player-field",
      { key: id },
      h(
        "label.field",
        h("span", label),
        h("input", {
          type: "search",
          role: "combobox",
          value: typed,
          maxlength: 40,
          autocomplete: "off",
          spellcheck: "false",
          "aria-autocomplete": "list",
          "aria-controls": id,
          "aria-expanded": suggested.length > 0,
          "aria-activedescendant": marked < 0 ? undefined : `${id}-${marked}`,
          oninput,
          onkeydown,
          // A field that is being removed loses the focus too, in the middle of a redraw.
          onblur: () => queueMicrotask(() => show([])),
          ...more,
        }),
      ),
      h(
        "ul",
        {
          id,
          role: "listbox",
          "aria-label": "Suggestions",
          hidden: !suggested.length,
          onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
        },
        suggested.map(option),
      ),
    );
  return { draw, player };
}

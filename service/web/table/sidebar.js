// Beside the table: the story so far, the talk and the rules.

import { account } from "../lib/api.js";
import { field, form, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { playerLink } from "../lib/players.js";
import { factsOf, textOf } from "./facts.js";
import { cardsOf, tableOf } from "./games.js";
import { guide } from "./guide.js";
import { art } from "./parts/art.js";
import { press } from "./parts/controls.js";
import { onToolbarKey } from "./parts/keyboard.js";
import { noteVisit, visitTo } from "./visits.js";

/** `go` makes the story's events buttons, and `at` marks one. `seen` is the last event of the previous visit.
 * `cover` is given while the sidebar lies over the table.
 * @typedef {{view?: Api["View"], at?: number, go?: (seq: number) => void, seen?: number, cover?: Child}} Options */

const TABS = { Story: "list", Talk: "social", Rules: "help" };
const BESIDE = matchMedia("(width >= 62rem)");

/** @param {Api["Message"]} message */
export const messageText = ({ text, removed }) => (removed ? h("i.soft", "This message was removed.") : h("bdi", text));

/** @param {Api["Message"]} message */
function said(message) {
  const speaker = seatTag(message.seat, playerLink(message.player));
  return h("li.said", speaker, message.director && h("span.badge", "Director"), messageText(message));
}

/** It stays scrolled to its end, unless the reader has scrolled back.
 * @param {string} label @param {Child} items @param {boolean} aloud */
function log(label, items, aloud) {
  const attributes = { key: label, role: aloud ? "log" : "group", tabindex: 0, "aria-label": label };
  return h(".scroll.from-end", attributes, h("ol.story", { "data-toolbar": true }, items));
}

/** @param {Api["Game"]} game */
function rules(game) {
  const rule = (/** @type {Api["Rule"]} */ each) => h("li", h("b", each.id), h("span", each.text));
  return h(
    ".scroll",
    { key: "rules", tabindex: 0, role: "group", "aria-label": "Rules" },
    h("h2", "How to play"),
    guide(game),
    h("h2", "The rules, to look up"),
    h("ol.rules", game.rules.map(rule)),
    h("p.soft", game.credit),
  );
}

/** @param {Talker} talker */
function speaking({ send, draft, type }) {
  const more = { maxlength: 2000, required: true, autocomplete: "off" };
  return form(send, { class: "row ends" }, field("Say something", draft, type, more), h("button", "Send"));
}

/** Gives the function that draws the sidebar. Its `tabs` are for a narrow screen, where it is `covering` the table.
 * @param {Page} page @param {Api["Game"]} game @param {boolean} live whether this is the match as it goes on */
export function sidebar(page, game, live) {
  const [id] = page.parts;
  const [own, cards, reference] = [tableOf(game), cardsOf(game), rules(game)];
  /** An event is described again only when something about it changes. @type {WeakMap<object, [unknown[], Markup]>} */
  const described = new WeakMap();
  let [shown, covering, read] = ["Story", false, visitTo(id).read ?? 0];
  /** The event that was last scrolled to. Another point of view has other events, of other lengths.
   * @type {Api["Event"] | null} */
  let followed = null;
  BESIDE.addEventListener("change", () => show(shown, covering), { signal: page.leaving });

  /** @param {Api["Event"]} event @param {Options} options */
  function entry(event, { view, at, go, seen }) {
    const { seq, match } = event;
    const facts = factsOf(event, { game: own, cards, seats: view?.seats ?? [] });
    const place = seq === at ? "current" : at && seq > at ? "later" : seen && seq === seen + 1 ? "first-new" : "";
    const [before, markup] = described.get(event) ?? [];
    if (markup && before?.[0] === facts && before[1] === place) return markup;
    const number = go
      ? h(
          "button.number",
          {
            type: "button",
            "aria-label": `Event ${seq}: ${textOf(event, view?.seats ?? [])}`,
            "aria-current": seq === at && "step",
          },
          seq,
        )
      : h("a.number", { href: `#/audit/${match}/${seq}`, "aria-label": `Case file of event ${seq}` }, seq);
    const attributes = { class: [place, go && "pressable"], onclick: go && (() => go(seq)) };
    const item = h(
      "li",
      attributes,
      h(
        "div",
        facts.map(({ line }) => line),
      ),
      number,
    );
    described.set(event, [[facts, place], item]);
    return item;
  }

  /** Scrolls the story, and never the page, to the event that is marked. @param {Api["Event"]} event */
  function follow(event) {
    const item = document.querySelector(".story .current");
    const box = item?.closest(".scroll");
    if (!item || !box || event === followed) return;
    followed = event;
    const [inner, outer] = [item.getBoundingClientRect(), box.getBoundingClientRect()];
    box.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
  }

  /** @param {string} name @param {boolean} [cover] */
  function show(name, cover = true) {
    [shown, covering, followed] = [name, cover, null];
    page.redraw();
  }

  const isCovering = () => covering && !BESIDE.matches;
  const isShown = (/** @type {string} */ name) => shown === name && (!live || BESIDE.matches || covering);

  /** @param {Api["Message"][]} talk @param {boolean} [asIcons] */
  function tabs(talk, asIcons) {
    const last = talk.at(-1)?.number ?? 0;
    if (live && isShown("Talk") && last > read && !document.hidden) {
      read = last;
      noteVisit(id, { read });
    }
    const me = account()?.id;
    const unread = live
      ? talk.filter((each) => each.number > read && each.player.id !== me && !each.removed).length
      : 0;
    return Object.entries(TABS).map(([name, drawing]) => {
      const badge = name === "Talk" && unread > 0 && h("span.unread", h("span.unseen", ", unread: "), unread);
      const toggle = () => show(name, Boolean(asIcons) && !isShown(name));
      return press([asIcons && art(drawing), h("span", name), badge], toggle, { "aria-pressed": isShown(name) });
    });
  }

  /** @param {Api["Event"][]} events @param {Api["Message"][]} talk @param {Talker | null} [talker]
   * @param {Options} [options] */
  function draw(events, talk, talker, options = {}) {
    const { at, cover } = options;
    if (at) queueMicrotask(() => follow(events[at - 1]));
    const pages = {
      Story: () =>
        log(
          "Story",
          events.map((event) => entry(event, options)),
          false,
        ),
      Talk: () => log("Talk", talk.length ? talk.map(said) : h("li.soft", "Nobody has said anything yet."), live),
      Rules: () => reference,
    };
    return h(
      "aside.panel.sidebar",
      { "aria-label": "Story, talk and rules", onkeydown: live && onToolbarKey },
      h(".tabs", tabs(talk)),
      Reflect.get(pages, shown)(),
      shown === "Talk" && talker && speaking(talker),
      isCovering() &&
        h(
          ".bar",
          press("Back to the table", () => show(shown, false)),
          cover,
        ),
    );
  }

  return Object.assign(draw, { tabs, isCovering, show });
}

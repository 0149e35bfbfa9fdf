// Beside the table: the story so far, the talk and the rules.
import { button, field, form, seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** A line never changes, so it is described once. @type {WeakMap<object, Markup>} */
const lines = new WeakMap();

/** @param {Api["Event"]} event */
function storyLine(event) {
  const link = { href: `#/audit/${event.match}/${event.seq}`, "aria-label": `Case file of event ${event.seq}` };
  const seat = event.actor.seat === null ? "" : `.seat-${event.actor.seat}`;
  const line = lines.get(event) ?? h(`li${seat}`, h("a", link, event.seq), h("span", event.text));
  lines.set(event, line);
  return line;
}

/** @param {Api["Message"]} message */
export const messageText = ({ text, removed }) => (removed ? h("i.soft", "This message was removed.") : h("bdi", text));

/** It stays scrolled to its end, unless the reader has scrolled back.
 * @param {string} label @param {Markup[]} items @param {boolean} live */
function log(label, items, live) {
  const attributes = { key: label, role: live ? "log" : "group", tabindex: 0, "aria-label": label };
  return h(".scroll.from-end", attributes, h("ol.story", items));
}

/** @param {Api["Game"]} game */
function rules(game) {
  const rule = (/** @type {Api["Rule"]} */ each) => h("li", h("b", each.id), h("span", each.text));
  return h(
    ".scroll",
    { key: "rules", tabindex: 0, role: "group", "aria-label": "Rules" },
    h("p", game.summary),
    h("ol.story.rules", game.rules.map(rule)),
    h("p.soft", game.credit),
  );
}

/** @param {Page} page @param {Api["Game"]} game @param {boolean} live whether news is read out */
export function sidebar(page, game, live) {
  let [shown, read] = ["Story", 0];

  /** @param {Api["Event"][]} events @param {Api["Message"][]} talk @param {Talker | null} [talker] */
  return (events, talk, talker) => {
    if (shown === "Talk") read = talk.length;
    const tab = (/** @type {string} */ name) => {
      const show = () => {
        shown = name;
        page.redraw();
      };
      const unread = name === "Talk" && talk.length > read && h("span.badge", talk.length - read);
      return button([name, unread], show, { "aria-pressed": shown === name });
    };
    const said = talk.map((message) =>
      h(
        "li.said",
        seatTag(message.seat, message.player.name),
        message.director && h("span.badge", "Director"),
        messageText(message),
      ),
    );
    const speaking = () =>
      talker &&
      form(
        talker.send,
        { class: "row ends" },
        field("Say something", talker.draft, talker.type, { maxlength: 2000, required: true, autocomplete: "off" }),
        h("button", "Send"),
      );
    return h(
      "aside.panel.sidebar",
      { "aria-label": "Story, talk and rules" },
      h(".tabs", ["Story", "Talk", "Rules"].map(tab)),
      shown === "Story"
        ? log("Story", events.map(storyLine), live)
        : shown === "Talk"
          ? log("Talk", said, live)
          : rules(game),
      shown === "Talk" && speaking(),
    );
  };
}

// The notifications menu, and a line on screen for news that should not wait.
import { account, get, Refused } from "../lib/api.js";
import { button, empty, timeAgo } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { gameIcon, icon } from "../lib/icons.js";
import { followMe, inbox } from "../lib/live.js";
import { recall, remember } from "../lib/store.js";
import { listed } from "../lib/words.js";

const MOST = 50;
const URGENT = ["started", "invitation", "rematch", "pairing"];
/** The types that ask for something, with the kind of inbox item that lasts until it is answered. */
const ASKS = new Map([
  ["turn", "decision"],
  ["offer", "offer"],
  ["invitation", "invitation"],
  ["rematch", "invitation"],
  ["pairing", "invitation"],
]);

/** Newest first. @type {Api["Notification"][]} */
let items = [];
/** @type {Api["Notification"] | null} */
let announced = null;
/** The ids that were new when the menu was opened. @type {number[]} */
let highlighted = [];
let redraw = () => {};

/** @param {Api["Notification"]} item */
function addressOf({ dispute, match, tournament }) {
  if (dispute) return `#/dispute/${dispute}`;
  if (match) return `#/match/${match}`;
  return tournament ? `#/tournament/${tournament}` : "#/me";
}

/** @param {Api["Notification"]} item */
const isOnScreen = (item) => location.hash.startsWith(addressOf(item));

/** The notifications, without those that the player has already answered. */
const current = () =>
  items.filter(({ type, match, proposal }) => {
    const kind = match && !proposal && ASKS.get(type);
    return !kind || inbox().some((each) => each.match === match && each.kind === kind);
  });

/** A later item takes the place of one in the same slot. @param {Api["Notification"]} item */
function slotOf({ id, type, match }) {
  if (["turn", "offer", "talk"].includes(type)) return `${type}:${match}`;
  return match && ["started", "finished", "cancelled"].includes(type) ? match : id;
}

/** The ids that have been read. This browser keeps them, for all of its tabs. @returns {number[]} */
const readIds = () => recall(`read:${account()?.id}`) ?? [];

function unread() {
  const read = readIds();
  return current().filter((item) => !read.includes(item.id));
}

/** @param {Api["Notification"][]} seen */
function markRead(seen) {
  const ids = new Set([...readIds(), ...seen.map((item) => item.id)]);
  if (seen.length) remember(`read:${account()?.id}`, [...ids].sort((one, other) => other - one).slice(0, 4 * MOST));
}

/** @param {Api["Notification"][]} news */
function add(news) {
  const bySlot = new Map(
    [...items, ...news].sort((one, other) => one.id - other.id).map((each) => [slotOf(each), each]),
  );
  items = [...bySlot.values()].sort((one, other) => other.id - one.id).slice(0, MOST);
  if (!document.hidden) markRead(unread().filter(isOnScreen));
  redraw();
}

/** @param {() => void} draw redraws whichever screen is open */
export function startNotifications(draw) {
  redraw = draw;
  let owner = "";

  async function catchUp() {
    const player = account()?.id ?? "";
    if (player !== owner) [owner, items, announced] = [player, [], null];
    if (!player) return redraw();
    try {
      const list = await get(`/me/notifications?last=${MOST}`);
      if (owner === player) add(list.items);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
  }

  followMe(new AbortController().signal, (name, news) => {
    if (name === "inbox") return catchUp();
    if (name !== "notification") return redraw();
    // A seek has its ready check, and a tournament's page shows its own pairings.
    const shownElsewhere = news.tournament ? location.hash.includes(news.tournament) : news.type === "pairing";
    if (URGENT.includes(news.type) && !shownElsewhere) announced = news;
    else if (["cancelled", "finished"].includes(news.type) && announced?.match === news.match) announced = null;
    add([news]);
  });
  addEventListener("hashchange", () => {
    announced = null;
    add([]);
  });
}

/** @param {Api["Notification"]} item */
function row(item) {
  const waiting = inbox().find((each) => each.match === item.match);
  const others = item.sender ? [] : (waiting?.players ?? []).map((player) => player.name);
  return h(
    "li",
    { key: item.id },
    item.game ? gameIcon(item.game) : h("span.emblem", icon("person")),
    h(
      ".what",
      h("a.whole", { href: addressOf(item) }, h("bdi", item.text)),
      h("p.soft", others.length > 0 && ["With ", h("bdi", listed(others)), " · "], timeAgo(item.at)),
    ),
    highlighted.includes(item.id) && h("span.dot", h("span.unseen", "New")),
  );
}

/** @param {Attributes} menu what the masthead's menus have in common */
export function bell(menu) {
  const count = unread().length;
  /** @param {ToggleEvent} event */
  function onbeforetoggle({ newState }) {
    if (newState !== "open") return;
    highlighted = unread().map((item) => item.id);
    markRead(items);
    redraw();
  }
  const shown = current();
  return [
    h(
      "button.quiet",
      { type: "button", popovertarget: "news", "aria-label": count ? `Notifications: ${count} new` : "Notifications" },
      icon("bell"),
      count > 0 && h("span.count", count),
    ),
    h(
      "section.drop-down.news",
      { ...menu, id: "news", "aria-label": "Notifications", onbeforetoggle },
      shown.length
        ? h("ul.rows", shown.map(row))
        : empty("Nothing new", "Invitations, turns and results will be listed here."),
    ),
  ];
}

/** @param {boolean} quiet whether the screen must not be covered */
export function announcement(quiet) {
  const dismiss = () => {
    announced = null;
    redraw();
  };
  return h(
    ".announcement",
    { role: "status" },
    announced &&
      !quiet &&
      current().includes(announced) &&
      h(
        "p",
        h("bdi", announced.text),
        h("a.button.primary", { href: addressOf(announced) }, "Open"),
        button(icon("close"), dismiss, { class: "quiet", "aria-label": "Dismiss" }),
      ),
  );
}

// The states as a map of tiles.
import { h } from "../../lib/dom.js";
import { MARKS } from "../../lib/words.js";
import { wholeCard } from "../parts/card.js";
import { showTooltip } from "../parts/tooltip.js";

const GRID = `
  -- -- -- -- -- -- -- -- -- -- ME
  AK -- -- -- -- WI -- -- -- VT NH
  WA ID MT ND MN IL MI -- NY MA --
  OR NV WY SD IA IN OH PA NJ CT RI
  CA UT CO NE MO KY WV VA MD DE --
  -- AZ NM KS AR TN NC SC DC -- --
  -- -- -- OK LA MS AL GA -- -- --
  HI -- -- TX -- -- -- -- FL -- --`;
const CODES = GRID.trim().split(/\s+/);
const [COLUMNS, ROWS, TILE] = [11, 8, 40];

/** @param {Table<Api["ElectionNightState"]>} table @param {boolean} pressable whether a tile shows its card */
export function tileMap({ state, cards, names, news }, pressable) {
  /** @param {Card} card */
  function tile(card) {
    const place = CODES.indexOf(card.code);
    const owner = state.campaigns.find((campaign) => campaign.states.includes(card.key))?.seat;
    const open = state.row.some((race) => race.state === card.key);
    const fresh = news.some((effect) => effect.state === card.key && effect.votes);
    const votes = card[`votes_${state.apportionment}`];
    const status = owner === undefined ? (open ? "face up" : "still to come") : `won by ${names[owner]}`;
    const about = `${card.name}, ${votes} votes, ${status}`;
    return h(
      "g.tile",
      {
        class: owner === undefined ? open && "open" : `won seat-${owner}${fresh ? " fresh" : ""}`,
        transform: `translate(${(place % COLUMNS) * TILE} ${Math.floor(place / COLUMNS) * TILE})`,
        role: "img",
        "aria-label": about,
        onclick: pressable
          ? (/** @type {any} */ event) => showTooltip(event.currentTarget, wholeCard(card, { about }))
          : null,
      },
      h("title", about),
      h("rect", { x: 2, y: 2, width: TILE - 4, height: TILE - 4, rx: 6 }),
      h("text.code", { x: TILE / 2, y: 18 }, card.code),
      h("text.votes", { x: TILE / 2, y: 32 }, owner === undefined ? votes : `${MARKS[owner]}${votes}`),
    );
  }
  const states = Object.values(cards).filter((card) => card.type === "state");
  return h(
    "svg.map",
    {
      viewBox: `0 0 ${COLUMNS * TILE} ${ROWS * TILE}`,
      role: "group",
      "aria-hidden": !pressable,
      "aria-label": "The states",
    },
    states.map(tile),
  );
}

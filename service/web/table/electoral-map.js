// Election Night's tile map, and the race to 270.
import { seatTag } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { MARKS } from "../lib/words.js";
import { shareBar } from "./pieces.js";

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
const [COLUMNS, TILE, MAJORITY] = [11, 40, 270];

/** @param {Table<Api["ElectionNightState"], any>} table */
export function tileMap({ state, cards, names }) {
  const tile = (/** @type {any} */ card) => {
    const place = CODES.indexOf(card.code);
    const owner = state.campaigns.find((campaign) => campaign.states.includes(card.key))?.seat;
    const open = state.row.some((race) => race.state === card.key);
    const votes = card[`votes_${state.apportionment}`];
    const status = owner === undefined ? (open ? "face up" : "still to come") : `won by ${names[owner]}`;
    return h(
      "g.tile",
      {
        class: owner === undefined ? open && "open" : `won seat-${owner}`,
        transform: `translate(${(place % COLUMNS) * TILE} ${Math.floor(place / COLUMNS) * TILE})`,
        role: "img",
        "aria-label": `${card.name}, ${votes} votes, ${status}`,
      },
      h("title", `${card.name}: ${status}`),
      h("rect", { x: 2, y: 2, width: TILE - 4, height: TILE - 4, rx: 5 }),
      h("text.code", { x: TILE / 2, y: 18 }, card.code),
      h("text", { x: TILE / 2, y: 32 }, owner === undefined ? votes : `${MARKS[owner]}${votes}`),
    );
  };
  const states = Object.values(cards).filter((card) => card.type === "state");
  return h(
    "svg.map",
    { viewBox: `0 0 ${COLUMNS * TILE} ${8 * TILE}`, role: "group", "aria-label": "The states" },
    states.map(tile),
  );
}

/** @param {Table<Api["ElectionNightState"], any>} table */
export function race({ state, names }) {
  const lane = (/** @type {Api["ElectionNightCampaign"]} */ { seat, partner, side_votes }) => {
    const side = partner === null ? [seat] : [seat, partner];
    const shares = side.map((each) => ({ seat: each, amount: state.campaigns[each].votes, label: MARKS[each] }));
    return h(
      ".lane",
      h(
        ".bar",
        h(
          "span.row",
          side.map((each) => seatTag(each, names[each])),
        ),
        h("span", h("b.figure", side_votes), h("span.soft", ` / ${MAJORITY}`)),
      ),
      shareBar(shares, Math.max(MAJORITY, side_votes)),
    );
  };
  return state.campaigns.filter(({ seat, partner }) => partner === null || seat < partner).map(lane);
}

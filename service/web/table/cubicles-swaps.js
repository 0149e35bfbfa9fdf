// Cubicles: offers to answer, and a form for any offer.
import { checkbox, field, panel, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted, listed } from "../lib/words.js";
import { toggled } from "./pieces.js";

/** @typedef {Table<Api["CubiclesState"], any>} Firms */

/** @param {Firms} table @param {string} name a list in the draft @param {string[]} keys @returns {[Child, string[]]} boxes, and the cards ticked */
function boxes({ cards, draft, redraft }, name, keys) {
  const ids = keys.map((key, place) => `${key} ${keys.slice(0, place).filter((each) => each === key).length}`);
  const ticked = draft[name] ?? [];
  const box = (/** @type {string} */ id, /** @type {number} */ place) =>
    checkbox(cards[keys[place]].name, ticked.includes(id), () => redraft({ [name]: toggled(ticked, id) }));
  return [ids.map(box), keys.filter((_, place) => ticked.includes(ids[place]))];
}

/** @param {Firms} table @param {Api["CubiclesProposal"]} offer */
function openOffer(table, offer) {
  const { names, cards, you, live, state } = table;
  /** @param {string[]} keys @param {number} unseen */
  const goods = (keys, unseen) =>
    listed([...keys.map((key) => cards[key].name), ...(unseen ? [counted(unseen, "Event")] : [])]) || "nothing";
  const free = offer.events_taken - offer.named.length;
  const given = goods([...offer.gives, ...offer.shown], offer.events_given - offer.shown.length);
  const [choice, events] = boxes(table, `answer ${offer.number}`, free ? (state.hand ?? []) : []);
  const possible = table.anytime.some(({ move }) => move.type === "accept" && move.offer === offer.number);
  /** @param {string} label @param {string} type @param {object} [fields] */
  const answer = (label, type, fields, disabled = false) =>
    table.move(label, { type, offer: offer.number, ...fields }, { anytime: true, disabled });
  const answers = [
    choice,
    answer("Accept", "accept", { events }, !possible || events.length !== free),
    answer("Decline", "decline"),
  ];
  return h(
    "li",
    h(
      "span",
      h("bdi", names[offer.by]),
      " offers ",
      h("bdi", names[offer.to]),
      ` ${given} for ${goods([...offer.takes, ...offer.named], free)}.`,
    ),
    live && h("span.row", offer.to === you && answers, offer.by === you && answer("Withdraw", "withdraw")),
  );
}

/** @param {Firms} table */
function offerForm(table) {
  const { state, draft, redraft, cards, names } = table;
  const to = state.swap_with.includes(draft.to) ? draft.to : state.swap_with[0];
  const [mine, theirs] = [state.offices[Number(table.you)], state.offices[to]];
  const staff = state.transfer_with.includes(to);
  const tradable = (/** @type {Api["CubiclesOffice"]} */ office) =>
    [...office.assets, ...office.employees.filter((each) => staff && !each.delegated)].map((each) => each.card);
  const [giving, give] = boxes(table, "give", [...(state.hand ?? []), ...tradable(mine)]);
  const [taking, take] = boxes(table, "take", tradable(theirs));
  /** @type {string[]} */
  const named = draft.named ?? [];
  const events = Object.values(cards).filter((card) => card.type === "event");
  /** @type {[string, string][]} */
  const byName = [["", "None"], ...events.map((card) => /** @type {[string, string]} */ ([card.key, card.name]))];
  const asking = (/** @type {string} */ key, /** @type {number} */ place) =>
    select("An Event by name", byName, key, (chosen) =>
      redraft({ named: named.toSpliced(place, 1, chosen).filter(Boolean) }),
    );
  const move = { type: "offer", to, give, take: [...take, ...named], any_events: Number(draft.any ?? 0) };
  const employees = (/** @type {string[]} */ keys) => keys.filter((key) => cards[key].type === "employee").length;
  const even = employees(give) === employees(take);
  const ready = mine.offers_left > 0 && even && give.length + move.take.length + move.any_events > 0;
  return h(
    "details.offer",
    h("summary", `Offer a swap (${mine.offers_left} left this turn)`),
    select(
      "With",
      state.swap_with.map((seat) => [seat, names[seat]]),
      to,
      (seat) => redraft({ to: seat }),
    ),
    h(
      ".columns",
      h("fieldset", h("legend", "You give"), giving),
      h(
        "fieldset",
        h("legend", "You get"),
        taking,
        [...named, ""].map(asking),
        field("Events of their choice", draft.any ?? 0, (any) => redraft({ any }), {
          type: "number",
          min: 0,
          max: theirs.hand_size,
        }),
      ),
    ),
    h(
      ".row",
      table.move("Make the offer", move, { anytime: true, disabled: !ready }),
      !even && h("span.soft", "Employees go one for one."),
    ),
  );
}

/** @param {Firms} table */
export function swaps(table) {
  const { offers, swap_with } = table.state;
  const open =
    offers.length > 0 &&
    h(
      "ul.lines",
      offers.map((offer) => openOffer(table, offer)),
    );
  const making = table.live && swap_with.length > 0 && offerForm(table);
  return (open || making) && panel("Swaps", open, making);
}

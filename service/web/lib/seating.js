// Signing up, creating and joining. A player always joins after the commitment, with entropy.
import { account, post, randomHex } from "./api.js";
import { field } from "./controls.js";
import { h } from "./dom.js";
import { deviceName, setAccount } from "./session.js";
import { recall, remember } from "./store.js";

/** How long a bot waits before each move, so that a person can follow the play. */
export const BOT_DELAY_MS = 700;

/** The seat that the signed-in player holds or is invited to. @param {{seats: Api["Seat"][]}} match */
export const mySeat = ({ seats }) => seats.find(({ player }) => player && player.id === account()?.id);

/** The name with which a visitor will be signed up. `nameField` edits it. */
export const guest = { name: `Guest ${1000 + Math.floor(Math.random() * 9000)}` };

/** Asks for a name, unless this browser has an account. @param {Child} [beside] */
export function nameField(beside) {
  const more = { maxlength: 40, autocomplete: "nickname", required: true };
  return (
    !account() &&
    h(
      ".name-field",
      h(
        ".row.ends",
        field("Your name", guest.name, (name) => (guest.name = name), more),
        beside,
      ),
      h(
        "p.soft",
        "Your account lives in this browser until you set a password. Have one? ",
        h("a", { href: "#/me" }, "Sign in"),
      ),
    )
  );
}

/** A form's button, beside the field for a name if one is needed. @param {Markup} submit */
export const withName = (submit) => h("div", nameField(submit) || submit);

/** Returns this browser's account, and signs up first if it has none. @param {string} name
 * @returns {Promise<Account>} */
export async function signedUp(name) {
  const me = account() ?? (await post("/players", { name, device: deviceName() }));
  setAccount(me);
  return me;
}

/** @param {Pick<Api["View"], "id" | "commitment">} view @param {string} [code] @returns {Promise<Api["View"]>} */
export async function join(view, code) {
  const joined = recall(`joined:${view.id}`) ?? { commitment: view.commitment, entropy: randomHex() };
  // Kept for the check of the finished match. A link to a private match shows no commitment before joining.
  remember(`joined:${view.id}`, joined);
  return (await post(`/matches/${view.id}/join`, { entropy: joined.entropy, code })).view;
}

/** Creates a match and opens it. A `me` seat is sent as an invitation, so that the player can join with entropy.
 * @param {Account} me @param {{seats: {kind: string}[], [term: string]: unknown}} terms */
export async function create(me, terms, path = "/matches") {
  const seats = terms.seats.map((seat) => (seat.kind === "me" ? { kind: "invite", player: me.id } : seat));
  const view = await post(path, { ...terms, seats });
  if (terms.seats.some((seat) => seat.kind === "me")) await join(view);
  location.hash = `#/match/${view.id}`;
}

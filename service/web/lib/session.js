// Who is signed in on this device.
import { account, answered, connection, get } from "./api.js";
import { accountChanged } from "./live.js";
import { remember } from "./store.js";

/** Patterns in a user agent, for browsers and then for systems. The first match in each list is used.
 * @type {[RegExp, string][][]} */
const MAKES = [
  [
    [/Edg/, "Edge"],
    [/Firefox|FxiOS/, "Firefox"],
    [/Chrom|CriOS/, "Chrome"],
    [/Safari/, "Safari"],
    [/^/, "A browser"],
  ],
  [
    [/iPhone/, "iPhone"],
    [/iPad/, "iPad"],
    [/Android/, "Android"],
    [/Windows/, "Windows"],
    [/Mac OS/, "Mac"],
    [/Linux/, "Linux"],
  ],
];

/** As in "Firefox on Android", for the account's list of devices. */
export const deviceName = () =>
  MAKES.flatMap((makes) => makes.find(([sign]) => sign.test(navigator.userAgent))?.[1] ?? []).join(" on ");

/** @param {Account | null} player */
export function setAccount(player) {
  remember("account", player);
  remember("signed-out", null);
  accountChanged();
}

/** Reads the account, and takes up a name that was changed on another device. @returns {Promise<Api["Me"]>} */
export async function myProfile() {
  const profile = await get("/me");
  const me = account();
  if (me && me.id === profile.id && me.name !== profile.name) remember("account", { ...me, name: profile.name });
  return profile;
}

/** Sends a DELETE that ends this device's token, and forgets the account if it is accepted.
 * @param {string} path @param {object} [body] */
export async function signOutBy(path, body) {
  const token = account()?.token;
  // Nothing else may use the token meanwhile, or its refusal would be taken for a revocation from elsewhere.
  connection.signingOut = true;
  accountChanged();
  try {
    await answered(path, { method: "DELETE", body: body && JSON.stringify(body) }, token).catch((error) => {
      if (error.code !== "unauthenticated") throw error;
    });
    setAccount(null);
  } finally {
    connection.signingOut = false;
    accountChanged();
  }
}

// Who may look at what is hidden in a match.
import { account, all, get } from "../lib/api.js";

/** @returns {Promise<boolean>} */
export const isArbiter = async () => Boolean(account() && (await get("/me")).arbiter);

/** Whether an arbiter who is signed in here may rule on this dispute. @param {Api["Dispute"]} dispute */
export const isMineToJudge = ({ status, player, seats }) =>
  status === "open" && ![player, ...seats.map((seat) => seat.player)].some((each) => each?.id === account()?.id);

/** @param {Api["View"]} view */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** Anyone sees every card once a match is over. Until then only an arbiter does, while a dispute is open.
 * @param {Api["View"]} view */
export async function maySeeAll(view) {
  if (isOver(view)) return true;
  if (view.you !== null || !(await isArbiter())) return false;
  return (await all(`/matches/${view.id}/disputes`)).some(isMineToJudge);
}

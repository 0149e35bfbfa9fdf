// A link from an amended result to the ruling that amended it.
import { all } from "../lib/api.js";
import { h } from "../lib/dom.js";

/** Gives a function that draws a link to the ruling behind a view's result, if there is one.
 * @param {Page} page @param {string} id the match's */
export function amendedBy(page, id) {
  /** @type {Api["Dispute"][]} */
  let disputes = [];
  let askedFor = 0;

  /** @param {Pick<Api["View"], "result">} view */
  return ({ result }) => {
    const seq = result?.amended_by;
    if (!seq) return null;
    if (askedFor !== seq) {
      askedFor = seq;
      all(`/matches/${id}/disputes`).then((found) => {
        disputes = found;
        page.redraw();
      }, page.fail);
    }
    const { id: dispute, ruling } = disputes.find((each) => each.ruling?.seq === seq) ?? {};
    const why = h("a", { href: `#/dispute/${dispute}` }, "Read why");
    return ruling && h("p.amended", h("bdi", ruling.player.name), ", an arbiter, gave this result. ", why);
  };
}

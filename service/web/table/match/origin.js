// Where a match comes from.
import { h } from "../../lib/dom.js";

/** @param {string} address @param {string} text */
const link = (address, text) => h("a", { href: `#/${address}` }, text);

/** A sentence, unless the match is simply its host's. @param {Api["View"]} view */
export function origin({ fork_of, fork_at, tournament, rematch_of }) {
  if (fork_of) return ["Practice, from ", link(`replay/${fork_of}?at=${fork_at}`, "a position in another match"), "."];
  if (tournament) return ["Part of ", link(`tournament/${tournament}`, "a tournament"), "."];
  return rematch_of && ["A rematch of ", link(`match/${rematch_of}`, "this match"), "."];
}

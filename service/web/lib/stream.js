// Server-sent events. A browser allows six connections to a server, so few tabs may hold a stream at once.

import { answered, Refused } from "./api.js";
import { pause } from "./timing.js";

const SILENCE_MS = 15_000;

/** Follows a stream until `leaving` aborts, and resumes whenever it breaks or falls silent. Throws Refused.
 * @param {string} path @param {AbortSignal} leaving
 * @param {(name: string, data: any) => void} hear `open` for each connection @param {string} [last] */
export async function follow(path, leaving, hear, last = "") {
  while (!leaving.aborted) {
    const silence = new AbortController();
    let watchdog = setTimeout(() => silence.abort(), SILENCE_MS);
    try {
      const signal = AbortSignal.any([leaving, silence.signal]);
      const reply = await answered(path, { signal, headers: last ? { "Last-Event-ID": last } : {} });
      const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
      hear("open", null);
      let unread = "";
      for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => silence.abort(), SILENCE_MS);
        const messages = (unread + chunk.value).split("\n\n");
        unread = messages.pop() ?? "";
        for (const message of messages) {
          const [, name, id, data] = message.match(/^(?:event: (\w+)\n)?(?:id: (\d+)\n?)?(?:data: (.*))?$/s) ?? [];
          if (name) hear(name, JSON.parse(data));
          last = id ?? last;
        }
      }
    } catch (error) {
      if (error instanceof Refused) throw error;
    } finally {
      clearTimeout(watchdog);
    }
    await pause(500, leaving);
  }
}

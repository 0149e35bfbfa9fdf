// Plays one match from its stream, and tells the story: node bot.mjs [URL [GAME]]
const [url = "http://127.0.0.1:8000", game = "election-night"] = process.argv.slice(2);
const headers = {};
const sleep = (seconds) => new Promise((wake) => setTimeout(wake, 1000 * seconds));

/** Sends the same request until it is answered. The key makes that safe. */
async function post(path, body) {
  const key = { "Idempotency-Key": `${Date.now()}-${Math.random()}` };
  for (let tries = 0; tries < 30; tries++) {
    let wait = 0.2;
    try {
      const signal = AbortSignal.timeout(10_000);
      const request = { method: "POST", headers: { ...headers, ...key }, body: JSON.stringify(body), signal };
      const reply = await fetch(`${url}/v1${path}`, request);
      if (reply.status < 500 && !reply.headers.has("Retry-After")) return await reply.json();
      wait = Number(reply.headers.get("Retry-After") ?? 1);
    } catch {}
    await sleep(wait);
  }
  throw new Error(`No answer from ${url}.`);
}

/** Every update, once and in order. EventSource cannot send a token, so this uses fetch. */
async function* updates(match) {
  for (let last = "0"; ; await sleep(0.2)) {
    const silence = new AbortController();
    const watchdog = setTimeout(() => silence.abort(), 15_000);
    try {
      const request = { headers: { ...headers, "Last-Event-ID": last }, signal: silence.signal };
      const reply = await fetch(`${url}/v1/matches/${match}/stream`, request);
      let unread = "";
      for await (const text of reply.body.pipeThrough(new TextDecoderStream())) {
        watchdog.refresh();
        const messages = (unread + text).split("\n\n");
        unread = messages.pop();
        for (const message of messages.filter((each) => each.startsWith("event: update"))) {
          last = message.match(/\nid: (\d+)/)[1];
          yield JSON.parse(message.slice(message.indexOf("\ndata: ") + 7));
        }
      }
    } catch {
      // The stream was cut. Connect again, from the last id.
    } finally {
      clearTimeout(watchdog);
    }
  }
}

function insist(reply) {
  if (reply.code && reply.code !== "decision-closed") throw new Error(reply.detail);
  return reply;
}

const me = insist(await post("/players", { name: `Bot ${Math.random().toString(36).slice(2)}` }));
headers.Authorization = `Bearer ${me.token}`;
const { id } = insist(await post("/matches", { game, seats: [{ kind: "me" }, { kind: "bot" }] }));

for await (const { events, view } of updates(id)) {
  for (const event of events) console.log(event.text);
  if (view.status !== "playing") break;
  if (view.decision) {
    const { choices } = view.decision;
    const { move } = choices[Math.floor(Math.random() * choices.length)];
    insist(await post(`/matches/${id}/moves`, { decision: view.decision.id, move }));
  }
}

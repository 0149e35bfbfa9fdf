// The names that the web client's JSDoc uses. `make lint` makes hustings.d.ts from the spec.
type Api = import("./hustings.js").components["schemas"];

type Attributes = Record<string, any>;
type Markup = { tag: string; attributes: Attributes; children: (Markup | string)[] };
type Child = Markup | string | number | boolean | null | undefined | Child[];

type Account = { id: string; name: string; token: string };
/** What a match, a seek and a tournament have in common. */
type Terms = { game: string; clock: Api["Clock"]; options: object; rated: boolean; practice?: boolean; visibility?: string };
type ChosenTerms = {
  game: string;
  options: Record<string, unknown>;
  clock: { move_seconds: number; reaction_seconds?: number; bank_seconds: number };
  rated: boolean;
};
type Log = { header: any; events: any[]; head: any };
type Evidence = {
  id: string;
  view: Api["View"];
  log: Log;
  keys: any[];
  receipts: any[];
  /** The ledger's proof as the server sent it, or null if it had none in time. */
  proof: string | null;
  /** What this browser saw and sent when it joined. */
  joined: { commitment?: string; entropy: string } | null;
};
/** A check is `blocked` if it was due and could not be made, and `unchecked` if it was never due. */
type Finding = {
  state: "passed" | "failed" | "error" | "blocked" | "unchecked";
  text: string;
  why?: string;
  ofView?: boolean;
};
/** `text` is the export. `logged` is what it says, unless it is at fault. */
type Examined = { findings: Finding[]; text?: string; proof?: string | null; logged?: Pick<Api["View"], "result" | "seats"> };
/** A dispute, with what its match adds if that may be read. `before` is the match just before a ruling's remedy. */
type Hearing = {
  dispute: Api["Dispute"];
  others: Api["Dispute"][];
  view?: Api["View"];
  file?: Api["CaseFile"];
  before?: Api["View"];
};
/** Sends one of a tournament's commands, and shows the reply. */
type Command = (command: string, body?: object) => Promise<void>;
type Talker = { draft: string; type(text: string): void; send(): unknown };

interface Page {
  parts: string[];
  query: URLSearchParams;
  leaving: AbortSignal;
  busy: boolean;
  redraw(): void;
  fail(error: unknown): void;
  /** Runs tasks one at a time, in the order of the presses, and shows any refusal. */
  act(task: () => Promise<unknown>): Promise<void>;
}

/** Loads a screen, and gives the function that draws it. */
type Opener = (page: Page) => Promise<() => Child>;

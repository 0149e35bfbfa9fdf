// The names that the JSDoc of service/web/table/ uses.
type Choice = { label: string; move: any };
type Picks = import("../../service/web/table/picks.js").Picks;

/** How a card looks. `art` names a drawing, and `tint` a colour. */
type Face = { art: string; tint: string; kind: string; figure?: string; foot?: Child; text?: string; short?: Child };
type Card = { key: string; type: string; name: string; text: string; line?: string; face: Face; [field: string]: any };

/** `why` says why it cannot be picked now. */
type Picking = { chosen?: boolean; choose?: (() => unknown) | false | null; why?: string | false | null };
type CardState = Picking &
  Partial<Face> & { note?: Child; count?: number; fresh?: boolean; class?: Child; about?: string };

type MoveOptions = {
  primary?: boolean;
  /** Why it cannot be sent. */
  why?: string | false | null;
  /** What is harmful about it. The player is asked first. */
  warn?: string | false | null;
  /** It answers no decision, and is built from the draft. */
  anytime?: boolean;
  /** Runs once the move has been taken. */
  done?: () => void;
};
type Send = (decision: string | null, move: object) => Promise<unknown>;
/** The question, and the means to answer it. */
type Ask = { title: string; hint?: Child; actions?: Child };
type Drawn = { board: Child; hand?: Child; ask?: Ask | false | null; banners?: Child; sheet?: Child };

interface Table<State> {
  view: Api["View"];
  state: State;
  game: GameTable<State>;
  cards: Record<string, Card>;
  names: string[];
  /** The seat whose view this is. */
  you: number | null;
  /** That seat, if the person at the screen plays it. */
  own: number | null;
  decision: { id: string; kind: string; prompt: string; complete: boolean; deadline: string } | null;
  choices: Choice[];
  anytime: Choice[];
  events: Api["Event"][];
  /** The player's last move, and all that came after it. */
  recent: Api["Event"][];
  /** The effects of `recent`. */
  news: any[];
  /** What is half chosen for a decision. */
  picks: Picks;
  /** What is half chosen for a move that answers none. */
  draft: Picks;
  /** Why the last move was refused. */
  refusal: string;
  /** The name of the sheet that is open. */
  opened: string;
  open(name: string): void;
  /** A button that sends a move. */
  move(label: Child, move: any, options?: MoveOptions): Markup;
}

/** What a game brings to the table. */
interface GameTable<State> {
  draw(table: Table<State>): Drawn;
  face(card: any): Face;
  /** What a seat's own sheet shows. */
  details?(table: Table<State>, seat: number): Child;
  /** Picks last while this stays the same. By default, for one decision. */
  scope?(table: Table<State>): string;
  /** Whether the rules have put a seat out. */
  isOut?(state: State, seat: number): boolean;
  score(amount: number): string;
  /** How an effect changes scores, as seats and amounts. */
  changes?(effect: any): [number, number][];
  /** What an effect lays on the table, if anything. `effects` are all of its event's. */
  lands?(table: Table<State>, effect: any, effects: any[]): Child;
  /** Sentences of the story, with @ for a player and # for a card: routine ones, and turning points. */
  minor?: RegExp;
  major?: RegExp;
  /** Why the match ended, if the game's own rules ended it. `last` is the text of the event that did. */
  ending?(state: State, reason: string, names: string[], last: string): string | undefined;
  guide?: { goal: string; steps: [art: string, title: string, text: string][] };
}

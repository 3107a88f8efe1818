// The shapes of the worker's requests and answers, which ../requests.rs defines.

declare namespace WebAssembly {
  const Suspending: (new (wait: (milliseconds: number) => Promise<unknown>) => object) | undefined;
  const promising: ((run: () => void) => () => Promise<void>) | undefined;
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

type Side = "x" | "o";

type Bytes = Uint8Array<ArrayBuffer>;

/** What the list of kept studies knows of one. */
interface Card {
  version: number;
  id: string;
  /** Changes whenever the study is stored. */
  stamp: string;
  name: string;
  title: string;
  time: number;
}

interface GameText {
  start: string;
  rule: string;
  opening: string;
  moves: string;
  at: string;
}

type Command =
  | { do: "begin" | "follow"; game: GameText }
  | { do: "read"; encoding: string }
  | { do: "restore"; game?: GameText; end: number[] }
  | { do: "judge"; rule: string }
  | { do: "look" | "promote" | "delete" | "take_back" }
  | { do: "go"; at: number }
  | { do: "go_to_ply"; ply: number }
  | { do: "pick"; stamp: number; row: number; column: number }
  | { do: "switch"; by: number }
  | { do: "play"; actions: string[]; shown: number }
  | { do: "visit"; moves: string[]; ply: number }
  | { do: "graft"; lines: string[][]; remark: string }
  | { do: "comment"; node: number[]; text: string };

interface Remarks {
  warnings: string[];
  has_loss: boolean;
  games: string[];
}

interface Cell {
  name: string;
  stone: Side | null;
  number: number | null;
  is_foul: boolean;
  /** The record's own. */
  label: string | null;
  /** Whether the study has this move here. */
  is_next: boolean;
  offer: number | null;
  is_barred: boolean;
}

interface View {
  start: string;
  board: string;
  rows: number;
  columns: number;
  k: number;
  rule: string;
  opening: string;
  /** The current line with its opening's decisions, and how many of those have been made. */
  actions: string[];
  at: number;
  /** Who acts before each, and at the end, by the colour with which they began. */
  actors: Side[];
  /** The same line without the decisions. */
  moves: string[];
  ply: number;
  position: string;
  /** The protocol line that sets this position, and the option `Opening` that it needs. */
  command: string;
  command_opening: string;
  prompt: { text: string; actor: string; colour: Side; choices: string[] } | null;
  to_move: Side;
  outcome: Side | "draw" | null;
  cells: Cell[];
  winning_line: string[];
  /** Each legal move, followed by its mirror images. */
  distinct_moves: string[][];
  study: {
    title: string;
    comment: string;
    remarks: string[];
    /** A node is named by its rank among its siblings, and those of the nodes before it. */
    node: number[];
    end: number[];
    is_variation: boolean;
    way_back: string | null;
    /** Whether a link holds all of it. */
    is_plain: boolean;
  };
  tree: { rows: number; columns: number; row: number; column: number };
}

interface TreeNode {
  row: number;
  column: number;
  ply: number;
  action: string | null;
  side: Side;
  is_first: boolean;
  is_on_line: boolean;
  is_folded: boolean;
  has_comment: boolean;
}

interface FilmNode {
  parent: number | null;
  name: string;
  role: "max" | "min";
  leaf: string | null;
  first: number;
  is_pruned: boolean;
  is_best: boolean;
  unlisted: number;
}

interface Frame {
  kind: "enter" | "leaf" | "update" | "cut";
  skips: boolean;
  node: number;
  v: string;
  alpha: string;
  beta: string;
  returns: boolean;
  visited: number;
  text: string;
}

interface Film {
  board: { columns: number; cells: [string, Side | null][]; to_move: Side } | null;
  warnings: string[];
  title: string;
  setting: string;
  conclusion: string[];
  nodes: FilmNode[];
  steps: Frame[];
}

interface Judgement {
  label: string;
  cell: string;
  x_rate: number;
  mark: string | null;
  symbol: string | null;
  best: string[];
  reply: string[];
  advice: string | null;
  notes: string[];
  comment: string;
}

interface Review {
  players: string;
  conditions: string;
  conclusion: string[];
  basis: string;
  first_x_rate: number | null;
  moves: Judgement[];
  sgf: string;
  svg: string;
}

interface Answers {
  choices: Record<
    "rule" | "opening" | "eval" | "order" | "cut" | "level",
    [word: string, help: string, rule?: string][]
  >;
  study: { view: View; is_new: boolean; is_edited: boolean; remarks: Remarks };
  tree: { stamp: number; nodes: TreeNode[]; stems: [column: number, parent: number, row: number][] };
  write: { bytes: Bytes; left_out: string | null };
  prove: { lines: string[][]; remark: string } | null;
  start: string;
  board: string;
  session: GameText;
  steps: Film;
  picture: string;
  review: Review;
  bench: string[];
}

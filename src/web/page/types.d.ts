// The shapes of the worker's requests and answers, which ../requests.rs defines.

declare namespace WebAssembly {
  const Suspending: (new (wait: (milliseconds: number) => Promise<unknown>) => object) | undefined;
  const promising: ((run: () => void) => () => Promise<void>) | undefined;
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

type Side = "x" | "o";

interface GameText {
  start: string;
  rule: string;
  moves: string;
  at: string;
  /** The record that the game came from, as SGF. */
  record: string | null;
}

interface View {
  start: string;
  board: string;
  rows: number;
  columns: number;
  k: number;
  rule: string;
  moves: string[];
  at: number;
  position: string;
  /** The protocol line that sets this position. */
  command: string;
  to_move: Side;
  outcome: Side | "draw" | null;
  cells: { name: string; stone: Side | null; number: number | null; is_foul: boolean }[];
  winning_line: string[];
  /** Each legal move, followed by its mirror images. */
  distinct_moves: string[][];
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
  best: string;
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
  choices: Record<"rule" | "eval" | "order" | "cut" | "level", [word: string, help: string][]>;
  view: View;
  board: string;
  session: GameText;
  read: { game: GameText; warnings: string[] };
  steps: Film;
  picture: string;
  review: Review;
  bench: string[];
}

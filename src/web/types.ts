// The types of what goes into the module, and of what comes out.

/** A `URL` or its text. Under node it may be a file's path. These two types need neither the DOM's types nor node's. */
export type Address = string | { href: string };
/** A `WebAssembly.Module`. */
export type Compiled = object;

/** A row and a column, from 1. */
export type Cell = [row: number, column: number];
/** A node of a graph: a whole number from 0, or a string. */
export type NodeName = number | string;
export type Game = "zip" | "numbrix" | "stroke" | "hidato";
export type Grade = "easy" | "medium" | "hard";

/** The JSON form of docs/puzzles.md. */
export interface Puzzle {
  rows: string[];
  steps?: number;
  fill?: boolean;
  visit?: Cell[];
  order?: Cell[];
  at?: [second: number, row: number, column: number][];
  fences?: [Cell, Cell][];
  links?: [Cell, Cell][];
  adjacency?: "sides" | "king" | "knight";
  loop?: boolean;
  name?: string;
  notes?: unknown;
}

/** The JSON form of docs/graphs.md. */
export interface Graph extends Pick<Puzzle, "steps" | "fill" | "loop" | "name" | "notes"> {
  edges: [NodeName, NodeName][];
  nodes?: NodeName[];
  start?: NodeName;
  doors?: NodeName[];
  visit?: NodeName[];
  order?: NodeName[];
  at?: [second: number, node: NodeName][];
  links?: [NodeName, NodeName][];
}

/** A puzzle, or anything that the command reads, as text or as bytes. */
export type Source = Puzzle | Graph | string | Uint8Array;

export interface Options {
  /** The flag `--timeout`. Without it, or with `Infinity`, there is no time limit. */
  seconds?: number;
  /** If it throws, the call ends with that exception. */
  onProgress?: (text: string) => void;
  /** The command's flags, with `_` for `-`: `{ engine: "edge", no_filter: true }`. */
  [flag: string]: unknown;
}

export interface Drawing {
  /** Adds what a picture of the result shows. That takes time and memory for each cell, outside the limits. */
  draw?: boolean;
}

export type Shade = "wall" | "free" | "light" | "dark" | "unusable";

/** What a picture shows. */
export interface Scene {
  title: string;
  caption: string;
  cells: { tile: "." | "X" | "S" | "D"; label: string | null; shade: Shade }[][];
  fences: [Cell, Cell][];
  /** Only if the moves are not up, down, left and right. */
  adjacency?: "king" | "knight";
  ringed: Cell[];
  path: Cell[] | null;
  /** The path only illustrates a NO. */
  is_no: boolean;
  legend: [Shade, string][];
}

export interface View {
  scene: Scene;
  steps: number | null;
  game: Game | null;
  /** What a player is to do, in a sentence or two. */
  rules: string;
}

/** This and the next results have the keys of the command's `--json`, less `case` and `seconds`. docs/commands.md explains them. */
export interface Outcome {
  answer: "YES" | "NO" | "UNKNOWN";
  decided_by: string | null;
  reason: string | null;
  /** Null unless the moves are U, D, L and R. */
  moves: string | null;
  path: Cell[] | NodeName[] | null;
  rule?: string;
  /** For a NO, clues that cannot all hold. */
  conflict?: object[];
  minimal?: boolean;
  /** With `draw`. */
  scene?: Scene;
}

/** If a limit was reached, `reason` names it. */
export interface Ending {
  complete: boolean;
  reason: string | null;
}

export interface Count extends Ending {
  /** In decimal, for `BigInt`. Null at a limit. */
  count: string | null;
  /** With `all` or `at_most`, the count for each T. */
  by_length?: Record<number, string> | null;
  /** With `by_cell`: rows of counts, or each node with its count. */
  by_cell?: string[][] | [NodeName, string][] | null;
}

export interface Samples extends Ending {
  /** Empty if there is no path, and null at a limit. */
  paths: Cell[][] | NodeName[][] | null;
}

/** It is `complete` if it is proved that there are no others. */
export interface Paths extends Ending {
  count: string;
  /** The moves of each, or its cells or nodes where moves have no letters. */
  paths: string[] | Cell[][] | NodeName[][];
  /** If the puzzle has no start. */
  starts?: Cell[] | NodeName[];
  /** With `draw`, each path and where it parts from the first. */
  scenes?: Scene[];
}

export interface Lengths extends Ending {
  lengths: number[];
  undecided: number[];
}

export interface Longest extends Ending {
  longest: number | null;
  at_least: number | null;
  at_most: number | null;
  moves: string | null;
  path: Cell[] | NodeName[] | null;
}

export interface Judgement {
  verdict: "right" | "wrong" | "undecided";
  /** The first that is wrong, or else undecided. Null if the number of lines is wrong. */
  case: number | null;
  reason: string | null;
}

export type Fact =
  | { fact: "link" | "no-link"; cells: [Cell, Cell] }
  | { fact: "number" | "no-number"; cells: [Cell]; number: number }
  | { fact: "start" | "no-start" | "end" | "no-end"; cells: [Cell] };

export interface Deduction {
  grade: Grade;
  rule: string;
  text: string;
  facts: Fact[];
  steps: Deduction[];
}

export interface Graded {
  solutions: "one";
  grade: Grade;
  score: number;
  /** Null for a king's moves. */
  moves: string | null;
  path: Cell[];
  deductions: Deduction[];
}

export type Grading = Ending & (Graded | { solutions: "none" | "several" });

/** What a player has drawn or written. A hint is near the last mark. */
export type Mark = Fact | { fact: "path"; cells: Cell[] };

/** Marks that together break a rule. At least one of them is wrong. */
export interface Breach {
  rule: string;
  caption: string;
  cells: Cell[];
  marks: Fact[];
}

export interface Review {
  solved: boolean;
  breaches: Breach[];
  /** Those drawn, and those between neighbours whose numbers follow each other. */
  links: [Cell, Cell][];
  /** In a level that is played by numbers: the level's, the player's, and those that follow along a line. */
  numbers: [number, Cell][];
}

export interface Check {
  status: "solved" | "right" | "wrong";
  mistakes: { mark: Fact; breaks_rule: boolean; text: string; caption: string }[];
  breaches: Breach[];
}

export interface HintStep {
  role: "mistake" | "deduction" | "supposition" | "consequence" | "contradiction";
  text: string;
  /** The text without coordinates, to show beside a drawing of `cells` and `facts`. */
  caption: string;
  cells: Cell[];
  facts: Fact[];
}

export interface Hint {
  grade: Grade | null;
  adds: Fact[];
  removes: Fact[];
  steps: HintStep[];
}

/** What to design. Other options are the flags of `tempter design`, such as `seed`, `symmetric` and `count`. */
export interface Brief extends Options {
  /** The flag `--rules`. */
  game?: Game;
  /** The flag `--difficulty`. */
  grade?: Grade;
  /** With `columns`, the flag `--size`. */
  rows?: number;
  columns?: number;
  /** The lowest and the highest score, or the flag's text. */
  score?: [number, number] | string;
  /** Levels not to make again, turned or mirrored. A text may hold any number of them. */
  except?: (Puzzle | string)[];
  /** In place of a size, a grid of `.`, `X` and `?`. */
  shape?: string | Uint8Array;
}

export interface Pack {
  /** As JSON, in rising order, with `grade`, `score` and `solution` under `notes`. */
  levels: string[];
  /** Why they are fewer than were asked for. */
  shortfall: string | null;
  /** Whether that was a limit. */
  stopped: boolean;
}

export interface Reading {
  /** As JSON, up to any error. */
  puzzles: string[];
  notes: string[];
  error: string | null;
}

/** An end or a clue that is there already is taken away. With `game` the result is a level of that game: what it has no use for is dropped or refused. */
export type Edit = { game?: Game } & (
  | { tool: "wall" | "start" | "door" | "erase" | "visit" | "waypoint"; at: Cell }
  | { tool: "number"; at: Cell; number: number }
  | { tool: "fence"; at: Cell; to: Cell }
  | { tool: "steps"; steps: number }
  | { tool: "fill" }
  | { tool: "resize"; rows: number; columns: number }
);

export type Format = "text" | "json" | "svg" | "dot" | "dimacs" | "explain";

// The types of what goes into the module, and of what comes out.

import type { Listener } from "./progress.js";

/** A row and a column, from 1. */
export type Cell = [row: number, column: number];
export type Game = "zip" | "numbrix" | "stroke";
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
  name?: string;
  notes?: unknown;
}

/** A puzzle, or its text: JSON, the text form, or one case of judge input. */
export type Source = Puzzle | string;

export interface Limits {
  /** Without it there is no time limit. */
  seconds?: number;
  onProgress?: Listener;
}

export type Shade = "wall" | "free" | "light" | "dark" | "unusable";

/** What a picture shows. */
export interface Scene {
  title: string;
  caption: string;
  cells: { tile: "." | "X" | "S" | "D"; label: string | null; shade: Shade }[][];
  fences: [Cell, Cell][];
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

export interface Outcome {
  answer: "YES" | "NO" | "UNKNOWN";
  path: Cell[] | null;
  reason: string | null;
  rule: string | null;
  scene: Scene;
}

export interface Paths {
  paths: Cell[][];
  /** It is proved that there are no others. */
  exhausted: boolean;
  stopped: string | null;
  /** The second path, and where it parts from the first. */
  parting: Scene | null;
}

export interface Lengths {
  feasible: number[];
  undecided: number[];
  stopped: string | null;
}

/** How a result of the command's form ends. If it is not `complete`, `reason` names the limit. */
export interface Ending {
  complete: boolean;
  reason: string | null;
}

export interface Count extends Ending {
  /** In decimal, for `BigInt`. Null at a limit. */
  count: string | null;
}

export interface Longest extends Ending {
  longest: number | null;
  at_least: number | null;
  at_most: number | null;
  moves: string | null;
  path: Cell[] | null;
}

/** What `tempter --json` prints, less `case` and `seconds`. docs/commands.md explains the keys. */
export interface CommandResults {
  solve: Omit<Outcome, "scene" | "rule"> & { decided_by: string | null; moves: string | null; rule?: string; conflict?: object[]; minimal?: boolean };
  count: Count;
  paths: Ending & { count: string; paths: string[]; starts?: Cell[] };
  lengths: Ending & { lengths: number[]; undecided: number[] };
  longest: Longest;
  grade: Ending & (Graded | { solutions: "none" | "several" });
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
  path: Cell[];
  deductions: Deduction[];
}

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

export interface Brief {
  game: Game;
  rows: number;
  columns: number;
  grade: Grade;
  seed: number;
  symmetric?: boolean;
}

/** A pack is of one size, or of a `shape`: a grid of `.`, `X` and `?`. Without a grade it has each in equal parts. */
export type PackBrief = { game: Game; count: number; fences?: boolean } & Style & ({ rows: number; columns: number; shape?: undefined } | { shape: string });

export interface Style {
  grade?: Grade;
  /** The same seed gives the same levels. The default is 0. */
  seed?: number;
  symmetric?: boolean;
}

export interface Pack {
  /** As JSON, in rising order, with `grade`, `score` and `solution` under `notes`. */
  levels: string[];
  /** Why they are fewer than were asked for. */
  shortfall: string | null;
}

/** The command's flags of the same names. */
export interface Notation {
  rules?: Game;
  legend?: string;
  /** The sides on which a spreadsheet has labels or an empty margin, such as `top,left`; or `none`. */
  crop?: string;
  start?: Cell;
  door?: Cell;
}

export interface Reading {
  /** As JSON, up to any error. */
  puzzles: string[];
  notes: string[];
  error: string | null;
}

/** An end or a clue that is there already is taken away. */
export type Edit =
  | { tool: "wall" | "start" | "door" | "erase" | "visit" | "waypoint"; at: Cell }
  | { tool: "number"; at: Cell; number: number }
  | { tool: "fence"; at: Cell; to: Cell }
  | { tool: "steps"; steps: number }
  | { tool: "fill" }
  | { tool: "resize"; rows: number; columns: number };

/** `text` is judge input where that can say the puzzle, and else the text form. An SVG shows `path`, or if `solved` the answer. */
export type Format = { format: "text" | "json" | "dimacs" } | { format: "svg"; solved?: boolean; path?: Cell[] };

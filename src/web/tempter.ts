// tempter as an ES module, for a browser or for node. Each call blocks until it is done.

import { listen, type Listener } from "./progress.js";
import init, { call } from "./wasm/tempter_web.js";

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

export interface Advice extends Check {
  hint: Hint | null;
}

export interface Brief {
  game: Game;
  rows: number;
  columns: number;
  grade: Grade;
  seed: number;
  symmetric?: boolean;
}

/** The command's flags of the same names. */
export interface Notation {
  rules?: Game;
  legend?: string;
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

function ask(name: string, input: Source | Uint8Array, options: object & Limits = {}): unknown {
  const text = () => (typeof input === "string" ? input : JSON.stringify(input));
  const bytes = input instanceof Uint8Array ? input : new TextEncoder().encode(text());
  listen(options.onProgress);
  return JSON.parse(call(name, bytes, JSON.stringify(options)));
}

/** Bad input throws an `Error` with the command's message. Puzzles come back as JSON text. */
const tempter = {
  solve: (puzzle: Source, limits?: Limits) => ask("solve", puzzle, limits) as Outcome,
  /** For a NO, the clues that cannot all hold, ringed. */
  conflict: (puzzle: Source, limits?: Limits) => ask("conflict", puzzle, limits) as Scene | null,
  paths: (puzzle: Source, options: { limit: number } & Limits) => ask("paths", puzzle, options) as Paths,
  lengths: (puzzle: Source, limits?: Limits) => ask("lengths", puzzle, limits) as Lengths,
  /** It throws at a limit. */
  grade: (puzzle: Source, limits?: Limits) =>
    ask("grade", puzzle, limits) as Graded | { solutions: "none" | "several" },
  /** The rules, applied to a player's marks. It takes no search, so it is quick enough for every move. */
  review: (puzzle: Source, options: { marks: Mark[] }) => ask("review", puzzle, options) as Review,
  /** The marks, compared with the solution. It throws at a limit, and unless there is exactly one solution. */
  check: (puzzle: Source, options: { marks: Mark[] } & Limits) => ask("check", puzzle, options) as Check,
  /** The check, and a hint. */
  advise: (puzzle: Source, options: { marks: Mark[] } & Limits) => ask("advise", puzzle, options) as Advice,
  /** It throws at a limit, and if there is no such level. */
  design: (brief: Brief & Limits) => ask("design", "", brief) as string,
  read: (file: string | Uint8Array, notation?: Notation) => ask("read", file, notation) as Reading,
  write: (puzzle: Source, options: Format & Limits) => ask("write", puzzle, options) as string,
  view: (puzzle: Source) => ask("view", puzzle) as View,
  edit: (puzzle: Source, edit: Edit) => ask("edit", puzzle, edit) as string,
  /** Whether the two cells are neighbours with no wall or fence in the way. */
  mayMove: (puzzle: Source, from: Cell, to: Cell) => ask("mayMove", puzzle, { from, to } as object) as boolean,
};

export type Tempter = typeof tempter;

/** Compiles the library, for `load` in several workers. */
export async function compile(): Promise<WebAssembly.Module> {
  const url = new URL("wasm/tempter_web_bg.wasm", import.meta.url);
  if (url.protocol === "file:") {
    // An import of this module would stop a bundler for the browser.
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  // Streaming would need the host to know the file's type.
  return WebAssembly.compile(await (await fetch(url)).arrayBuffer());
}

export async function load(module?: WebAssembly.Module): Promise<Tempter> {
  await init({ module_or_path: module ?? (await compile()) });
  return tempter;
}

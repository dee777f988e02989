// tempter as an ES module, for a browser or for node. Each call blocks until it is done.

import { listen } from "./progress.js";
import type * as T from "./types.js";
import init, { call } from "./wasm/tempter_web.js";

export type * from "./types.js";

/** The largest count that WebAssembly holds. */
const MOST_PATHS = 2 ** 32 - 1;

function askForText(name: string, input: T.Source | Uint8Array, options: object, { seconds, onProgress }: T.Limits = {}): string {
  const text = () => (typeof input === "string" ? input : JSON.stringify(input));
  const bytes = input instanceof Uint8Array ? input : new TextEncoder().encode(text());
  listen(onProgress);
  return call(name, bytes, JSON.stringify(options), seconds === undefined ? "" : String(seconds));
}

const ask = (...request: Parameters<typeof askForText>): unknown => JSON.parse(askForText(...request));

const styleFlags = ({ grade, seed, symmetric, fences }: T.Style & { fences?: boolean }) => ({ difficulty: grade, seed, symmetric, no_fences: fences === false });

/** Any question with exactly the keys of the command's `--json`. The options are its flags, such as `engine` or `no_filter`. */
function command<Name extends keyof T.CommandResults>(name: Name, puzzle: T.Source, options: Record<string, unknown> & T.Limits = {}) {
  const { seconds, onProgress, ...flags } = options;
  return ask(name, puzzle, flags, { seconds, onProgress }) as T.CommandResults[Name];
}

function lengths(puzzle: T.Source, limits?: T.Limits): T.Lengths {
  const { lengths, undecided, reason } = ask("lengths", puzzle, {}, limits) as T.CommandResults["lengths"];
  return { feasible: lengths, undecided, stopped: reason };
}

/** It throws at a limit. */
function grade(puzzle: T.Source, limits?: T.Limits): T.Graded | { solutions: "none" | "several" } {
  const grading = ask("grade", puzzle, {}, limits) as T.CommandResults["grade"];
  if (grading.solutions !== "one") return { solutions: grading.solutions };
  const { solutions, grade, score, path, deductions } = grading;
  return { solutions, grade, score, path, deductions };
}

/** The levels that were made are kept, if a limit is reached or no more are found. */
function pack(brief: T.PackBrief & T.Limits): T.Pack {
  const [shape, size] = brief.shape === undefined ? ["", [brief.rows, brief.columns]] : [brief.shape];
  const { levels, shortfall } = ask("design", shape, { rules: brief.game, size, count: brief.count, ...styleFlags(brief) }, brief) as T.Pack;
  return { levels, shortfall };
}

/** One level, without its solution. It throws at a limit, and if there is no such level. */
function design(brief: T.Brief & T.Limits): string {
  const { levels: [level], shortfall } = pack({ ...brief, shape: undefined, count: 1 });
  if (level === undefined) throw new Error(shortfall ?? "");
  return JSON.stringify({ ...(JSON.parse(level) as T.Puzzle), name: undefined, notes: undefined });
}

function write(puzzle: T.Source, options: T.Format & T.Limits): string {
  if (options.format === "svg") return askForText("svg", puzzle, { solved: options.solved, path: options.path }, options);
  if (options.format === "dimacs") return askForText("cnf", puzzle, {}, options);
  if (!["text", "json"].includes(options.format)) throw new Error("`format` is text, json, svg or dimacs");
  return ask(options.format, puzzle, {}) as string;
}

type Playing = { marks: T.Mark[] } & T.Limits;

/** Bad input throws an `Error` with the command's message. Puzzles come back as JSON text. */
const tempter = {
  solve: (puzzle: T.Source, limits?: T.Limits) => ask("solveAndDraw", puzzle, {}, limits) as T.Outcome,
  /** For a NO, the clues that cannot all hold, ringed. */
  conflict: (puzzle: T.Source, limits?: T.Limits) => ask("conflict", puzzle, {}, limits) as T.Scene | null,
  /** The paths of exactly T steps, of at most T, or of all lengths. */
  count: (puzzle: T.Source, options: { all?: boolean; at_most?: boolean } & T.Limits = {}) => command("count", puzzle, { ...options }),
  paths: (puzzle: T.Source, options: { limit: number } & T.Limits) => ask("pathsAndDraw", puzzle, { limit: Math.min(options.limit, MOST_PATHS) }, options) as T.Paths,
  lengths,
  longest: (puzzle: T.Source, limits?: T.Limits) => ask("longest", puzzle, {}, limits) as T.Longest,
  command,
  grade,
  /** The rules, applied to a player's marks. It takes no search, so it is quick enough for every move. */
  review: (puzzle: T.Source, { marks }: Playing) => ask("review", puzzle, { marks }) as T.Review,
  /** The marks, compared with the solution. It throws at a limit, and unless there is exactly one solution. */
  check: (puzzle: T.Source, options: Playing) => ask("check", puzzle, { marks: options.marks }, options) as T.Check,
  /** The first mistake, or else what to draw next. Null if the level is solved. It throws as `check` does. */
  hint: (puzzle: T.Source, options: Playing) => ask("hint", puzzle, { marks: options.marks }, options) as T.Hint | null,
  design,
  pack,
  /** Adds few clues until one solution is left. It throws at a limit, and if none are found. */
  repair: (puzzle: T.Source, options: T.Style & { fences?: boolean } & T.Limits = {}) => askForText("repair", puzzle, styleFlags(options), options),
  read: (file: string | Uint8Array, { rules, legend, crop, start, door }: T.Notation = {}) => ask("read", file, { rules, legend, crop, start, door }) as T.Reading,
  write,
  view: (puzzle: T.Source) => ask("view", puzzle, {}) as T.View,
  edit: (puzzle: T.Source, edit: T.Edit) => ask("edit", puzzle, edit) as string,
  /** Whether the two cells are neighbours with no wall or fence in the way. */
  mayMove: (puzzle: T.Source, from: T.Cell, to: T.Cell) => ask("mayMove", puzzle, { from, to }) as boolean,
};

export type Tempter = typeof tempter;

/** Compiles the library, for `load` in several workers. Vite and webpack see the default address, and copy the file. */
export async function compile(wasm: URL | string = new URL("./wasm/tempter_web_bg.wasm", import.meta.url)): Promise<WebAssembly.Module> {
  if (String(wasm).startsWith("file:")) {
    // An import of this module would stop a bundler for the browser.
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(new URL(wasm)));
  }
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`tempter's wasm file is not at ${String(wasm)}: copy it there, or pass its address to load`);
  // Streaming would need the host to know the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** `wasm` is the compiled library, or the address of its file. */
export async function load(wasm?: WebAssembly.Module | URL | string | null): Promise<Tempter> {
  await init({ module_or_path: wasm instanceof WebAssembly.Module ? wasm : await compile(wasm ?? undefined) });
  return tempter;
}

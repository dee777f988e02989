// tempter as an ES module, for a browser or for node. Each call blocks until it is done.

import { progress } from "./progress.js";
import type * as T from "./types.js";
import init, { __wbg_reset_state as restart, call } from "./wasm/tempter_web.js";

export type * from "./types.js";

/** The calls under way. There are several if `onProgress` asks a question of its own. */
let depth = 0;
let isSpoilt = false;

/** Gives the library's answer, or throws its message. */
function callSafely(name: string, input: Uint8Array, options: string, onProgress: T.Options["onProgress"]): string {
  const outer = progress.listener;
  let answer: unknown;
  try {
    [progress.listener, depth] = [onProgress, depth + 1];
    answer = call(name, input, options);
  } catch (error) {
    // A trap, or an exception from `onProgress`, leaves Rust without freeing its stack or its memory.
    isSpoilt = true;
    throw error instanceof WebAssembly.RuntimeError ? new Error("tempter failed, most likely for lack of memory", { cause: error }) : error;
  } finally {
    [progress.listener, depth] = [outer, depth - 1];
    if (isSpoilt && depth === 0) {
      restart();
      isSpoilt = false;
    }
  }
  if (answer instanceof Error) throw answer;
  return answer as string;
}

/** Puts an option that has a name of its own in JavaScript under its flag's name. */
function renamed({ ...options }: T.Options, name: string, flag: string): T.Options {
  if (options[name] === undefined) return options;
  if (options[flag] !== undefined) throw new Error(`\`${name}\` stands for \`${flag}\`: give only one of them`);
  return { ...options, [name]: undefined, [flag]: options[name] };
}

/** JSON would write NaN and the infinities as null, which means "not given". That is right only for an endless time-out. */
const withNonFinite = (key: string, value: unknown) =>
  typeof value !== "number" || Number.isFinite(value) || (key === "timeout" && value === Infinity) ? value : String(value);

function askForText(name: string, input: T.Source, { onProgress, ...options }: T.Options = {}): string {
  const bytes = input instanceof Uint8Array ? input : new TextEncoder().encode(typeof input === "string" ? input : JSON.stringify(input));
  return callSafely(name, bytes, JSON.stringify(renamed(options, "seconds", "timeout"), withNonFinite), onProgress);
}

const ask = (...request: Parameters<typeof askForText>): unknown => JSON.parse(askForText(...request));

/** WebAssembly has no source of chance, so the library's own fresh seed would be the same at each start. */
const seeded = ({ seed = Math.floor(Math.random() * 1e9), ...options }: T.Options) => ({ ...options, seed });
const styled = (options: T.Options) => renamed(seeded(options), "grade", "difficulty");

/** The levels that were made are kept, if a limit is reached or no more are found. */
function pack({ rows, columns, shape = "", ...options }: T.Brief): T.Pack {
  const sides = rows === undefined && columns === undefined ? undefined : [rows, columns];
  const flags = renamed(renamed({ ...options, "[rows, columns]": sides }, "[rows, columns]", "size"), "game", "rules");
  return ask("design", shape, styled(flags)) as T.Pack;
}

/** One level, without its solution. It throws at a limit, and if there is no such level. */
function design(brief: T.Brief): string {
  if (brief.count !== undefined) throw new Error("`design` makes one level: give `count` to `pack`");
  const { levels: [level], shortfall } = pack(brief);
  if (level === undefined) throw new Error(shortfall ?? "");
  return JSON.stringify({ ...(JSON.parse(level) as T.Puzzle), name: undefined, notes: undefined });
}

/** `text` is judge input where that can say the puzzle, and else the text form. SVG and Graphviz's `dot` show `path`, a heat map of `shares`, or if `solved` the answer. */
function write(puzzle: T.Source, { format, ...options }: T.Options & { format: T.Format }): string {
  if (!["text", "json", "svg", "dot", "dimacs", "explain"].includes(format)) throw new Error("`format` is text, json, svg, dot, dimacs or explain");
  return askForText(format === "dimacs" ? "cnf" : format, puzzle, options);
}

type Playing = T.Options & { marks: T.Mark[] };

/** Bad input and an unknown option throw an `Error` with the command's message. Puzzles come back as JSON text. */
const tempter = {
  solve: (puzzle: T.Source, options?: T.Options & T.Drawing) => ask("solve", puzzle, options) as T.Outcome,
  /** The paths of exactly T steps; with `at_most` of up to T; and with `all` of any length. `by_cell` adds those through each cell. */
  count: (puzzle: T.Source, options?: T.Options) => ask("count", puzzle, options) as T.Count,
  /** As `count` without `by_length`, which with `all` is far faster. */
  total: (puzzle: T.Source, options?: T.Options) => ask("total", puzzle, options) as T.Count,
  paths: (puzzle: T.Source, options: T.Options & T.Drawing & { limit: number }) => ask("paths", puzzle, options) as T.Paths,
  /** `count` paths of exactly T steps, each drawn with the same probability. */
  sample: (puzzle: T.Source, options: T.Options & { count?: number } = {}) => ask("sample", puzzle, seeded(options)) as T.Samples,
  lengths: (puzzle: T.Source, options?: T.Options) => ask("lengths", puzzle, options) as T.Lengths,
  longest: (puzzle: T.Source, options?: T.Options) => ask("longest", puzzle, options) as T.Longest,
  /** Judges a line for each case, in the form of `--path`, as the command `check` does. */
  verify: (puzzles: T.Source, options: T.Options & { answers: string }) => ask("verify", puzzles, options) as T.Judgement,
  /** It throws at a limit. */
  grade: (puzzle: T.Source, options?: T.Options) => ask("grade", puzzle, options) as T.Grading,
  /** The rules, applied to a player's marks. It takes no search, so it is quick enough for every move. */
  review: (puzzle: T.Source, options: Playing) => ask("review", puzzle, options) as T.Review,
  /** The marks, compared with the solution. It throws at a limit, and unless there is exactly one solution. */
  check: (puzzle: T.Source, options: Playing) => ask("check", puzzle, options) as T.Check,
  /** The first mistake, or else what to draw next. Null if the level is solved. With `next_move` it is the move from the tip of the line. It throws as `check` does. */
  hint: (puzzle: T.Source, options: Playing & { next_move?: boolean }) => ask("hint", puzzle, options) as T.Hint | null,
  design,
  pack,
  /** Adds few clues until one solution is left. It throws at a limit, and if none are found. */
  repair: (puzzle: T.Source, options: T.Options & { grade?: T.Grade } = {}) => askForText("repair", puzzle, styled(options)),
  read: (file: string | Uint8Array, options?: T.Options) => ask("read", file, options) as T.Reading,
  write,
  view: (puzzle: T.Source, options?: T.Options) => ask("view", puzzle, options) as T.View,
  edit: (puzzle: T.Source, edit: T.Edit) => askForText("edit", puzzle, edit),
  /** Whether the two cells are neighbours with no wall or fence in the way. */
  mayMove: (puzzle: T.Source, from: T.Cell, to: T.Cell) => ask("mayMove", puzzle, { from, to }) as boolean,
};

export type Tempter = typeof tempter;

async function bytesAt(address: string): Promise<BufferSource> {
  // An import of node's module would stop a bundler for the browser.
  const files = (globalThis as { process?: Partial<NodeJS.Process> }).process?.getBuiltinModule?.("node:fs/promises");
  if (files && !/^(https?|data|blob):/i.test(address)) return files.readFile(address.startsWith("file:") ? new URL(address) : address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  // Streaming would need the host to know the file's type.
  return response.arrayBuffer();
}

/** Compiles the library, for `load` in several workers. Vite and webpack see the default address, and copy the file. */
export async function compile(wasm: T.Address = new URL("./wasm/tempter_web_bg.wasm", import.meta.url)): Promise<T.Compiled> {
  const address = typeof wasm === "string" ? wasm : wasm.href;
  const bytes = await bytesAt(address).catch((cause: unknown) => {
    throw new Error(`tempter's wasm file is not at ${address}: copy it there, or pass its address to load`, { cause });
  });
  return WebAssembly.compile(bytes);
}

/** `wasm` is the compiled library, or the address of its file. */
export async function load(wasm?: T.Compiled | T.Address | null): Promise<Tempter> {
  await init({ module_or_path: wasm instanceof WebAssembly.Module ? wasm : await compile((wasm ?? undefined) as T.Address | undefined) });
  return tempter;
}

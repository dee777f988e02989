// Getting puzzles in and out.

import type { Cell, Format, Game, Notation } from "../tempter.js";
import { limits } from "./answers.js";
import { button, element, find, html, input, notify, select, sentence, write } from "./dom.js";
import { fromLink, linkTo } from "./link.js";
import type { Runner } from "./runner.js";
import { restore, save } from "./storage.js";
import type { Store } from "./store.js";

const DOWNLOADS: [id: string, name: string, format: Format][] = [
  ["save-text", "maze.txt", { format: "text" }],
  ["save-json", "maze.json", { format: "json" }],
  ["save-svg", "maze.svg", { format: "svg" }],
  ["save-dimacs", "maze.cnf", { format: "dimacs" }],
];

function cellIn(id: string): Cell | undefined {
  const text = input(id).value.trim();
  const [, row, column] = /^(\d{1,7})\s*,\s*(\d{1,7})$/.exec(text) ?? [];
  if (text && !row) throw new Error("a start or a door is a row and a column from 1, such as 3,14");
  return row ? [Number(row), Number(column)] : undefined;
}

function notation(): Notation {
  const [rules, legend] = [select("rules-flag").value as Game | "", input("legend-flag").value.trim()];
  if (rules && legend) throw new Error("choose --rules or --legend, not both");
  return { rules: rules || undefined, legend: legend || undefined, start: cellIn("start-flag"), door: cellIn("door-flag") };
}

export class Files {
  private cases = (restore("cases") as string[] | null) ?? [];

  constructor(
    private readonly store: Store,
    private readonly runner: Runner,
  ) {
    const attempt = (action: () => void | Promise<void>) => () => {
      write("file-message", "");
      void Promise.resolve().then(action).catch((error: unknown) => {
        write("file-message", error instanceof Error ? error.message : String(error));
      });
    };
    button("read").onclick = attempt(() => this.read(find("text", HTMLTextAreaElement).value));
    input("file").onchange = attempt(async () => {
      const bytes = await input("file").files?.[0]?.arrayBuffer();
      // So that the same file can be chosen again, with other flags.
      input("file").value = "";
      if (bytes) await this.read(new Uint8Array(bytes));
    });
    input("case").onchange = attempt(() => this.openCase());
    for (const [id, name, format] of DOWNLOADS) button(id).onclick = attempt(() => this.download(name, format));
    button("copy-link").onclick = attempt(() => this.share());
    store.watch(() => (input("link").hidden = true));
    this.showCases();
    addEventListener("hashchange", () => this.followLink());
    this.followLink();
  }

  private async read(file: string | Uint8Array): Promise<void> {
    const { puzzles, notes, error } = await this.runner.ask("Reading", "read", file, notation());
    const messages = [...notes.map((note) => `note: ${note}`), error ?? (puzzles.length > 0 ? "" : "the input has no case")];
    write("file-message", messages.join("\n").trim());
    if (puzzles.length === 0) return;
    this.cases = puzzles;
    save("cases", puzzles);
    input("case").value = "1";
    save("case", "1");
    this.showCases();
    this.openCase();
  }

  private showCases(): void {
    element("cases").hidden = this.cases.length < 2;
    input("case").max = String(this.cases.length);
    write("case-count", `of ${this.cases.length}`);
  }

  private openCase(): void {
    const puzzle = this.cases[input("case").valueAsNumber - 1];
    if (!puzzle) throw new Error(`there is no such case: the input has ${this.cases.length}`);
    this.store.open(puzzle);
  }

  private async download(name: string, format: Format): Promise<void> {
    const { state, view } = this.store;
    // A level in play is saved without its solution.
    const options = { ...format, solved: !state.isPlaying && view.steps !== null, ...limits() };
    const text = await this.runner.ask("Writing", "write", state.puzzle, options);
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(html("a", ""), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  private async share(): Promise<void> {
    const link = Object.assign(input("link"), { value: linkTo(this.store.state), hidden: false });
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      write("file-message", "The link is copied.");
    } catch {
      write("file-message", "Copy the link from here.");
    }
  }

  /** The link is then taken from the address, so that a reload keeps what was done since. */
  private followLink(): void {
    if (location.hash.length < 2) return;
    try {
      const { puzzle, isPlaying } = fromLink(location.hash);
      const { puzzles, error } = this.store.tempter.read(puzzle);
      if (error !== null || !puzzles[0]) throw new Error(error ?? "it holds no puzzle");
      this.store.open(puzzles[0], isPlaying);
      history.replaceState(null, "", location.pathname + location.search);
    } catch (error) {
      notify(`This link cannot be opened. ${sentence(error)}`);
    }
  }
}

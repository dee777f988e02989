// Getting puzzles in: from a text, a file, a link or the list of recent ones.

import type { Cell, Options } from "../tempter.js";
import { button, dialog, element, find, html, input, reserve, select, sentence, svg, whole, write } from "./dom.js";
import { FILE_OF_VERSION_1 } from "./keeping.js";
import { DAMAGED, fromLink, hashIn } from "./link.js";
import type { Marks } from "./marks.js";
import { complain, guarded, notify, offer } from "./messages.js";
import { type Entry, recent } from "./recent.js";
import type { Runner } from "./runner.js";
import { ground, labels, viewBox } from "./shapes.js";
import { restore, save } from "./storage.js";
import type { Store } from "./store.js";
import { titleOf } from "./titles.js";

const FLAGS = ["rules", "legend", "crop", "start", "door"] as const;

/** The cases of the file that was opened last. */
interface Cases {
  file: number;
  puzzles: string[];
}

const flag = (name: (typeof FLAGS)[number]) => (name === "rules" ? select : input)(`${name}-flag`);

function cellIn(name: "start" | "door"): Cell | undefined {
  const text = flag(name).value.trim();
  const [, row, column] = /^(\d{1,7})\s*,\s*(\d{1,7})$/.exec(text) ?? [];
  if (text && !row) throw new Error("a start or a door is a row and a column from 1, such as 3,14");
  return row ? [Number(row), Number(column)] : undefined;
}

function notation(): Options {
  const given = (name: (typeof FLAGS)[number]) => flag(name).value.trim() || undefined;
  return { rules: given("rules"), legend: given("legend"), crop: given("crop"), start: cellIn("start"), door: cellIn("door") };
}

export class Opening {
  private cases = restore<Cases>("cases", { file: 0, puzzles: [] }, (old) => ({ file: FILE_OF_VERSION_1, puzzles: old as string[] }));

  constructor(
    private readonly store: Store,
    private readonly runner: Runner,
  ) {
    button("read").onclick = () => {
      const text = find("text", HTMLTextAreaElement).value;
      const hash = hashIn(text);
      if (hash) this.follow(hash);
      else this.read(text).catch(complain);
    };
    input("file").onchange = () => {
      const file = input("file").files?.[0];
      // So that the same file can be chosen again, with other flags.
      input("file").value = "";
      file?.arrayBuffer().then((bytes) => this.read(new Uint8Array(bytes))).catch(complain);
    };
    input("case").onchange = () => {
      guarded(() => this.openCase(this.cases, whole("case", "the case", 1, this.cases.puzzles.length)))();
      this.showCases();
    };
    for (const id of ["recent-open", "recent-in-play"]) button(id).onclick = () => this.listRecent();
    store.watch(() => this.showCases());
    const followAddress = () => {
      // The link is then taken from the address, so that a reload keeps what was done since.
      if (location.hash.length > 1 && this.follow(location.hash)) history.replaceState(null, "", location.pathname + location.search);
    };
    addEventListener("hashchange", followAddress);
    followAddress();
  }

  private async read(file: string | Uint8Array): Promise<void> {
    const flags = FLAGS.filter((name) => flag(name).value.trim()).map((name) => `--${name} ${flag(name).value.trim()}`);
    const { puzzles, notes, error } = await this.runner.ask("Reading", "read", file, notation());
    const said = [...(flags.length > 0 ? [`read with ${flags.join(" ")}`] : []), ...notes].map(sentence);
    if (error !== null || puzzles.length === 0) {
      const earlier = puzzles.length === 1 ? "the case" : `the ${puzzles.length} cases`;
      const extra = puzzles.length > 0 ? offer(`Open ${earlier} before it`, () => this.adopt(puzzles)) : undefined;
      notify([sentence(error ?? "the input has no case"), ...said].join(" "), { extra });
    } else {
      this.adopt(puzzles);
      if (said.length > 0) notify(said.join(" "));
    }
  }

  /** The open cases stay unless the first new one can be drawn. */
  private adopt(puzzles: string[]): void {
    const cases = { file: Math.random(), puzzles };
    this.openCase(cases, 1);
    save("cases", (this.cases = cases));
    this.showCases();
    // Flags are for one text. Left in their fields they would change the next.
    for (const name of FLAGS) flag(name).value = "";
    element("stage").scrollIntoView();
  }

  private openCase({ file, puzzles }: Cases, number: number): void {
    this.store.open(puzzles[number - 1] ?? "", { file, number });
  }

  /** The field is empty when the board shows none of the cases. */
  private showCases(): void {
    const [{ file, puzzles }, { origin }] = [this.cases, this.store.drawing];
    reserve("cases", puzzles.length > 1);
    Object.assign(input("case"), { max: puzzles.length, value: origin?.file === file ? origin.number : "" });
    write("case-count", `of ${puzzles.length}`);
  }

  private follow(hash: string): boolean {
    try {
      const { puzzle, isPlaying } = fromLink(hash);
      const { puzzles: [first], error } = this.store.tempter.read(puzzle);
      if (error !== null || !first) throw new Error(DAMAGED);
      this.show(first, isPlaying && this.store.tempter.view(first).steps !== null);
      return true;
    } catch (error) {
      notify(`This link cannot be opened. ${sentence(error)}`);
      return false;
    }
  }

  private show(puzzle: string, isLevel: boolean, marks?: Marks): void {
    if (isLevel) this.store.play(puzzle, marks);
    else this.store.open(puzzle);
    element("stage").scrollIntoView();
  }

  private listRecent(): void {
    const item = ({ puzzle, marks, isSolved, when }: Entry) => {
      const view = this.store.tempter.view(puzzle);
      const [choice, picture] = [offer("", () => this.show(puzzle, marks !== null, marks ?? undefined)), svg("svg", { viewBox: viewBox(view.scene), "aria-hidden": "true" })];
      const state = isSolved ? "solved" : marks ? "in play" : "in the editor";
      const time = new Date(when).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
      picture.append(...ground(view.scene), ...labels(view.scene));
      choice.append(picture, html("b", titleOf(view)), html("small", `${state}, ${time}`));
      return choice;
    };
    const items = recent().map(item);
    element("recent-list").replaceChildren(...(items.length > 0 ? items : ["What you draw or play is listed here."]));
    dialog("recent").showModal();
  }
}

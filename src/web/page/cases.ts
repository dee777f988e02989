// The cases of the file that was opened last, and the controls that go through them.

import { button, input, reserve, sentence, whole, write } from "./dom.js";
import { FILE_OF_VERSION_1 } from "./keeping.js";
import { guarded } from "./messages.js";
import { freshId } from "./recent.js";
import { restore, save } from "./storage.js";
import { drawingFault, type Store } from "./store.js";

interface File {
  file: number;
  puzzles: string[];
}

const drawable = (puzzles: string[]) => puzzles.flatMap((puzzle, index) => (drawingFault(puzzle) ? [] : [index + 1]));

export class Cases {
  private cases = restore<File>("cases", { file: 0, puzzles: [] }, (old) => ({ file: FILE_OF_VERSION_1, puzzles: old as string[] }));
  /** The numbers of those that the page can draw. */
  private numbers = drawable(this.cases.puzzles);

  constructor(private readonly store: Store) {
    input("case").onchange = () => {
      guarded(() => this.open(whole("case", "the case", 1, this.cases.puzzles.length)))();
      this.show();
    };
    button("case-before").onclick = () => this.open(this.neighbours[0] ?? 1);
    button("case-after").onclick = () => this.open(this.neighbours[1] ?? 1);
    store.watch(() => this.show());
  }

  /** Opens the first case that can be drawn, and gives what to say of the others. If there is none it throws, and the open cases stay. */
  adopt(puzzles: string[]): string[] {
    const [numbers, fault] = [drawable(puzzles), puzzles.map(drawingFault).find(Boolean)];
    if (numbers[0] === undefined) throw new Error(fault);
    [this.cases, this.numbers] = [{ file: freshId(), puzzles }, numbers];
    this.open(numbers[0], true);
    save("cases", this.cases);
    const skipped = puzzles.length - numbers.length;
    return fault ? [`${skipped} of the ${puzzles.length} cases cannot be shown. Case ${puzzles.findIndex(drawingFault) + 1}: ${sentence(fault)}`] : [];
  }

  /** That of the case on the board, or 0. */
  private get number(): number {
    const { origin } = this.store.drawing;
    return origin?.file === this.cases.file ? origin.number : 0;
  }

  private get neighbours(): [before: number | undefined, after: number | undefined] {
    return [this.numbers.filter((it) => it < this.number).at(-1), this.numbers.find((it) => it > this.number)];
  }

  /** In Recent, the cases that one only steps through would crowd out all else. */
  private open(number: number, isListed = false): void {
    const { file, puzzles } = this.cases;
    this.store.open(puzzles[number - 1] ?? "", { origin: { file, number }, isListed });
  }

  private show(): void {
    const { length } = this.cases.puzzles;
    reserve("cases", length > 1);
    Object.assign(input("case"), { max: length, value: this.number || "" });
    write("case-count", `of ${length}`);
    [button("case-before").disabled, button("case-after").disabled] = [!this.neighbours[0], !this.neighbours[1]];
  }
}

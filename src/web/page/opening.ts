// Getting puzzles in: from a text, a file, a link or the list of recent ones.

import type { Cell, Options } from "../tempter.js";
import { Cases } from "./cases.js";
import { button, dialog, element, find, html, input, select, sentence, svg } from "./dom.js";
import { DAMAGED, fromLink, hashIn } from "./link.js";
import { factOf } from "./marks.js";
import { complain, dismiss, notify, offer } from "./messages.js";
import { type Entry, recent } from "./recent.js";
import type { Runner } from "./runner.js";
import { ground, labels, links, viewBox } from "./shapes.js";
import { checkDrawable, type Store } from "./store.js";
import { titleOf } from "./titles.js";

const FLAGS = ["rules", "legend", "crop", "start", "door"] as const;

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
  private readonly cases: Cases;

  constructor(
    private readonly store: Store,
    private readonly runner: Runner,
  ) {
    this.cases = new Cases(store);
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
    for (const id of ["recent-open", "recent-in-play"]) button(id).onclick = () => this.listRecent();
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
      notify([sentence(error ?? "the input has no case"), ...said].join(" "), { topic: "error", extra });
    } else {
      this.adopt(puzzles, said);
    }
  }

  private adopt(puzzles: string[], notes: string[] = []): void {
    const said = [...notes, ...this.cases.adopt(puzzles)];
    dismiss("error");
    if (said.length > 0) notify(said.join(" "));
    // Flags are for one text. Left in their fields they would change the next.
    for (const name of FLAGS) flag(name).value = "";
    element("stage").scrollIntoView();
  }

  private follow(hash: string): boolean {
    try {
      const { puzzle, isPlaying } = fromLink(hash);
      const { puzzles: [first], error } = this.store.tempter.read(puzzle);
      if (error !== null || !first) throw new Error(DAMAGED);
      checkDrawable(first);
      this.show(first, isPlaying && this.store.tempter.view(first).steps !== null);
      return true;
    } catch (error) {
      notify(`This link cannot be opened. ${sentence(error)}`, { topic: "error" });
      return false;
    }
  }

  private show(puzzle: string, isLevel: boolean, { marks, game }: Partial<Entry> = {}): void {
    if (isLevel) this.store.play(puzzle, marks ?? undefined);
    else this.store.open(puzzle, { game });
    dismiss("error");
    element("stage").scrollIntoView();
  }

  private listRecent(): void {
    const item = ({ puzzle, game, marks, isSolved, grade, when }: Entry) => {
      const view = this.store.tempter.view(puzzle);
      const [choice, picture] = [offer("", () => this.show(puzzle, marks !== null, { marks, game })), svg("svg", { viewBox: viewBox(view.scene), "aria-hidden": "true" })];
      const drawn = marks ? this.store.tempter.review(puzzle, { marks: marks.map(factOf) }).links : [];
      const state = isSolved ? "solved" : marks ? `${drawn.length} of ${view.steps ?? 0} steps` : "in the editor";
      const time = new Date(when).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
      picture.append(...ground(view.scene), links(drawn, "path"), ...labels(view.scene));
      choice.append(picture, html("b", titleOf(view, game)), html("small", [grade, state, time].filter(Boolean).join(", ")));
      return choice;
    };
    const items = recent().map(item);
    element("recent-list").replaceChildren(...(items.length > 0 ? items : ["What you draw or play is listed here."]));
    dialog("recent").showModal();
  }
}

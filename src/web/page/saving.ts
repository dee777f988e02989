// Getting puzzles out: as files, and as a link.

import type { Cell, Format } from "../tempter.js";
import { html } from "./dom.js";
import { limits } from "./edit/answers.js";
import { linkTo } from "./link.js";
import { complain, dismiss, notify } from "./messages.js";
import type { Runner } from "./runner.js";
import type { Store } from "./store.js";

const EXTENSIONS: Record<Format, string> = { text: "txt", json: "json", svg: "svg", dot: "dot", dimacs: "cnf", explain: "txt" };

/** Milliseconds. By then the browser has read the file. */
const KEEP_FILE = 60_000;

/** `shownPath` gives the solution that the editor shows. */
export function listenToSaving(store: Store, runner: Runner, shownPath: () => Cell[] | undefined): void {
  // A runner has one request at a time, so each file waits for the one before.
  let queue = Promise.resolve();
  const download = (format: Format) => {
    const { puzzle, isPlaying, view } = store;
    // A level in play is saved without its solution.
    const path = shownPath();
    const answer = format !== "svg" || isPlaying || view.steps === null ? {} : path ? { path } : { solved: true };
    const write = async () => {
      const href = URL.createObjectURL(new Blob([await runner.ask("Writing", "write", puzzle, { format, ...answer, ...limits() })]));
      Object.assign(html("a", ""), { href, download: `maze.${EXTENSIONS[format]}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE);
      dismiss("error");
    };
    queue = queue.then(write).catch(complain);
  };
  const share = async (isPlaying: boolean) => {
    if (isPlaying && store.view.steps === null) throw new Error("a maze needs a T before it can be played");
    // The notes of a designed level hold its solution.
    const puzzle = isPlaying && store.data.notes ? JSON.stringify({ ...store.data, notes: undefined }) : store.puzzle;
    const extra = Object.assign(html("input", ""), { type: "text", readOnly: true, ariaLabel: "Link to this puzzle", value: linkTo({ puzzle, isPlaying }) });
    const what = isPlaying ? "It opens the puzzle unsolved." : "It opens the editor, which shows the solution.";
    try {
      await navigator.clipboard.writeText(extra.value);
      notify(`The link is copied. ${what}`, { extra });
    } catch {
      notify(`Copy the link from here. ${what}`, { extra });
      extra.select();
    }
  };
  for (const control of document.querySelectorAll<HTMLElement>("[data-save]")) {
    control.onclick = () => download(control.dataset.save as Format);
  }
  for (const control of document.querySelectorAll<HTMLElement>("[data-link]")) {
    control.onclick = () => void share(control.dataset.link === "play").catch(complain);
  }
}

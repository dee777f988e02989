// Puts the page together.

import { load } from "../tempter.js";
import { board } from "./board.js";
import { button, sentence, write } from "./dom.js";
import { Answers } from "./edit/answers.js";
import { listenToFields } from "./edit/fields.js";
import { Tools } from "./edit/tools.js";
import { Cursor } from "./hand.js";
import { restoreStore } from "./keeping.js";
import { listenToKeys } from "./keys.js";
import { dismiss, notify } from "./messages.js";
import { Opening } from "./opening.js";
import { listenToLevels } from "./play/levels.js";
import { Screen } from "./play/screen.js";
import { listenToPointer } from "./pointer.js";
import { loadKit, Runner } from "./runner.js";
import { listenToSaving } from "./saving.js";
import { keepFields } from "./storage.js";
import type { Store } from "./store.js";
import { guardAgainstDoubleTaps } from "./taps.js";
import { titleOf } from "./titles.js";

function showMode(store: Store): void {
  const { past, future } = store.history.steps;
  const mode = store.isPlaying ? "play" : "edit";
  const hasSwitched = (document.body.dataset.mode ?? mode) !== mode;
  document.body.dataset.mode = mode;
  button("undo").disabled = button("undo-move").disabled = past.length === 0;
  button("redo").disabled = future.length === 0;
  button("play").disabled = button("link-to-play").disabled = store.isUnfinishedZip;
  write("name", store.isPlaying ? titleOf(store.view) : (store.data.name ?? ""));
  if (hasSwitched) board.focus();
}

async function start(): Promise<void> {
  keepFields();
  const kit = await loadKit();
  // The page's own copy of the library only does what takes no search.
  const store = restoreStore(await load(kit.module));
  const runner = (progressId: string) => new Runner(kit, (text) => write(progressId, text));
  let shown = store.history.steps;
  store.watch(() => {
    // In mid-drag the board must not move, as it does in play when a message goes.
    if (!store.isHeld && shown !== (shown = store.history.steps)) (["change", "error"] as const).forEach(dismiss);
    showMode(store);
  });

  const cursor = new Cursor(store);
  const [answers, tools] = [new Answers(store, runner("progress")), new Tools(store, cursor)];
  const screen = new Screen(store, cursor, new Runner(kit, () => undefined), runner("hint-progress"));
  const hand = () => (store.isPlaying ? screen.hand : tools);
  const travel = (way: "undo" | "redo") => {
    store[way]();
    screen.resume();
  };
  button("undo").onclick = button("undo-move").onclick = () => travel("undo");
  button("redo").onclick = () => travel("redo");
  listenToFields(store, (isInDoubt) => answers.doubt(isInDoubt));
  guardAgainstDoubleTaps();
  listenToPointer(store, cursor, hand);
  listenToKeys(store, cursor, hand, travel);
  listenToLevels(store, runner("level-progress"));
  listenToSaving(store, runner("save-progress"), () => answers.path);
  // The control that opened a dialog may be in another one, which is closed by now.
  for (const box of document.querySelectorAll("dialog")) box.addEventListener("close", () => store.isPlaying && board.focus());
  new Opening(store, runner("file-progress"));
}

start().catch((error: unknown) => notify(`tempter could not start. ${sentence(error)}`));

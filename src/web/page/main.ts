// Puts the page together.

import { compile, load } from "../tempter.js";
import { Answers } from "./answers.js";
import { button, element, input, notify, sentence, write } from "./dom.js";
import { Editor } from "./editing.js";
import { Files } from "./files.js";
import { listenToBoard } from "./gestures.js";
import { Player } from "./playing.js";
import { Runner } from "./runner.js";
import { keepFields } from "./storage.js";
import { Store } from "./store.js";

function listenToHistory(store: Store): void {
  button("undo").onclick = () => store.undo();
  button("redo").onclick = () => store.redo();
  addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=text]");
    if (isTyping || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
}

async function start(): Promise<void> {
  keepFields();
  const module = await compile();
  // The page's own copy of the library only edits and reads links, which is quick.
  const store = new Store(await load(module));
  const runner = (progressId: string) => new Runner(module, (text) => write(progressId, text));

  store.watch(() => {
    const { isPlaying } = store.state;
    document.body.dataset.mode = isPlaying ? "play" : "edit";
    input(isPlaying ? "mode-play" : "mode-edit").checked = true;
    [button("undo").disabled, button("redo").disabled] = [!store.canUndo, !store.canRedo];
    write("name", store.puzzle.name ?? "");
    notify("");
  });
  element("modes").onchange = () => store.change({ isPlaying: input("mode-play").checked });
  listenToHistory(store);
  new Answers(store, runner("progress"));
  const editor = new Editor(store);
  const player = new Player(store, runner("grade-progress"), runner("level-progress"));
  listenToBoard(store, () => (store.state.isPlaying ? player : editor));
  new Files(store, runner("file-progress"));
}

start().catch((error: unknown) => notify(`tempter could not start. ${sentence(error)}`));

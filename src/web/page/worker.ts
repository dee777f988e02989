// Runs the library away from the page. It gets the compiled module first, and then requests.

import { load, type Tempter } from "../tempter.js";

export interface Request {
  name: keyof Tempter;
  args: unknown[];
}

export type Reply = { progress: string } | { result: unknown } | { error: string };

/** The page is told of progress at most this often, in milliseconds. */
const PROGRESS_EVERY = 100;

/** A tab that asks for much more than this is often ended by its browser. */
const MEMORY = "1GB";

let loading: Promise<Tempter> | undefined;

const reply = (message: Reply) => postMessage(message);

async function answer({ name, args }: Request): Promise<unknown> {
  let told = performance.now();
  const onProgress = (progress: string) => {
    if (performance.now() - told >= PROGRESS_EVERY) {
      told = performance.now();
      reply({ progress });
    }
  };
  const method = (await loading)?.[name] as (...args: unknown[]) => unknown;
  return method(...args.slice(0, -1), { ...(args.at(-1) as object), memory: MEMORY, onProgress });
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) {
    loading = load(data);
    return;
  }
  answer(data).then(
    (result) => reply({ result }),
    (error: unknown) => reply({ error: error instanceof Error ? error.message : String(error) }),
  );
};

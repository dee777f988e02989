// One line of work in a worker. WebAssembly cannot be interrupted, so to cancel is to end the worker.

import { compile, type Compiled, type Tempter } from "../tempter.js";
import type { Reply, Request } from "./worker.js";

type Slow = Exclude<keyof Tempter, "view" | "edit" | "mayMove" | "review">;

/** Shorter work shows no progress. Milliseconds. */
const TICK = 250;

/** All that a worker needs. It is held in memory, so a new one starts without a network. */
export interface Kit {
  module: Compiled;
  script: string;
}

export async function loadKit(): Promise<Kit> {
  const [module, response] = await Promise.all([compile(), fetch(new URL("worker.js", import.meta.url))]);
  if (!response.ok) throw new Error("a part of the page is missing");
  return { module, script: URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" })) };
}

export class Runner {
  /** None after it has failed to start. */
  private worker: Worker | undefined;
  private ticker: number | undefined;

  /** `show` gets a line about long work, and an empty one when that is over. */
  constructor(
    private readonly kit: Kit,
    private readonly show: (progress: string) => void,
  ) {
    this.worker = this.start();
  }

  /** Cancels any request that is running. The promise of that one never settles. */
  ask<Name extends Slow>(
    doing: string,
    name: Name,
    ...args: Required<Parameters<Tempter[Name]>>
  ): Promise<ReturnType<Tempter[Name]>> {
    this.cancel();
    const started = performance.now();
    let latest = "";
    this.ticker = window.setInterval(() => {
      this.show(`${doing}… ${((performance.now() - started) / 1000).toFixed(1)} s${latest}`);
    }, TICK);
    const worker = (this.worker ??= this.start());
    return new Promise((resolve, reject) => {
      const fail = (message: string) => {
        this.cancel();
        reject(new Error(message));
      };
      worker.onerror = () => fail("the solver could not be started");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) {
          latest = `; ${data.progress}`;
        } else if ("error" in data) {
          fail(data.error);
        } else {
          this.finish();
          resolve(data.result as ReturnType<Tempter[Name]>);
        }
      };
      worker.postMessage({ name, args } satisfies Request);
    });
  }

  cancel(): void {
    if (this.ticker === undefined) return;
    this.finish();
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    this.worker = this.start();
  }

  private finish(): void {
    clearInterval(this.ticker);
    this.ticker = undefined;
    this.show("");
  }

  private start(): Worker {
    const worker = new Worker(this.kit.script, { type: "module" });
    // One that fails while nobody waits for it would never answer.
    worker.onerror = () => (this.worker = undefined);
    worker.postMessage(this.kit.module);
    return worker;
  }
}

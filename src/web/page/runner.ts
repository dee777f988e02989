// One line of work in a worker. WebAssembly cannot be interrupted, so to cancel is to end the worker.

import type { Tempter } from "../tempter.js";
import type { Reply, Request } from "./worker.js";

type Slow = Exclude<keyof Tempter, "view" | "edit" | "mayMove">;

/** Shorter work shows no progress. Milliseconds. */
const TICK = 250;

export class Runner {
  private worker: Worker;
  /** It has loaded already, so the work after a cancel starts at once. */
  private spare: Worker;
  private ticker: number | undefined;

  /** `show` gets a line about long work, and an empty one when that is over. */
  constructor(
    private readonly module: WebAssembly.Module,
    private readonly show: (progress: string) => void,
  ) {
    this.worker = this.start();
    this.spare = this.start();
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
    return new Promise((resolve, reject) => {
      // After a fault the library's memory may be spoilt, so that worker is not used again.
      const fail = (message: string) => {
        this.cancel();
        reject(new Error(message));
      };
      this.worker.onerror = () => fail("the solver could not be started");
      this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) {
          latest = `; ${data.progress}`;
        } else if ("error" in data) {
          fail(data.error);
        } else {
          this.finish();
          resolve(data.result as ReturnType<Tempter[Name]>);
        }
      };
      this.worker.postMessage({ name, args } satisfies Request);
    });
  }

  cancel(): void {
    if (this.ticker === undefined) return;
    this.finish();
    this.worker.onmessage = null;
    this.worker.terminate();
    [this.worker, this.spare] = [this.spare, this.start()];
  }

  private finish(): void {
    clearInterval(this.ticker);
    this.ticker = undefined;
    this.show("");
  }

  private start(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage(this.module);
    return worker;
  }
}

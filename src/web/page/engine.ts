// The page's side of the worker.

import { XzReadableStream } from "xz-decompress";
import { worker as source } from "./built";
import { byId } from "./dom";
import type { Calls, Failure, Heard } from "./messages";

/** The engine stops itself after a minute. This is for a call that does not. */
const MOST_MILLISECONDS = 75_000;

const STOPPED: Failure = { message: "Stopped.", isPastLimit: false };

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(byId("engine").textContent);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const bytes = new XzReadableStream(new Blob([packed]).stream());
  return WebAssembly.compileStreaming(
    new Response(bytes, { headers: { "content-type": "application/wasm" } }),
  );
}

interface Waiting {
  resolve(result: unknown): void;
  reject(failure: Failure): void;
}

export class Engine {
  onProgress?: (stage: string, done: number) => void;
  onNotice?: (notice: string) => void;
  private readonly address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  private worker?: Worker;
  private waiting: Waiting[] = [];
  private watchdog?: number;

  private constructor(private readonly module: WebAssembly.Module) {}

  static async load(): Promise<Engine> {
    return new Engine(await compile());
  }

  /** Calls are answered in order. One that fails is rejected with a `Failure`. */
  call<Name extends keyof Calls>(
    name: Name,
    ...given: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    return new Promise((resolve, reject) => {
      (this.worker ??= this.start()).postMessage({ name, given });
      if (this.waiting.push({ resolve: resolve as Waiting["resolve"], reject }) === 1) this.watch();
    });
  }

  /** Ends the work in hand, if there is any. The next call gets a new worker. */
  stop(failure = STOPPED): void {
    if (this.waiting.length === 0) return;
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting.splice(0).forEach((call) => call.reject(failure));
    this.watch();
  }

  private start(): Worker {
    const worker = new Worker(this.address);
    worker.postMessage(this.module);
    worker.onerror = () => this.stop({ message: "the engine cannot run in this browser", isPastLimit: true });
    worker.onmessage = ({ data }: MessageEvent<Heard>) => {
      if (worker !== this.worker) return;
      if ("notice" in data) return this.onNotice?.(data.notice);
      if ("stage" in data) return this.onProgress?.(data.stage, data.done);
      if ("result" in data) this.waiting.shift()?.resolve(data.result);
      else if (data.isBroken) this.stop(data.failure);
      else this.waiting.shift()?.reject(data.failure);
      this.watch();
    };
    return worker;
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    const late = { message: "this question takes more than the page's minute", isPastLimit: true };
    if (this.waiting.length > 0) this.watchdog = window.setTimeout(() => this.stop(late), MOST_MILLISECONDS);
  }
}

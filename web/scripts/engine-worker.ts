import source from "worker-source";
import type { Bytes } from "./go";
import { spawn } from "./spawn";

/** The page's handle on one worker. web/client drives it. */
export class EngineWorker {
  private readonly worker = spawn(source);
  private parts: Bytes[] = [];
  private failure?: string;
  private onDeath?: (reason: string) => void;

  constructor() {
    this.worker.onerror = (event) => this.die(event.message || "its worker did not start");
  }

  run(module: WebAssembly.Module): this {
    this.worker.postMessage(module);
    return this;
  }

  listen(onReply: (reply: Bytes) => void, onDeath: (reason: string) => void): this {
    this.onDeath = onDeath;
    this.worker.onmessage = ({ data }: MessageEvent<Bytes | string>) =>
      typeof data === "string" ? this.die(data) : onReply(data);
    const early = this.failure;
    if (early) setTimeout(() => this.die(early));
    return this;
  }

  /** Adds a part to the next message, for the caller to fill. */
  addPart(length: number): Bytes {
    const part = new Uint8Array(length);
    this.parts.push(part);
    return part;
  }

  send(): void {
    const parts = this.parts.splice(0);
    this.worker.postMessage(parts, { transfer: parts.map((part) => part.buffer) });
  }

  stop(): void {
    this.worker.onmessage = null;
    this.onDeath = undefined;
    this.worker.terminate();
  }

  private die(reason: string): void {
    this.failure = reason;
    this.onDeath?.(reason);
  }
}

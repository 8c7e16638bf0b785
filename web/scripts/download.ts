import source from "unpacker-source";
import type { Bytes } from "./go";
import { spawn } from "./spawn";
import { isUnpacked } from "./stored";
import type { Outcome } from "./unpacker";

interface Listener {
  /** Gets the number of bytes that have arrived. */
  onProgress(bytes: number): void;
  /** Gets the module's bytes, if they had to be unpacked. */
  onUnpacked(pieces: Bytes[]): void;
}

async function forward(body: ReadableStream<Bytes>, worker: Worker, listener: Listener): Promise<void> {
  const reader = body.getReader();
  for (let arrived = 0; ; ) {
    const { value } = await reader.read();
    worker.postMessage(value ?? null);
    if (!value) return;
    listener.onProgress((arrived += value.length));
  }
}

async function compilePacked(body: ReadableStream<Bytes>, packing: string, listener: Listener): Promise<WebAssembly.Module> {
  const worker = spawn(source);
  worker.postMessage(packing);
  const outcome = await new Promise<Outcome>((settle) => {
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => settle(data);
    worker.onerror = worker.onmessageerror = () => settle("a worker did not start");
    forward(body, worker, listener).catch((error: unknown) => settle(String(error)));
  });
  worker.terminate();
  if (typeof outcome === "string") throw new Error(`its download is damaged or cut short, or this browser cannot run it (${outcome})`);
  listener.onUnpacked(outcome.unpacked);
  return outcome.module;
}

/** Fetches and compiles the module. In the one-file edition its address holds the bytes themselves. */
export async function loadModule(address: string, packing: string, listener: Listener): Promise<WebAssembly.Module> {
  const response = await fetch(address).catch(() => {
    if (address.startsWith("data:")) throw new Error("the file is damaged or cut short");
    throw new Error(`the server is out of reach${origin === "null" ? ", or this frame's sandbox needs allow-same-origin" : ""}`);
  });
  if (!response.ok || !response.body) throw new Error(`the server answers ${response.status} for ${address}`);
  return isUnpacked(response) ? WebAssembly.compileStreaming(response) : compilePacked(response.body, packing, listener);
}

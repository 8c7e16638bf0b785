import type { Bytes } from "./go";
import { asModule, isUnpacked, unpack } from "./unpack";

interface Listener {
  /** Gets the share of the download that has arrived. */
  onProgress(share: number): void;
  /** Gets the module's bytes, piece by piece, if they have to be unpacked. */
  onUnpacked(chunk: Bytes): void;
}

function watch(stream: ReadableStream<Bytes>, see: (chunk: Bytes) => void): ReadableStream<Bytes> {
  return stream.pipeThrough(
    new TransformStream({
      transform(chunk, output) {
        see(chunk);
        output.enqueue(chunk);
      },
    }),
  );
}

/** Fetches and compiles the module that web/cmd/site described in the page. */
export async function loadModule(description: HTMLElement, listener: Listener): Promise<WebAssembly.Module> {
  const { src, bytes, packing } = description.dataset;
  const response = await fetch(src ?? `data:application/octet-stream;base64,${description.textContent}`).catch(() => {
    throw new Error(src ? "the server is out of reach" : "the file is damaged or cut short");
  });
  if (!response.ok || !response.body) throw new Error(`the server answers ${response.status} for ${src}`);
  if (isUnpacked(response)) return WebAssembly.compileStreaming(response);

  let arrived = 0;
  const packed = watch(response.body, (chunk) => listener.onProgress((arrived += chunk.length) / Number(bytes)));
  const content = watch(unpack(packed, packing), listener.onUnpacked);
  return WebAssembly.compileStreaming(asModule(content)).catch((error: Error) => {
    throw new Error(`its download is damaged or cut short, or this browser cannot run it (${error.message})`);
  });
}

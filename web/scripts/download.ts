import type { Bytes } from "./go";
import { asModule, isUnpacked, unpack } from "./unpack";

export interface Loaded {
  module: WebAssembly.Module;
  /** The module's bytes, if they had to be unpacked. Whoever stores them empties the list. */
  unpacked: Bytes[];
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

/** Fetches and compiles the module that web/cmd/site described in the page, reporting the share that has arrived. */
export async function loadModule(description: HTMLElement, onProgress: (share: number) => void): Promise<Loaded> {
  const { src, bytes, packing } = description.dataset;
  const response = await fetch(src ?? `data:application/octet-stream;base64,${description.textContent}`).catch(() => {
    throw new Error(src ? "the server is out of reach" : "the file is damaged or cut short");
  });
  if (!response.ok || !response.body) throw new Error(`the server answers ${response.status} for ${src}`);
  const unpacked: Bytes[] = [];
  if (isUnpacked(response)) return { module: await WebAssembly.compileStreaming(response), unpacked };

  let arrived = 0;
  const packed = watch(response.body, (chunk) => onProgress((arrived += chunk.length) / Number(bytes)));
  const content = watch(unpack(packed, packing), (chunk) => unpacked.push(chunk));
  const module = await WebAssembly.compileStreaming(asModule(content)).catch((error: Error) => {
    throw new Error(`its download is damaged or cut short, or this browser cannot run it (${error.message})`);
  });
  return { module, unpacked };
}

import { isUnpacked, unpack } from "./unpack";

/** Fetches and compiles the module that web/cmd/site described in the page, reporting the share that has arrived. */
export async function loadModule(description: HTMLElement, onProgress: (share: number) => void): Promise<WebAssembly.Module> {
  const { src, bytes, packing } = description.dataset;
  const response = await fetch(src ?? `data:application/octet-stream;base64,${description.textContent}`).catch(() => {
    throw new Error(src ? "the server is out of reach" : "the file is damaged or cut short");
  });
  if (!response.ok || !response.body) throw new Error(`the server answers ${response.status} for ${src}`);
  if (isUnpacked(response)) return WebAssembly.compileStreaming(response);

  let arrived = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      arrived += chunk.length;
      onProgress(arrived / Number(bytes));
      output.enqueue(chunk);
    },
  });
  return WebAssembly.compileStreaming(unpack(response.body.pipeThrough(counter), packing)).catch((error: Error) => {
    throw new Error(`its download is damaged or cut short, or this browser cannot run it (${error.message})`);
  });
}

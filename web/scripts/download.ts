/** Fetches and compiles the module that web/cmd/site described in the page, reporting the share that has arrived. */
export async function loadModule(description: HTMLElement, onProgress: (share: number) => void): Promise<WebAssembly.Module> {
  const { src, bytes, packing } = description.dataset;
  const response = await fetch(src ?? `data:application/octet-stream;base64,${description.textContent}`);
  if (!response.ok || !response.body) throw new Error(`the server answers ${response.status} for ${src}`);

  let arrived = 0;
  let stream = response.body.pipeThrough(
    new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
      transform(chunk, output) {
        arrived += chunk.length;
        onProgress(arrived / Number(bytes));
        output.enqueue(chunk);
      },
    }),
  );
  if (packing === "gzip") stream = stream.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

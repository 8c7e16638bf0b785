// The worker that unpacks and compiles the module, which would keep the page from drawing.
// It gets the name of the packing, then the download piece by piece, then null.
import type { Bytes } from "./go";
import { asModule } from "./stored";
import { unpack } from "./unpack";

export type Outcome = { module: WebAssembly.Module; unpacked: Bytes[] } | string;

const receive = () =>
  new ReadableStream<Bytes>({
    start(download) {
      onmessage = ({ data }: MessageEvent<Bytes | null>) => (data ? download.enqueue(data) : download.close());
    },
  });

onmessage = async ({ data: packing }: MessageEvent<string>) => {
  const unpacked: Bytes[] = [];
  const keep = new TransformStream<Bytes, Bytes>({
    transform(piece, output) {
      unpacked.push(piece);
      output.enqueue(piece);
    },
  });
  try {
    const module = await WebAssembly.compileStreaming(asModule(unpack(receive(), packing).pipeThrough(keep)));
    postMessage({ module, unpacked } satisfies Outcome, { transfer: [...new Set(unpacked.map((piece) => piece.buffer))] });
  } catch (error) {
    postMessage(String(error) satisfies Outcome);
  }
};

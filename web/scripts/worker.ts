// The engine's worker. Its first message is the compiled module; each later one is a request.
import { type Bytes, type Call, startEngine } from "./go";

let engine: Promise<Call>;

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Bytes[]>) => {
  if (!Array.isArray(data)) {
    engine = startEngine(data);
    return;
  }
  try {
    const reply = (await engine)(data);
    postMessage(reply, { transfer: [reply.buffer] });
  } catch (error) {
    postMessage(String(error));
  }
};

import { XzReadableStream } from "xz-decompress";

const mark = "X-Confblame-Unpacked";

/** Whether a response holds the module as it runs, as the service worker stores it. */
export const isUnpacked = (response: Response): boolean => response.headers.has(mark);

/** The module's bytes as a response that compiles while it arrives. */
export function unpack(body: ReadableStream<Uint8Array>, packing: string | undefined): Response {
  const headers = { "Content-Type": "application/wasm", [mark]: "1" };
  return new Response(packing === "xz" ? new XzReadableStream(body) : body, { headers });
}

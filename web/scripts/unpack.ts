import { XzReadableStream } from "xz-decompress";
import type { Bytes } from "./go";

const mark = "X-Confblame-Unpacked";

/** Whether a response holds the module as it runs, as it is stored for later visits. */
export const isUnpacked = (response: Response): boolean => response.headers.has(mark);

export const unpack = (body: ReadableStream<Bytes>, packing: string | undefined): ReadableStream<Bytes> =>
  packing === "xz" ? (new XzReadableStream(body) as ReadableStream<Bytes>) : body;

/** The module's bytes as a response that compiles while it arrives. */
export const asModule = (content: BodyInit): Response =>
  new Response(content, { headers: { "Content-Type": "application/wasm", [mark]: "1" } });

/** Names the cache of one version. Copies of the site under other paths share an origin's caches. */
export const cacheOf = (scope: string, version: string): string => `confblame ${scope} ${version}`;

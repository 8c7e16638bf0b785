import { XzReadableStream } from "xz-decompress";
import type { Bytes } from "./go";

/** The quick build has no packing. */
export const unpack = (body: ReadableStream<Bytes>, packing: string): ReadableStream<Bytes> =>
  packing === "xz" ? (new XzReadableStream(body) as ReadableStream<Bytes>) : body;

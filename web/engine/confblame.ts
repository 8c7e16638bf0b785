// The loader of the npm package. types.d.ts describes it.
import { type Bytes, startEngine } from "../scripts/go";
import type * as api from "./types";

async function read(address: URL): Promise<BufferSource> {
  if (address.protocol === "file:") {
    // A variable, so that bundlers for the browser do not try to follow it.
    const name = "node:fs/promises";
    const fs: typeof import("node:fs/promises") = await import(name);
    return new Uint8Array(await fs.readFile(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`confblame: the server answers ${response.status} for ${address}`);
  return response.arrayBuffer();
}

/** Writes a message of wasm/wire that relies on no earlier one. */
function pack(request: api.Request): string[] {
  const fresh: string[] = [];
  const texts: Record<string, number>[] = [];
  function hollow(stack?: api.Stack): api.Stack | undefined {
    const files = Object.entries(stack?.files ?? {});
    texts.push(Object.fromEntries(files.flatMap(([name, text]) => (text === null ? [] : [[name, fresh.push(text) - 1]]))));
    const wrong = files.find(([, text]) => text !== null && typeof text !== "string");
    if (wrong) throw new TypeError(`confblame: files[${JSON.stringify(wrong[0])}] must be a string or null`);
    return stack && { ...stack, files: Object.fromEntries(files.filter(([, text]) => text === null)) };
  }
  const stack = hollow(request.stack);
  const diff = request.diff && { ...request.diff, against: hollow(request.diff.against) };
  return [JSON.stringify({ request: { ...request, stack, diff }, texts }), ...fresh];
}

export const load: typeof api.load = async (wasm = new URL("confblame.wasm", import.meta.url)) => {
  const source = wasm instanceof URL ? await read(wasm) : wasm;
  const call = await startEngine(source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source as BufferSource));

  function send<Reply>(method: keyof api.Engine, request: api.Request): Reply {
    const parts = [method, ...pack(request)].map((part) => new TextEncoder().encode(part) as Bytes);
    const reply = JSON.parse(new TextDecoder().decode(call(parts)));
    if (reply.error) throw new Error(`confblame: ${reply.error}`);
    return reply;
  }

  return {
    resolve(stack) {
      if (!Array.isArray(stack?.sources)) throw new TypeError('confblame: a stack is an object with a list of "sources"');
      return send("resolve", { stack });
    },
    ask: (request) => send("ask", request),
  };
};

// The loader of the npm package. types.d.ts describes it.
import { type Bytes, startEngine } from "../scripts/go";
import { Sender } from "./sender";
import type * as api from "./types";

async function read(address: URL): Promise<BufferSource> {
  if (address.protocol === "file:") {
    // Bundlers for the browser must leave this import alone: webpack and Vite do for the comments, and esbuild for the catch.
    const fs = await import(/* webpackIgnore: true */ /* @vite-ignore */ "node:fs/promises").catch(() => undefined);
    if (!fs) throw new Error(`confblame: only Node can read ${address}; serve the module, or pass its bytes to load`);
    return new Uint8Array(await fs.readFile(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`confblame: the server answers ${response.status} for ${address}`);
  return response.arrayBuffer();
}

export const load: typeof api.load = async (wasm = new URL("./confblame.wasm", import.meta.url)) => {
  const source = wasm instanceof URL ? await read(wasm) : wasm;
  const call = await startEngine(source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source as BufferSource));

  let sender = new Sender();

  function send<Reply>(method: keyof api.Engine, request: api.Request): Reply {
    const parts = [method, ...sender.pack(request)].map((part) => new TextEncoder().encode(part) as Bytes);
    const reply = JSON.parse(new TextDecoder().decode(call(parts)));
    if (!reply.error) return reply;
    // The engine may not have kept this message's texts.
    sender = new Sender();
    throw new Error(`confblame: ${reply.error}`);
  }

  return {
    resolve(stack) {
      if (!Array.isArray(stack?.sources)) throw new TypeError('confblame: a stack is an object with a list of "sources"');
      return send("resolve", { stack });
    },
    ask: (request) => send("ask", request),
  };
};

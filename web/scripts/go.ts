import createGo from "go-runtime";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The function that wasm/serve exports. Once it has thrown, the engine is dead. */
export type Call = (parts: Bytes[]) => Bytes;

/** Starts a module as an engine. It gets a global object of its own, so its host's stays clean. */
export async function startEngine(module: WebAssembly.Module): Promise<Call> {
  const engineExports: { call?: (parts: Bytes[]) => Bytes | undefined } = {};
  const go = createGo({
    engineExports,
    Array,
    Date,
    Object,
    TextDecoder,
    TextEncoder,
    Uint8Array,
    console,
    crypto,
    performance,
  });
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  return (parts) => {
    const reply = engineExports.call?.(parts);
    if (!reply) throw new Error("the engine's program ended");
    return reply;
  };
}

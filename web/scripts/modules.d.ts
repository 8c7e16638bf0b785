// Modules that web/cmd/site supplies while it bundles.

declare module "go-runtime" {
  interface Go {
    importObject: WebAssembly.Imports;
    /** Runs main until it blocks. The promise settles when the program ends. */
    run(instance: WebAssembly.Instance): Promise<void>;
  }
  /** The Go toolchain's wasm_exec.js, with `scope` as its global object. */
  export default function createGo(scope: object): Go;
}

declare module "worker-source" {
  /** worker.ts, bundled. */
  const source: string;
  export default source;
}

declare module "unpacker-source" {
  /** unpacker.ts, bundled. */
  const source: string;
  export default source;
}

declare module "precache" {
  /** A hash of the files' content. */
  export const version: string;
  /** What the page needs, relative to it. */
  export const files: string[];
  /** Which of them is the WebAssembly module, and how it is compressed. */
  export const module: string;
  export const packing: string;
}

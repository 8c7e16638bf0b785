// Compresses standard input. liblzma runs as WebAssembly, so every machine gives the same bytes.
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { initModule, LZMA_CHECK_CRC32, xzAsync } from "node-liblzma/wasm";
import createLzma from "node-liblzma/wasm/liblzma.js";

const wasmBinary = await readFile(new URL(import.meta.resolve("node-liblzma/wasm/liblzma.wasm")));
await initModule(() => createLzma({ wasmBinary }));
process.stdout.write(await xzAsync(await buffer(process.stdin), { preset: 6, check: LZMA_CHECK_CRC32 }));

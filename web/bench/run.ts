// The parts of `make bench` that need Node. core/cmd/bench names one, and passes the subjects on standard input.
import { json } from "node:stream/consumers";
import { measureEngine } from "./engine";
import { measurePage } from "./page";
import type { Subject } from "./plan";
import { measureVisits } from "./visit";

const parts: Record<string, (subjects: Subject[]) => Promise<void>> = { wasm: measureEngine, page: measurePage, visit: measureVisits };

await parts[process.argv[2]]((await json(process.stdin)) as Subject[]);

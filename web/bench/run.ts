// The WebAssembly and page half of `make bench`. core/cmd/bench passes a folder of
// NAME.json stacks, and reads one JSON line for each figure.
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { measureEngine } from "./engine";
import type { Subject } from "./measure";
import { measurePage } from "./page";

const folder = process.argv[2];
const subjects: Subject[] = [];
for (const file of (await readdir(folder)).filter((name) => name.endsWith(".json"))) {
  const text = await readFile(path.join(folder, file), "utf8");
  subjects.push({ name: path.basename(file, ".json"), stack: JSON.parse(text), rounds: text.length > 1 << 20 ? 3 : 11 });
}

const headline = subjects.filter(({ name }) => name === "small" || name === "large");
await measurePage(headline);
for (const subject of subjects) await measureEngine(subject, headline.includes(subject));

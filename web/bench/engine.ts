// The engine and its peers in Node. Every round starts new instances of compiled modules.
import { readFile } from "node:fs/promises";
import path from "node:path";
import { load as loadWithJsYaml } from "js-yaml";
import { parseDocument } from "yaml";
import { importEngine, root, siteFolder } from "../e2e/site";
import { type Bytes, startEngine } from "../scripts/go";
import { Samples, type Subject } from "./measure";

const screen = { from: 0, count: 50 };
const formats = ["yaml", "annotated", "json", "csv", "markdown", "stack"];

const compile = async (file: string) => WebAssembly.compile(await readFile(file));

export async function measureEngine(subject: Subject, withPeers: boolean): Promise<void> {
  const { stack } = subject;
  const { load } = await importEngine();
  const module = await compile(path.join(siteFolder, "engine/confblame.wasm"));
  const bareModule = await compile(path.join(root, ".cache/yaml-parse.wasm"));
  const texts = Object.values(stack.files ?? {}).filter((text) => text !== null);

  async function round(samples: Samples): Promise<void> {
    // These start from text.
    let engine = await load(module);
    samples.time("wasm/merge", () => engine.ask({ stack, rows: { view: "yaml", ...screen } }));
    engine = await load(module);
    samples.time("wasm/check", () => engine.ask({ stack, problems: screen }));
    engine = await load(module);
    samples.time("wasm/blame", () => engine.resolve(stack));
    engine = await load(module);
    const first = samples.time("wasm/first-screen", () => engine.ask({ stack, rows: { view: "blame", ...screen } }));

    // These ask about a stack that is open already, as the page does.
    const { rows } = first.rows as { rows: { key: string }[] };
    const { summary, catalog } = engine.ask({ stack, summary: true, catalog: true }) as {
      summary: { dialect: string; layers: { name: string; origin: string }[] };
      catalog: { dialects: { name: string; formats?: { name: string }[] }[] };
    };
    const top = summary.layers.findLast((layer) => layer.origin === "file")?.name;
    samples.time("wasm/explain", () => engine.ask({ stack, why: rows[0].key }));
    samples.time("wasm/diff", () => engine.ask({ stack, diff: { without: top, ...screen } }));
    samples.time("wasm/minimize", () => engine.ask({ stack, minimize: top }));
    samples.time("wasm/link", () => engine.ask({ stack, share: { base: "http://localhost/" } }));
    const ownFormats = catalog.dialects.find(({ name }) => name === summary.dialect)?.formats ?? [];
    for (const name of [...formats, ...ownFormats.map((format) => format.name)]) {
      samples.time(`wasm/export-${name}`, () => engine.ask({ stack, export: { format: name } }));
    }

    if (!withPeers) return;
    const parse = await startEngine(bareModule);
    const failure = samples.time("parse/yaml.v3-wasm", () => parse(texts.map((text) => new TextEncoder().encode(text) as Bytes)));
    if (failure.length > 0) throw new Error(new TextDecoder().decode(failure));
    samples.time("parse/npm-yaml", () => texts.map((text) => parseDocument(text)));
    samples.time("parse/js-yaml", () => texts.map((text) => loadWithJsYaml(text)));
  }

  const samples = new Samples();
  for (let i = 0; i < subject.rounds; i++) await round(samples);
  samples.reportMedians(subject);
}

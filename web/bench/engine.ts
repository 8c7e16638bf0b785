// The engine and its peers in Node. Every round starts new instances of compiled modules.
import { readFile } from "node:fs/promises";
import path from "node:path";
import { load as loadWithJsYaml } from "js-yaml";
import { parseDocument } from "yaml";
import { importEngine, root, siteFolder } from "../e2e/site";
import type { Engine } from "../engine/types";
import { type Bytes, startEngine } from "../scripts/go";
import { repeat, time } from "./measure";
import type { Subject } from "./plan";

const compile = async (file: string) => WebAssembly.compile(await readFile(file));

async function timeFeatures({ id, stack, features }: Subject, start: () => Promise<Engine>): Promise<void> {
  let engine = await start();
  for (const { name, whole, ask, cold, against, with: fields } of features) {
    if (whole) time(`wasm/${name}/${id}`, () => engine.resolve(stack));
    if (!ask) continue;
    if (cold) engine = await start();
    const request = { ...ask, stack: { ...stack, ...fields } };
    if (against) request.diff = { ...ask.diff, against: { ...stack, ...against } };
    const { error } = time(`wasm/${name}/${id}`, () => engine.ask(request));
    if (error) throw new Error(`${name} on ${id}: ${JSON.stringify(error)}`);
  }
}

async function timeParsers({ stack }: Subject, bareModule: WebAssembly.Module): Promise<void> {
  const texts = Object.values(stack.files ?? {}).filter((text) => text !== null);
  const parse = await startEngine(bareModule);
  const failure = time("parse/yaml.v3", () => parse(texts.map((text) => new TextEncoder().encode(text) as Bytes)));
  if (failure.length > 0) throw new Error(new TextDecoder().decode(failure));
  time("parse/npm yaml", () => texts.map((text) => parseDocument(text)));
  time("parse/js-yaml", () => texts.map((text) => loadWithJsYaml(text)));
}

export async function measureEngine(subjects: Subject[]): Promise<void> {
  const { load } = await importEngine();
  const module = await compile(path.join(siteFolder, "engine/confblame.wasm"));
  const bareModule = await compile(path.join(root, ".cache/yaml-parse.wasm"));
  for (const subject of subjects) {
    await repeat(async () => {
      await timeFeatures(subject, () => load(module));
      if (subject.id === "large/10x") await timeParsers(subject, bareModule);
    });
  }
}

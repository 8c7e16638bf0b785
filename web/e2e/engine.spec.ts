import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Engine, Result, Stack } from "../engine/types";
import { expect, test } from "./harness";
import { layers } from "./main-job";
import { plainHost } from "./plain-host";
import { importEngine, root, siteFolder } from "./site";
import { type Files, onDisk } from "./workbench";

const sources = (...values: string[]) => values.map((value) => ({ kind: "config" as const, value }));

function cli(files: Files, ...args: string[]): Result {
  const cwd = path.dirname(onDisk(files)[0]);
  return JSON.parse(spawnSync(path.join(root, ".cache/bin/confblame"), ["blame", "--json", ...args], { cwd, encoding: "utf8" }).stdout);
}

test.describe("the engine package", { tag: "@shipped" }, () => {
  let engine: Engine;
  test.beforeAll(async () => {
    engine = await (await importEngine()).load();
  });

  test("equals the CLI on files as people save them", () => {
    const files = {
      ...layers,
      "größe.yaml": "\ufeffjobqueue:\r\n  slurm:\r\n    account: é😀\r\n    walltime: 4:00:00\r\n",
      "broken.yaml": "a: [1\n",
      "empty.yaml": "",
    };
    const names = ["dask-slurm-example", ...Object.keys(files)];
    const result = engine.resolve({ sources: sources(...names), files });
    expect(result.merged).toMatchObject({ jobqueue: { slurm: { cores: 36, account: "é😀", walltime: 14400 } } });
    expect(result).toEqual(cli(files, ...names));
  });

  test("equals the CLI on every example", () => {
    const { examples } = engine.ask({ catalog: true }).catalog as { examples: { stack: Stack }[] };
    expect(new Set(examples.map(({ stack }) => stack.dialect))).toEqual(new Set(["dask", "ramble", "spack", "helm", "generic"]));
    for (const { stack } of examples) {
      expect(engine.resolve(stack)).toEqual(cli({ "stack.json": JSON.stringify(stack) }, "--stack", "stack.json"));
    }
  });

  test("reports a missing source, and outlives a malformed stack", () => {
    expect(() => engine.resolve({} as Stack)).toThrow("sources");
    expect(() => engine.resolve({ sources: [], files: { a: 1 } } as unknown as Stack)).toThrow('files["a"]');
    expect(() => engine.resolve({ sources: ["a.yaml"] } as unknown as Stack)).toThrow("confblame:");
    expect(engine.resolve({ sources: sources("absent.yaml") }).problems).toMatchObject([{ code: "missing-source" }]);
  });

  test("runs the manual's example, and lets Node exit", async () => {
    const manual = await readFile(path.join(root, "docs/engine.md"), "utf8");
    const [, script, output] = /```js\n(.*?)```.*?```text\n(.*?)```/s.exec(manual) ?? [];
    // From inside a package, Node resolves the package's own name.
    const options = { cwd: path.join(siteFolder, "engine"), env: {}, input: script, encoding: "utf8", timeout: 60_000 } as const;
    expect(spawnSync(process.execPath, ["--input-type=module"], options)).toMatchObject({ status: 0, stdout: output, stderr: "" });
  });

  test("works in a page of another origin, and adds no globals", async ({ page, site }) => {
    const host = await plainHost({ "/": (_, response) => response.setHeader("Content-Type", "text/html").end("<p>Docs") });
    await page.goto(host.url).finally(host.stop);
    const stack = { sources: sources(...Object.keys(layers)), files: layers };
    const inPage = await page.evaluate(`(async () => {
      const before = Object.keys(window);
      const engine = await (await import("${site.url}engine/confblame.mjs")).load();
      return { result: engine.resolve(${JSON.stringify(stack)}), added: Object.keys(window).filter((name) => !before.includes(name)) };
    })()`);
    expect(inPage).toEqual({ result: engine.resolve(stack), added: [] });
  });
});

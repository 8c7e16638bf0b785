import { spawnSync } from "node:child_process";
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import webpack from "webpack";
import { expect, test } from "./harness";
import { plainHost } from "./plain-host";
import { root, siteFolder } from "./site";

const program = `import { load } from "confblame";
export const { merged } = (await load()).resolve({ sources: [{ kind: "config", value: "a.yaml" }], files: { "a.yaml": "a: 1" } });
`;

/** Makes a user's project that has the package installed. */
async function project(files: Record<string, string>): Promise<string> {
  const folder = test.info().outputPath();
  await mkdir(path.join(folder, "node_modules"), { recursive: true });
  await cp(path.join(siteFolder, "engine"), path.join(folder, "node_modules/confblame"), { recursive: true });
  for (const [name, text] of Object.entries({ "package.json": '{"type": "module"}', ...files })) await writeFile(path.join(folder, name), text);
  return folder;
}

/** Each writes main.js and confblame.wasm into the folder out, and returns its complaints. */
const bundlers: Record<string, (folder: string) => Promise<unknown[]>> = {
  async esbuild(folder) {
    const { warnings } = await build({ absWorkingDir: folder, entryPoints: ["main.js"], bundle: true, format: "esm", outdir: "out" });
    await cp(path.join(folder, "node_modules/confblame/confblame.wasm"), path.join(folder, "out/confblame.wasm"));
    return warnings;
  },
  async webpack(folder) {
    const stats = await promisify<webpack.Configuration, webpack.Stats | undefined>(webpack)({
      mode: "production",
      context: folder,
      entry: "./main.js",
      output: { path: path.join(folder, "out"), module: true, filename: "main.js", assetModuleFilename: "[name][ext]", library: { type: "module" } },
      performance: false,
    });
    return [...stats!.compilation.errors, ...stats!.compilation.warnings];
  },
};

test.describe("the engine package in a user's project", { tag: "@shipped" }, () => {
  for (const [name, bundle] of Object.entries(bundlers)) {
    test(`bundles with ${name}, and runs in a page`, async ({ page }) => {
      const folder = await project({ "main.js": program });
      expect(await bundle(folder)).toEqual([]);
      const [script, module] = await Promise.all(["main.js", "confblame.wasm"].map((file) => readFile(path.join(folder, "out", file))));
      const host = await plainHost({
        "/": (_, response) => response.setHeader("Content-Type", "text/html").end("<p>Docs"),
        "/main.js": (_, response) => response.setHeader("Content-Type", "text/javascript").end(script),
        "/confblame.wasm": (_, response) => response.end(module),
      });
      const merged = page.goto(host.url).then(() => page.evaluate(`import("/main.js").then((main) => main.merged)`));
      expect(await merged.finally(host.stop)).toEqual({ a: 1 });
    });
  }

  test("has types that need neither the DOM's library nor Node's", async () => {
    const compilerOptions = { strict: true, noEmit: true, target: "ES2022", module: "NodeNext", lib: ["ES2022"], types: [] };
    const cwd = await project({ "main.ts": `${program}await load(new Uint8Array());`, "tsconfig.json": JSON.stringify({ compilerOptions }) });
    expect(spawnSync(path.join(root, "web/node_modules/.bin/tsc"), { cwd, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
  });
});

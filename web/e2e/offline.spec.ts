import { cp, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { expect, ready, test } from "./harness";
import { doMainJob } from "./main-job";
import { plainHost } from "./plain-host";
import { serveSite, siteFolder } from "./site";
import { button, choose, drop, layer, upload, visit } from "./workbench";

test.use({ serviceWorkers: "allow" });

async function install(page: Page, url: string): Promise<void> {
  await visit(page, url);
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).active?.state)).toBe("activated");
}

test("after one visit the site works with the server stopped", async ({ page, context }) => {
  const site = await serveSite();
  await install(page, site.url).finally(site.stop);
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  await page.reload();
  await doMainJob(page);
  await page.goto(`${site.url}index.html?from=bookmark#config=dask-local`);
  await expect(layer(page, "dask-local")).toBeVisible();
});

test("a first visit stores the module without asking the host for it again", async ({ page }) => {
  const host = await plainHost();
  await install(page, host.url).finally(host.stop);
  expect(host.requests.filter((request) => request.endsWith(".wasm.bin"))).toHaveLength(1);
  await page.reload();
  await ready(page);
});

test("what a failed install has left in the cache is not kept", async ({ page }) => {
  const routes: Parameters<typeof plainHost>[0] = { "/sw.js": (_, response) => response.writeHead(404).end() };
  const host = await plainHost(routes);
  try {
    await visit(page, host.url);
    await expect.poll(() => host.requests).toContain("/sw.js");
    await page.evaluate(async () => (await caches.open((await caches.keys())[0])).put("./", new Response("another version's page")));
    delete routes["/sw.js"];
    await install(page, host.url);
  } finally {
    await host.stop();
  }
  await page.reload();
  await ready(page);
});

test("an update waits for Reload, which warns of work that is not saved", async ({ page }, { outputDir }) => {
  await cp(siteFolder, outputDir, { recursive: true, filter: (file) => path.basename(file) !== "release" });
  const edit = async (name: string, from: RegExp, to: string) => {
    const file = path.join(outputDir, name);
    await writeFile(file, (await readFile(file, "utf8")).replace(from, to));
  };
  const site = await serveSite(outputDir);
  try {
    await install(page, site.url);
    await edit("index.html", /<html /, '<html data-version="next" ');
    await edit("sw.js", /"[0-9a-f]{12}"/, '"next"');
    await page.reload();
    await ready(page);

    const reload = page.getByRole("button", { name: "Reload" });
    await expect(reload).toBeVisible();
    await expect(page.locator("html")).not.toHaveAttribute("data-version");
    await choose(page, "Menu", "Do not remember");
    await button(page.getByRole("dialog"), "Do not remember").click();
    await upload(page, { "mine.yaml": "a: 1" });
    await reload.click();
    await expect(page.getByRole("alert")).toContainText("reloading loses it");
    await button(page, "Reload anyway").click();
    await expect(page.locator("html")).toHaveAttribute("data-version", "next");
    await ready(page);
    expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringMatching(/ next$/)]);
  } finally {
    await site.stop();
  }
});

test("the single file, downloaded from the site, does the main job with the network off", { tag: "@shipped" }, async ({ page, context }, info) => {
  await visit(page);
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, "Menu", "as one file")]);
  const copy = info.outputPath("on a stick", download.suggestedFilename());
  await download.saveAs(copy);
  await page.goto("about:blank");
  const address = pathToFileURL(copy).href;
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await context.setOffline(true);
  await page.goto(address);
  await doMainJob(page);
  expect(fetched.filter((url) => !/^(data|blob):/.test(url))).toEqual([address]);

  await page.getByTestId("share").click();
  const link = await page.getByTestId("share-url").inputValue();
  expect(link).toMatch(/^confblame\.html#v1=/);
});

test("the single file reads a dropped folder", { tag: "@shipped" }, async ({ page }) => {
  await visit(page, pathToFileURL(path.join(siteFolder, "confblame.html")).href);
  await drop(page, { ".spack/packages.yaml": "packages:\n  zlib:\n    buildable: false\n", ".spack/linux/config.yaml": "config: {}\n" });
  await expect(page.getByTestId("merged")).toContainText("buildable: false");
  await expect(page.getByTestId("problem")).toHaveAttribute("data-file", ".spack/linux/config.yaml");
});

test("the single file cannot be downloaded offline, and the page says so", { tag: "@shipped" }, async ({ page, context }) => {
  await visit(page);
  await context.setOffline(true);
  await choose(page, "Menu", "as one file");
  await expect(page.locator(".toast")).toContainText("Nothing was downloaded");
});

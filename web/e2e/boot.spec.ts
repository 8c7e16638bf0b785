import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Page, Route } from "@playwright/test";
import { expect, ready, test } from "./harness";
import { doMainJob } from "./main-job";
import { plainHost } from "./plain-host";
import { siteFolder } from "./site";
import { layers, letGo } from "./workbench";

const module = "**/*.wasm.bin";

/** Opens an address, and keeps the module back until `meanwhile` is done. */
async function whileLoading(page: Page, address: string, meanwhile: () => Promise<void>): Promise<void> {
  const held = new Promise<Route>((resolve) => void page.route(module, resolve, { times: 1 }));
  await page.goto(address);
  const route = await held;
  await expect(page.getByRole("progressbar", { name: "Loading confblame" })).toBeVisible();
  await expect(page.getByTestId("app")).toHaveAttribute("data-state", "loading");
  await meanwhile();
  await route.continue();
  await ready(page);
  await expect(page.getByRole("progressbar", { name: "Loading confblame" })).toHaveCount(0);
}

test("the example can be read before the module arrives, and says what the engine then says", async ({ page }) => {
  const shown = async () => ({
    dialect: await page.getByTestId("dialect").inputValue(),
    version: await page.getByTestId("tool-version").inputValue(),
    layers: await page.getByTestId("layer").allTextContents(),
    problems: await page.getByTestId("problem").allTextContents(),
    rows: await page.getByTestId("merged").locator(".rows > .row").allTextContents(),
  });
  let early;
  await whileLoading(page, "./", async () => {
    await expect(page.getByTestId("merged").getByText("ocean42")).toBeInViewport();
    await expect(page.getByTestId("editor").getByText("procesess: 16")).toBeInViewport();
    await expect(page.getByTestId("share")).toBeDisabled();
    await expect(page.getByText("This is an example.", { exact: true })).toBeVisible();
    early = await shown();
  });
  const late = await shown();
  expect(late.problems).not.toEqual([]);
  expect(early).toEqual(late);
});

test("what is dropped or pasted before the module arrives replaces the example, in its order", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-write"]);
  await whileLoading(page, "./", async () => {
    await letGo(page, { "site/a.yaml": "dropped: 1\nlast: drop\n" }, page.getByTestId("merged"));
    await page.evaluate(() => navigator.clipboard.writeText("last: paste\n"));
    await page.keyboard.press("ControlOrMeta+v");
  });
  await expect(page.getByTestId("merged")).toContainText("dropped: 1");
  await expect(page.getByTestId("merged")).toContainText("last: paste");
  expect(await layers(page)).toHaveLength(2);
});

test("the example never stands in for a link, or for stored work", async ({ page }) => {
  const noExample = async () => {
    // The boot script has had its answer once a later question has one.
    await page.evaluate(() => indexedDB.databases());
    await expect(page.getByTestId("merged")).toHaveCount(0);
    await expect(page.getByText("This is an example.")).toBeHidden();
  };
  await whileLoading(page, "./#config=dask-local", noExample);
  await page.goto("about:blank");
  await whileLoading(page, "./", noExample);
});

test("three embeds on a page of another site share one download", async ({ page }) => {
  const host = await plainHost();
  const frames = ["local", "pbs-example", "lsf-example"].map((name) => `<iframe src="${host.url}#config=dask-${name}&embed"></iframe>`);
  const docs = await plainHost({ "/": (_, response) => response.setHeader("Content-Type", "text/html").end(frames.join("")) });
  try {
    await page.goto(docs.url.replace("127.0.0.1", "localhost"));
    for (const index of frames.keys()) await ready(page.frameLocator("iframe").nth(index));
    expect(host.requests.filter((request) => request.endsWith(".wasm.bin"))).toHaveLength(1);
  } finally {
    await Promise.all([host.stop(), docs.stop()]);
  }
});

test("an embed runs in a sandbox, or says what the host must allow", async ({ page, site }) => {
  const host = await plainHost();
  const frames = [site, host].map(({ url }) => `<iframe sandbox="allow-scripts" src="${url}#config=dask-local&embed"></iframe>`);
  const docs = await plainHost({ "/": (_, response) => response.setHeader("Content-Type", "text/html").end(frames.join("")) });
  try {
    await page.goto(docs.url);
    await ready(page.frameLocator("iframe").first());
    await expect(page.frameLocator("iframe").last().getByRole("alert")).toContainText("allow-same-origin");
  } finally {
    await Promise.all([host.stop(), docs.stop()]);
  }
});

test("an embed loads the module itself if the one that it waits for is taken away", async ({ page }) => {
  await page.route("**/docs.html", (route) => route.fulfill({ contentType: "text/html", body: '<iframe src="./#config=dask-local&embed"></iframe>' }));
  await page.route(module, () => undefined, { times: 1 });
  await page.goto("./docs.html");
  await page.evaluate(async () => {
    const [first] = document.getElementsByTagName("iframe");
    await new Promise((loaded) => document.body.appendChild(first.cloneNode()).addEventListener("load", loaded));
    first.remove();
  });
  await ready(page.frameLocator("iframe"));
});

for (const [fault, response, reason] of [
  ["is missing", { status: 404 }, "the server answers 404"],
  ["is damaged", { body: "<html>Sign in</html>" }, "damaged"],
] as const) {
  test(`a module that ${fault} gives the reason and Retry`, async ({ page }) => {
    await page.route(module, (route) => route.fulfill(response), { times: 1 });
    await page.goto("./");
    await expect(page.getByRole("alert")).toContainText(reason);
    await page.getByRole("button", { name: "Retry" }).click();
    await ready(page);
  });
}

test("a missing boot script is reported", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.route("**/boot*.js", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("its script has not loaded");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("a page that is slow to arrive, as the single file is, is not called broken", async ({ page }) => {
  const index = await readFile(path.join(siteFolder, "index.html"), "utf8");
  const host = await plainHost({ "/": (_, response) => response.setHeader("Content-Type", "text/html").write(index) });
  await page.route("**/boot*.js", async (route) => {
    await page.locator("#boot-absent").waitFor({ state: "attached" });
    await route.continue();
  });
  try {
    await page.goto(host.url, { waitUntil: "commit" });
    await expect.poll(() => host.requests.some((request) => request.endsWith(".wasm.bin"))).toBe(true);
    await expect(page.getByText("its script has not loaded")).toHaveCount(0);
    await expect(page.getByRole("progressbar", { name: "Loading confblame" })).toBeVisible();
  } finally {
    await host.stop();
  }
});

test("a missing editor script is reported", async ({ page }) => {
  await page.route("**/page*.js", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("a script did not load");
});

test("a single file that is cut short says so", { tag: "@shipped" }, async ({ page }, info) => {
  const whole = await readFile(path.join(siteFolder, "confblame.html"));
  const [script, module] = [whole.indexOf("<script "), whole.indexOf('id="module"')];
  for (const length of [script + 1000, module + 100_000, module + 100_001]) {
    const copy = info.outputPath(`${length}.html`);
    await writeFile(copy, whole.subarray(0, length));
    await page.goto(pathToFileURL(copy).href);
    await expect(page.getByRole("alert")).toContainText("cut short");
  }
});

test("a worker that dies is replaced, and the request is answered", async ({ page }) => {
  await page.goto("./");
  await ready(page);
  const [first] = page.workers();
  await first.evaluate(() => {
    onmessage = () => postMessage("out of memory");
  });
  await doMainJob(page);
  expect(page.workers()).toHaveLength(1);
  expect(page.workers()[0]).not.toBe(first);
});

test("a first visit transfers the module once, and at most 3.5 MB", { tag: "@shipped" }, async ({ page }) => {
  await page.goto("./");
  await ready(page);
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((total, entry) => total + ((entry as PerformanceResourceTiming).transferSize ?? 0), 0),
  );
  // The lower bound shows that the module was counted.
  expect(bytes).toBeGreaterThan(1e6);
  expect(bytes).toBeLessThanOrEqual(3.5e6);
});

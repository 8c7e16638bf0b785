import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, ready, test } from "./harness";
import { doMainJob } from "./main-job";
import { siteFolder } from "./site";

const module = "**/*.wasm.bin";

test("the frame is painted before any WebAssembly arrives", async ({ page }) => {
  const painted = async () => (await page.evaluate(() => performance.getEntriesByName("first-contentful-paint").length)) > 0;
  let downloads = 0;
  await page.route(module, async (route) => {
    downloads++;
    await expect.poll(painted).toBe(true);
    await expect(page.getByRole("progressbar", { name: "Loading confblame" })).toBeVisible();
    await expect(page.getByTestId("app")).toHaveAttribute("data-state", "loading");
    await route.continue();
  });
  await page.goto("./");
  await ready(page);
  expect(downloads).toBe(1);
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

test("a single file that is cut short says so", { tag: "@shipped" }, async ({ page }, info) => {
  const whole = await readFile(path.join(siteFolder, "confblame.html"));
  const [script, module] = [whole.indexOf("<script>"), whole.indexOf('id="module"')];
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

test("a first visit transfers the module once, and at most 4.2 MB", { tag: "@shipped" }, async ({ page }) => {
  await page.goto("./");
  await ready(page);
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((total, entry) => total + ((entry as PerformanceResourceTiming).transferSize ?? 0), 0),
  );
  // The lower bound shows that the module was counted.
  expect(bytes).toBeGreaterThan(1e6);
  expect(bytes).toBeLessThanOrEqual(4.2e6);
});

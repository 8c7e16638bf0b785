import type { Page } from "@playwright/test";
import { expect, ready, test } from "./harness";
import { expectAccessible, linkTo, slurm } from "./links";
import { layer, setText, visit } from "./workbench";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());
const row = (page: Page, name: string) => page.getByRole("treeitem", { name: new RegExp(`^${name}(,|$)`) });
const blamed = (page: Page) => page.getByTestId("blame-row").evaluateAll((rows) => rows.map((row) => row.dataset.path));

async function retype(page: Page, name: string, text: string) {
  await layer(page, name).click();
  await ready(page);
  await setText(page, text);
}

test("the why card gives a key's history and its copy forms", async ({ page }) => {
  await visit(page, linkTo("dask", slurm));
  await expect(row(page, "queue")).toHaveAccessibleName(/^queue, gpu, from .* line 1, overrides 2$/);
  await row(page, "queue").click();
  const why = page.getByTestId("why");
  await expect(why.getByRole("listitem")).toHaveText([/:1gpuin effect/, /user.yaml:3debugoverridden/, /site.yaml:3computeoverridden/]);

  for (const [form, text] of [
    ["Dotted path", "jobqueue.slurm.queue"],
    ["YAML snippet", "jobqueue:\n  slurm:\n    queue: gpu\n"],
    ["DASK_ variable", "DASK_JOBQUEUE__SLURM__QUEUE=gpu"],
    ["dask.config.set", 'dask.config.set({"jobqueue.slurm.queue": "gpu"})'],
  ] as const) {
    await why.getByRole("button", { name: "Copy as" }).click();
    await page.getByRole("menuitem", { name: form }).click();
    expect(await clipboard(page)).toContain(text);
  }
  await why.getByRole("button", { name: "Link" }).click();
  await expect.poll(() => clipboard(page)).toMatch(/#v1=.*&key=jobqueue.slurm.queue$/);

  await why.getByRole("button", { name: "Copy as" }).click();
  await expectAccessible(page, "#result");
  await page.keyboard.press("Escape");
  await expect(why.getByRole("button", { name: "Copy as" })).toBeFocused();

  await why.getByRole("button", { name: "site.yaml" }).click();
  await expect(page.getByTestId("editor")).toContainText("queue: compute");
});

test("the keyboard moves, folds and explains; selected text has no gutter", async ({ page }) => {
  await visit(page, linkTo("dask", slurm));
  const tree = page.getByRole("tree");
  await tree.selectText();
  await page.keyboard.press("ControlOrMeta+c");
  expect((await clipboard(page)).trim()).toBe("jobqueue:\n  slurm:\n    queue: gpu\n    cores: 36\n    processes: 4\n    memory: 64GB");

  await tree.focus();
  for (const key of ["End", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByTestId("why")).toContainText("jobqueue.slurm.processes");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Escape");
  await expect(page.getByTestId("why")).toBeHidden();
  await expect(tree).toBeFocused();

  await page.keyboard.press("ArrowLeft");
  await expect(row(page, "slurm")).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("treeitem")).toHaveCount(2);
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("treeitem")).toHaveCount(6);

  await page.getByTestId("format").click();
  await page.getByRole("menuitemradio", { name: "JSON" }).click();
  await expect(page.getByTestId("merged")).toContainText('"cores": 36');
  // As in a browser that refuses the copy command.
  await page.evaluate(() => (document.execCommand = () => false));
  await page.getByRole("button", { name: "Copy the effective config" }).click();
  await expect(page.getByText("Copied the effective config").first()).toBeAttached();
  expect(JSON.parse(await clipboard(page))).toEqual({ jobqueue: { slurm: { queue: "gpu", cores: 36, processes: 4, memory: "64GB" } } });
});

test("the result's tabs and tools fit at every width", async ({ page }) => {
  await visit(page);
  for (const tab of ["merged", "blame"]) {
    await page.getByTestId(`tab-${tab}`).click();
    await ready(page);
    const tooNarrow = [];
    for (let width = 1500; width >= 360; width -= 30) {
      await page.setViewportSize({ width, height: 720 });
      if (await page.locator("#result > .head").evaluate((head) => head.scrollWidth > head.clientWidth)) tooNarrow.push(width);
    }
    expect.soft(tooNarrow, tab).toEqual([]);
  }
});

test("defaults fold into one row, and can be overridden in a new layer", async ({ page }) => {
  await visit(page, linkTo("dask", slurm, { defaults: true }));
  await expect(row(page, "death-timeout")).toBeHidden();
  await page.getByRole("treeitem", { name: "more keys" }).first().click();
  await row(page, "death-timeout").click();
  await page.getByRole("button", { name: "Override in a new layer" }).click();
  await expect(row(page, "death-timeout")).toHaveAccessibleName(/from override.yaml line 3/);
});

test("find, filters and sorting narrow the blame", async ({ page }) => {
  await visit(page, linkTo("dask", { ...slurm, "typo.yaml": "jobqueue:\n  slurm:\n    procesess: 9\n" }) + "&tab=blame");
  const key = (name: string) => "jobqueue.slurm." + name;
  for (const [text, names] of [
    ["processes", ["processes", "procesess"]],
    ["compute", ["queue"]],
    ["DASK_JOBQUEUE__SLURM__CORES", ["cores"]],
    ["no such thing", []],
  ] as const) {
    await page.getByTestId("filter").fill(text);
    await expect.poll(() => blamed(page)).toEqual(names.map(key));
  }
  await expect(page.getByTestId("nothing")).toContainText("No key matches no such thing");
  await page.getByRole("button", { name: "Clear the search" }).click();
  await expect(page.getByTestId("filter")).toHaveValue("");

  await page.getByRole("button", { name: "Overridden 1" }).click();
  await expect.poll(() => blamed(page)).toEqual([key("queue")]);
  await page.getByRole("button", { name: "Overridden 1" }).click();
  await page.getByTestId("layer-filter").click();
  await page.getByRole("menuitemradio", { name: "site.yaml" }).click();
  await expect.poll(() => blamed(page)).toEqual([key("cores"), key("processes")]);
  await page.getByTestId("layer-filter").click();
  await page.getByRole("menuitemradio", { name: "All layers" }).click();
  await page.getByRole("button", { name: "Sort by key" }).click();
  await expect.poll(() => blamed(page)).toEqual(["cores", "memory", "procesess", "processes", "queue"].map(key));

  await page.getByTestId("blame-row").last().locator("code").first().click();
  await expect(page.getByTestId("why")).toContainText("compute");
  await expectAccessible(page, "#result");
});

test("of two edits, Diff shows that one is masked", async ({ page }) => {
  await visit(page, linkTo("dask", slurm));
  await page.getByTestId("tab-diff").click();
  await expect(page.getByTestId("nothing")).toContainText("No effective change");

  await retype(page, "user.yaml", "jobqueue:\n  slurm:\n    queue: long\n    memory: 128GB\n");
  await expect(page.getByRole("treegrid").getByRole("row")).toHaveText([
    /^Changed/,
    /jobqueue.slurm.memory64GB.*128GB/,
    /^Edited but masked/,
    /jobqueue.slurm.queuestaysgpu.*debug.*long/,
  ]);
  await expectAccessible(page, "#result");

  await page.getByTestId("baseline").click();
  await page.getByRole("menuitemradio", { name: "Without site.yaml" }).click();
  await expect(page.locator("[data-group=added]")).toHaveText([/cores/, /processes/]);
});

test("a layer that does not parse leaves the last result, marked out of date", async ({ page }) => {
  await visit(page, linkTo("dask", slurm));
  await retype(page, "user.yaml", "jobqueue:\n  slurm:\n    memory: [64GB\n");
  await expect(page.getByTestId("out-of-date")).toHaveText("Out of date: user.yaml:3 does not parse");
  await expect(page.getByTestId("merged")).toContainText("memory: 64GB");
  await expect(page.getByTestId("download")).toBeDisabled();
  await expectAccessible(page, "#result");
});

test("100,000 keys scroll and search with few rows drawn", async ({ page }) => {
  const groups = Array.from({ length: 1000 }, (_, g) => `group${g}:\n` + Array.from({ length: 100 }, (_, k) => `  key${k}: v${g}x${k}\n`).join(""));
  const top = "group0:\n" + Array.from({ length: 300 }, (_, k) => `  more${k}: 1\n`).join("");
  await visit(page, linkTo("generic", { "big.yaml": groups.join(""), "top.yaml": top }));
  const merged = page.getByTestId("merged");
  await merged.evaluate((scroller) => scroller.scrollTo(0, (300 + 500 * 101 + 45) * 22));
  const middle = merged.getByText("v500x70", { exact: true });
  await expect(middle).toBeInViewport();
  await expect(merged.locator(".pinned")).toHaveText("group500:");
  expect(await page.getByRole("treeitem").count()).toBeLessThan(100);

  // A selection outlasts the rows that come and go around it.
  await middle.selectText();
  await merged.evaluate((scroller) => scroller.scrollBy(0, 440));
  await expect(merged.getByText("v501x10", { exact: true })).toBeAttached();
  expect(await page.evaluate(() => String(getSelection()))).toBe("v500x70");

  // Rows that go far above do not move what is on screen.
  const before = await middle.boundingBox();
  await page.getByRole("switch", { name: "top.yaml" }).click();
  await ready(page);
  expect(await middle.boundingBox()).toEqual(before);

  await page.getByRole("tree").focus();
  await page.keyboard.press("End");
  await expect(merged.getByText("v999x99")).toBeInViewport();

  await page.getByTestId("tab-blame").click();
  await expect(page.getByRole("treegrid")).toHaveAttribute("aria-rowcount", "100000");
  expect(await page.getByTestId("blame-row").count()).toBeLessThan(100);
  await page.getByTestId("filter").fill("v777x77");
  await expect.poll(() => blamed(page)).toEqual(["group777.key77"]);
});

test("the card of a list keeps the lower items, and that of a value leads to its variables", async ({ page }) => {
  const directives = (item: string) => `jobqueue:\n  slurm:\n    job-extra-directives:\n      - ${item}\n`;
  await visit(page, linkTo("dask", { "site.yaml": directives("--qos=low"), "user.yaml": directives("--gpus=1") }) + "&key=jobqueue.slurm.job_extra_directives");
  const why = page.getByTestId("why");
  await expect(why).toContainText("--qos=lowdropped");
  await why.getByRole("button", { name: "Keep the lower items" }).click();
  await expect(row(page, "--qos=low")).toHaveAccessibleName(/from user.yaml/);

  await visit(page, linkTo("ramble", { "variables.yaml": "variables:\n  queue: large\n  batch_submit: sbatch -p {queue}\n" }) + "&key=variables:batch_submit");
  await expect(why).toContainText("Expands tosbatch -p large");
  await why.getByRole("button", { name: "{queue}" }).click();
  await expect(why.getByRole("heading").first()).toHaveText("variables.queue");
});

test("markup in a key, a value or a file name stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await visit(page, linkTo("generic", { "a.yaml": `"${markup}": 1\n`, [`${markup}.yaml`]: `"${markup}": "<b>bold</b>"\n` }));
  await page.getByRole("treeitem").locator("code").click();
  await expect(page.getByTestId("why")).toContainText("<b>bold</b>");
  await expect(page.getByTestId("merged")).toContainText(markup);
  await page.getByTestId("tab-blame").click();
  await expect(page.getByTestId("blame-row")).toHaveAttribute("data-path", markup);
  await page.getByTestId("share").click();
  await expect(page.getByTestId("share-outgoing")).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

test("on a phone the why card is a sheet that leaves its row in view", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  const keys = Array.from({ length: 60 }, (_, k) => `key${k}: ${"long ".repeat(30)}\n`).join("");
  await visit(page, linkTo("generic", { "a.yaml": keys }) + "&key=key59");
  const [line, sheet] = [await row(page, "key59").boundingBox(), await page.getByTestId("why").boundingBox()];
  await expect(row(page, "key59")).toBeInViewport();
  expect(line!.y + line!.height).toBeLessThanOrEqual(sheet!.y);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

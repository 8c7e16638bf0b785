import type { Locator, Page } from "@playwright/test";
import { expect, ready, test } from "./harness";
import { expectAccessible, linkTo, slurm } from "./links";
import { layer, setText, visit } from "./workbench";

const row = (page: Page, name: string) => page.getByRole("treeitem", { name: new RegExp(`^${name}(,|$)`) });

/** The texts of the elements that have more than they show. */
const cut = (elements: Locator) =>
  elements.evaluateAll((all) => all.filter((e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1).map((e) => e.textContent));

const longKeys = {
  "site.yaml": "distributed:\n  scheduler:\n    active-memory-manager:\n      interval: 20 seconds\n  worker:\n    memory:\n      recent-to-old-time: 45 seconds\n",
  "user.yaml": "distributed:\n  scheduler:\n    active-memory-manager:\n      interval: 5s\n  worker:\n    memory:\n      recent-to-old-time: 60s\n",
};

test("Blame shows ordinary keys and overridden values whole, on a desktop and a phone", async ({ page }) => {
  await visit(page, linkTo("dask", longKeys) + "&tab=blame");
  for (const width of [1440, 390]) {
    await page.setViewportSize({ width, height: 800 });
    const rows = page.getByTestId("blame-row");
    await expect(rows.first().locator("s").first()).toHaveText("20 seconds");
    await expect.poll(() => cut(rows.locator("code, s"))).toEqual([]);
  }
});

test("on a phone, Blame cuts neither the start of a long key nor an ordinary file name", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await visit(page, linkTo("generic", { "common.yaml": "dask-gateway: {gateway: {auth: {jupyterhub: {jupyterhubServiceName: hub}}}}\n" }) + "&tab=blame");
  const shown = page.getByTestId("blame-row");
  await expect(shown).toContainText("common.yaml");
  expect(await cut(shown.locator(".where span"))).toEqual([]);
  expect((await shown.locator(".path > *").first().boundingBox())?.height).toBeLessThanOrEqual(32);
});

test("Blame offers Differs from default only where there are defaults", async ({ page }) => {
  const filter = page.getByRole("button", { name: "Differs from default" });
  await visit(page, linkTo("dask", slurm, { defaults: true }) + "&tab=blame");
  await expect(filter).toBeVisible();
  await visit(page, linkTo("generic", { "a.yaml": "a: 1" }) + "&tab=blame");
  await expect(filter).toBeHidden();
});

test("a key that the tool does not use is marked so on its row and its card", async ({ page }) => {
  await visit(page, linkTo("dask", { "site.yaml": "jobqueue:\n  slurm:\n    project: old\n    account: null\n" }) + "&key=jobqueue.slurm.account");
  await expect(row(page, "account")).toContainText("loses to project");
  await expect(page.getByTestId("why").getByRole("listitem")).toContainText([/oldin effect/, /nullloses to project/]);
});

test("a text block shows as lines, and the card has all of a huge value", async ({ page }) => {
  await visit(page, linkTo("generic", { "a.yaml": `script: |\n  one\n  two\nhuge: ${"x".repeat(9000)}END\n` }));
  await expect(page.getByRole("treeitem").locator("code")).toContainText(["script: |", "one", "two", "huge: x"]);
  await row(page, "huge").locator(".key").click();
  await page.getByRole("button", { name: "Show in full" }).click();
  await expect(page.getByTestId("why")).toContainText("xEND");
});

test("Diff shows the items that differ, and Before opens the text that was", async ({ page }) => {
  const site = (last: string) => `jobqueue:\n  slurm:\n    job-extra-directives:\n      - --exclusive\n      - ${last}\n`;
  await visit(page, linkTo("dask", { "site.yaml": site("--qos=low") + "    cores: 8\n" }));
  await layer(page, "site.yaml").click();
  await ready(page);
  await setText(page, "# edited\n" + site("--qos=high"));
  await page.getByTestId("tab-diff").click();
  const change = (key: string) => page.locator(`[data-testid=diff-row][data-path="jobqueue.slurm.${key}"]`);
  await expect(change("job-extra-directives")).toContainText(/− --qos=low.*\+ --qos=high/);
  await change("job-extra-directives").locator(".path").click();
  await expect(page.getByTestId("comparison").locator("del, ins")).toHaveText(["- --qos=low", "- --qos=high"]);
  await change("cores").locator(".cell-old .source").click();
  await expect(page.getByTestId("earlier").locator("mark")).toHaveText("cores: 8");
  await expectAccessible(page, "#result");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test("a tap on a top-level arrow folds, and Find looks inside the fold", async ({ page }) => {
    await visit(page, linkTo("dask", slurm, { defaults: false }));
    const code = (await row(page, "jobqueue").locator("code").boundingBox())!;
    const key = (await row(page, "jobqueue").locator(".key").boundingBox())!;
    await page.touchscreen.tap(key.x - 8, code.y + code.height / 2);
    await expect(page.getByRole("treeitem")).toHaveCount(1);
    await expect(page.getByTestId("why")).toBeHidden();

    await page.setViewportSize({ width: 1440, height: 900 });
    await page.getByTestId("filter").fill("cores: 36");
    await expect(row(page, "cores")).toBeVisible();
    await page.getByTestId("filter").fill("");
    await expect(page.getByRole("treeitem")).toHaveCount(1);
  });
});

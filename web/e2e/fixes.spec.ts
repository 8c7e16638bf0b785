import { expect, ready, test } from "./harness";
import { button, layerText, line, upload, visit } from "./workbench";

test.beforeEach(({ page }) => visit(page));

const typos = "jobqueue:\n  slurm:\n    queue: a\n    coers: 4\n    memroy: 1GB\n    procesess: 2\n";

test("a double click applies one fix", async ({ page }) => {
  await upload(page, { "site.yaml": typos });
  const box = await page.getByTestId("fix").first().boundingBox();
  if (!box) throw new Error("no fix is shown");
  await page.mouse.move(box.x + 10, box.y + 10);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await ready(page);
  }
  expect(await layerText(page)).toBe(typos.replace("coers", "cores"));
});

test("Ctrl+. fixes only the caret's line, and F8 then goes to the next problem", async ({ page }) => {
  await upload(page, { "site.yaml": typos });
  await page.keyboard.press("F8");
  await expect(page.locator(".problem.current")).toContainText("coers");
  await line(page, "queue: a").click();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(page.locator(".toast")).toContainText("No fix here");

  await line(page, "coers").click();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(page.getByTestId("problem")).toHaveCount(2);
  await page.keyboard.press("F8");
  await expect(page.locator(".problem.current")).toContainText("memroy");
  expect(await layerText(page)).toBe(typos.replace("coers", "cores"));
});

test("a review lists fixes that meet at one spot, and applies what is ticked", async ({ page }) => {
  const text = "scheduler:\n  work-stealing: true\nadmin:\n  log-format: x\njobqueue:\n  slurm:\n    corres: many\ndistributed:\n  version: 2\n";
  await upload(page, { "site.yaml": text });
  await button(page, "Review all fixes").click();
  const review = page.getByRole("dialog", { name: "Review all fixes" });
  const boxes = review.getByRole("checkbox");
  await expect(boxes).toHaveCount(3);
  await expect(boxes.nth(2)).not.toBeChecked();
  await boxes.nth(1).check();
  await expect(button(review, "Apply 2 fixes")).toBeEnabled();
  await boxes.nth(0).uncheck();
  await button(review, "Apply 1 fix").click();
  expect(await layerText(page)).toBe(`${text.replace("admin:\n  log-format: x\n", "")}  admin:\n    log-format: x\n`);
});

test("a UTF-16 file that a link names is an error too", async ({ page }) => {
  await page.route("**/site.yaml", (route) => route.fulfill({ body: Buffer.from("\uFEFFjobqueue:\n  slurm:\n    cores: 4\n", "utf16le") }));
  await visit(page, "./#config=site.yaml");
  await expect(page.getByTestId("problem")).toContainText("saved as UTF-16");
});

test("a UTF-16 file is an error until it is saved as UTF-8", async ({ page }) => {
  const buffer = Buffer.from("\uFEFFjobqueue:\n  slurm:\n    cores: 4\n", "utf16le");
  await upload(page, { "site.yaml": buffer });
  await expect(page.getByTestId("problem")).toContainText("saved as UTF-16");
  await page.getByTestId("fix").click();
  await expect(page.getByText("No problems in")).toBeVisible();
});

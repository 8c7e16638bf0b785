import { expect, ready, test } from "./harness";
import { button, editor, layer, layers, layerText, line, setText, upload, visit } from "./workbench";

test.beforeEach(({ page }) => visit(page));

test("mixed line ends survive typing, a fix and undo", async ({ page }) => {
  const text = "# 🌊\r\njobqueue:\n  slurm:\r\n    coers: 4\n    queue: a";
  await upload(page, { "mixed.yaml": text });
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("\naccount: b");
  await ready(page);
  await page.getByTestId("fix").click();
  expect(await layerText(page)).toBe(`${text.replace("coers", "cores")}\r\n    account: b`);

  await setText(page, "");
  while (!(await editor(page).textContent())?.endsWith("coers: 4    queue: a")) await page.keyboard.press("ControlOrMeta+z");
  expect(await layerText(page)).toBe(text);
});

for (const end of ["\n", "\r\n"]) {
  test(`edits at the edges of a file with ${JSON.stringify(end)} reach its text`, async ({ page }) => {
    await upload(page, { "a.yaml": ["#🌊", "#", "#", ""].join(end) });
    const steps = [
      [["ControlOrMeta+End", "Enter"], "#🌊|#|#||"],
      [["Backspace", "Backspace"], "#🌊|#|#"],
      [["ControlOrMeta+Home", "Enter"], "|#🌊|#|#"],
      [["ArrowDown", "Delete", "Delete"], "|#🌊|#"],
      [["ControlOrMeta+Home", "Delete", "End", "x"], "#🌊x|#"],
      [["ControlOrMeta+a", "Delete"], ""],
      [["ControlOrMeta+z"], "#🌊x|#"],
    ] as const;
    for (const [keys, text] of steps) {
      for (const key of keys) await editor(page).press(key);
      expect(await layerText(page)).toBe(text.replaceAll("|", end));
    }
  });
}

test("lines inserted at once into a scrolled file change nothing else", async ({ page }) => {
  const text = Array.from({ length: 200 }, (_, i) => `key${i}: ${i}\n`).join("");
  await upload(page, { "long.yaml": text });
  await editor(page).press("ControlOrMeta+End");
  await expect(line(page, "key199")).toBeInViewport();
  await page.keyboard.insertText("\nlast: 1");
  expect(await layerText(page)).toBe(`${text}\nlast: 1`);
});

test("each layer has its own undo, and a syntax error leaves the last result", async ({ page }) => {
  await upload(page, { "a.yaml": "a: 1", "b.yaml": "b: 1" });
  await setText(page, "b: [");
  await expect(page.getByTestId("out-of-date")).toContainText("b.yaml:1 does not parse");
  await expect(page.getByTestId("merged")).toContainText("b: 1");
  await layer(page, "a.yaml").click();
  await setText(page, "a: 2");
  await layer(page, "b.yaml").click();
  await editor(page).press("ControlOrMeta+z");
  await expect(page.getByTestId("out-of-date")).toBeHidden();
  await expect(page.getByTestId("merged")).toContainText(/a: 2[^]*b: 1/);
});

test("lines show their fates, and keys are completed", async ({ page }) => {
  await expect(line(page, "queue: debug").getByTitle("overridden by Environment")).toBeVisible();
  await expect(line(page, "cores: 64").getByTitle("same as site.yaml")).toBeVisible();
  await expect(line(page, "procesess").locator(".underline.error")).toHaveText("procesess");
  await line(page, "cores: 64").getByText("cores").click();
  await expect(editor(page)).toHaveAccessibleDescription("same as site.yaml.");
  await expect(page.getByTestId("why")).toContainText("jobqueue.slurm.cores");

  await page.keyboard.press("End");
  await page.keyboard.type("\ninterf");
  await page.getByRole("option", { name: "interface" }).click();
  await page.keyboard.type("eth0");
  await expect(page.getByTestId("merged")).toContainText("interface: eth0");
});

test("typing in a template makes a copy, and a key can be overridden in a new layer", async ({ page }) => {
  await layer(page, "dask-slurm-example").click();
  await line(page, "death-timeout").getByText("death-timeout").click();
  await button(page.locator("#editor"), "Override in a new layer").click();
  await expect(editor(page)).toHaveText("jobqueue:  slurm:    death-timeout: 120");
  expect(await layers(page)).toContain("override.yaml");

  await layer(page, "dask-slurm-example").click();
  await setText(page, "{}");
  await expect(layer(page, "dask-slurm-example")).toContainText("Your copy");
  await button(page, "Restore").click();
  await expect(editor(page)).toContainText("SLURMCluster");
});

test("a fix for another layer is previewed there, and typing still goes to the open one", async ({ page }) => {
  await upload(page, { "typo.yaml": "jobqueue:\n  slurm:\n    coers: 4\n", "open.yaml": "# " });
  await editor(page).press("End");
  await page.getByTestId("fix").hover();
  await expect(line(page, "coers").locator("ins")).toHaveText("cores");
  await page.keyboard.type("note");
  expect(await layerText(page)).toBe("# note");
});

test("a file pasted into the first blank layer picks the dialect; later the page only suggests", async ({ page }) => {
  await button(page, "Start empty").click();
  await button(page, "Paste YAML").click();
  await expect(editor(page)).toBeFocused();
  await setText(page, "server:\n  port: 80\n");
  await expect(page.getByTestId("dialect")).toHaveValue("generic");
  await page.getByTestId("dialect").selectOption("generic");
  await setText(page, "jobqueue:\n  slurm: {}\n");
  await button(page, "Switch to Dask").click();
  await expect(page.getByTestId("dialect")).toHaveValue("dask");
});

test("Review all fixes applies the ticked ones as one step", async ({ page }) => {
  await button(page, "Review all fixes").click();
  const review = page.getByRole("dialog", { name: "Review all fixes" });
  await expect(review.locator("ins")).toContainText(["processes: 16", '"4:00:00"']);
  for (const box of await review.getByRole("checkbox").all()) await box.check();
  await button(review, "Apply 3 fixes").click();
  await expect(page.getByTestId("problem")).toHaveCount(0);
  await button(page.locator(".toast"), "Undo").click();
  await expect(page.getByTestId("problem")).toHaveCount(3);
});

test("of thousands of problems only those in view are drawn", async ({ page }) => {
  const keys = Array.from({ length: 3000 }, (_, i) => `    unheard-of-${i}: 1\n`);
  await upload(page, { "many.yaml": `distributed:\n  worker:\n${keys.join("")}` });
  await expect(page.locator("#problems .head")).toContainText("3,000 errors");
  expect(await page.getByTestId("problem").count()).toBeLessThan(100);
  const problem = (at: number) => page.locator(`[data-testid=problem][data-line="${at}"]`);
  await problem(50).evaluate((item) => item.scrollIntoView());
  await expect(problem(80)).toBeAttached();
  await expect(problem(50)).toBeInViewport({ ratio: 0.9 });
  await page.keyboard.press("Shift+F8");
  await expect(problem(3002)).toBeInViewport();
  await expect(line(page, "unheard-of-2999").locator(".underline")).toBeInViewport();
});

// The first answer can reach the pane before it knows which layer is open.
test("an editor takes a margin before it has a layer", async ({ page }) => {
  const text = await page.evaluate(`{
    const editor = new confblameEditor(document.createElement("div"), { followed() {}, scrolled() {} });
    editor.margin('{"lines": [], "underlines": []}');
    editor.view.state.doc.toString();
  }`);
  expect(text).toBe("");
});

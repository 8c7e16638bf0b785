import { expect, ready, test } from "./harness";
import { button, choose, drop, editor, layer, layers, onDisk, upload, visit } from "./workbench";

test.beforeEach(async ({ page }) => {
  await visit(page);
  await upload(page, { "a.yaml": "size: 1\n", "b.yaml": "size: 2\n" });
});

test("layers are reordered, switched, renamed and removed, and each step is undone", async ({ page }) => {
  const merged = page.getByTestId("merged");
  await layer(page, "a.yaml").dragTo(layer(page, "b.yaml"), { targetPosition: { x: 100, y: 6 } });
  await expect(merged).toContainText("size: 1");
  await button(layer(page, "a.yaml"), "2 a.yaml").press("Alt+ArrowDown");
  await expect(button(layer(page, "a.yaml"), "1 a.yaml")).toBeFocused();
  await expect(page.locator(".toaster [aria-live]")).toHaveText("a.yaml moved to position 1 of 2");

  await page.getByRole("switch", { name: "Use b.yaml" }).click();
  await expect(page.locator(".toast")).toContainText("1 value changed");
  await button(page, "Show diff").click();
  await expect(page.getByTestId("diff-row")).toContainText(/size[^]*2[^]*1/);

  await layer(page, "a.yaml").getByText("a.yaml").dblclick();
  await page.getByRole("textbox", { name: "New name of a.yaml" }).fill("c.yaml");
  await page.keyboard.press("Enter");
  await expect(button(layer(page, "c.yaml"), "1 c.yaml")).toBeFocused();
  await page.keyboard.press("Delete");
  expect(await layers(page)).toEqual(["b.yaml"]);

  for (const expected of [["b.yaml", "c.yaml"], ["b.yaml", "a.yaml"], ["b.yaml", "a.yaml"], ["a.yaml", "b.yaml"], ["b.yaml", "a.yaml"]]) {
    await page.keyboard.press("ControlOrMeta+z");
    expect(await layers(page)).toEqual(expected);
  }
});

test("a file dropped between cards goes there, and on a card replaces its text", async ({ page }) => {
  await drop(page, { "between.yaml": "other: 1\n" }, layer(page, "a.yaml"), 0.1);
  expect(await layers(page)).toEqual(["b.yaml", "between.yaml", "a.yaml"]);
  await drop(page, { "new.yaml": "size: 7\n" }, layer(page, "b.yaml"));
  await expect(editor(page)).toHaveText("size: 7");
  await expect(page.getByTestId("diff-row")).toContainText(/size[^]*2[^]*7/);
});

test("a reference finds an unknown key, which the options can allow", async ({ page }) => {
  await button(page, "Options").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Add a reference…").click()]);
  await chooser.setFiles(onDisk({ "known.yaml": "sizes: 0\n" }));
  await expect(page.getByTestId("problem")).toHaveCount(2);
  await button(page, "Options").click();
  await page.getByRole("textbox", { name: "Allowed keys" }).pressSequentially("size");
  await expect(page.getByTestId("problem")).toHaveCount(0);
});

test("a missing include is a card that takes its file, which can then change its scope", async ({ page }) => {
  await choose(page, "Menu", "Start empty");
  await page.getByTestId("dialect").selectOption("dask");
  await page.getByTestId("add-folder").setInputFiles(onDisk({ "ws/all_experiments": "", "ws/configs/ramble.yaml": "ramble:\n  include: [/opt/site/variables.yaml]\n" }));
  await button(page, "Switch to Ramble and add it").click();
  expect(await layers(page)).toEqual(["ws/configs/ramble.yaml", "/opt/site/variables.yaml"]);
  await expect(layer(page, "/opt/site/variables.yaml")).toHaveClass(/missing/);
  await drop(page, { "copy.yaml": "variables:\n  n_nodes: 3\n" }, layer(page, "/opt/site/variables.yaml"));
  await expect(page.getByTestId("merged")).toContainText("n_nodes: 3");

  await upload(page, { "config.yaml": "config:\n  shell: csh\n" });
  await expect(page.locator("[data-slot=custom]").getByTestId("layer")).toHaveCount(1);
  await choose(page, "Actions for config.yaml", /^User/);
  await expect(page.locator("[data-slot=user]").getByTestId("layer")).toHaveCount(1);
  await expect(page.locator("[data-slot=custom]").getByTestId("layer")).toHaveCount(0);
  await page.locator("[data-slot=user]").getByTestId("layer").dragTo(page.locator("[data-slot=site]"));
  await expect(page.locator("[data-slot=site]").getByTestId("layer")).toHaveCount(1);
});

test("input past a limit is refused by name, and the other layers stay", async ({ page }) => {
  await upload(page, { "huge.yaml": Buffer.alloc((16 << 20) + 1, "#"), "logo.png": Buffer.from("\x89PNG\0", "latin1") });
  await expect(page.getByRole("alert")).toContainText(/huge\.yaml is larger than the limit of 16 MiB.*logo\.png holds a NUL byte/);
  expect(await layers(page)).toEqual(["b.yaml", "a.yaml"]);

  const aliases = Array.from({ length: 10 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`).join(", ")}]\n`);
  await upload(page, { "bomb.yaml": `a0: &a0 x\n${aliases.join("")}`, "cycle.yaml": "a: &a [*a]\n", "deep.yaml": `a: ${"[".repeat(20000)}` });
  const problem = (file: string) => page.locator(`[data-testid=problem][data-severity=error][data-file="${file}"]`);
  await expect(problem("bomb.yaml")).toContainText(/2,?000,?000/);
  await expect(problem("cycle.yaml")).toBeVisible();
  await expect(problem("deep.yaml")).toContainText("200");
  await expect(page.getByTestId("merged")).toContainText("size: 2");
});

test("on a phone one pane shows at a time, and the page never scrolls sideways", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.getByTestId("merged")).toBeVisible();
  await expect(editor(page)).toBeHidden();
  await layer(page, "a.yaml").click();
  await expect(editor(page)).toHaveText("size: 1");
  await page.getByTestId("tab-problems").click();
  await ready(page);
  await expect(page.getByText("No problems in 2 layers")).toBeVisible();
  expect(await page.locator(".workbench").evaluate((element) => element.scrollWidth)).toBe(390);
});

test("a phone's top bar is one row with the longest name of a dialect", async ({ page }) => {
  await expect(page.getByTestId("dialect")).toHaveValue("generic");
  for (const width of [320, 360, 390, 412, 570]) {
    await page.setViewportSize({ width, height: 700 });
    const [dialect, menu, share] = await Promise.all(["dialect", "menu", "share"].map((id) => page.getByTestId(id).boundingBox()));
    if (!dialect || !menu || !share) throw new Error("a control is not shown");
    expect(share.y, `at ${width}`).toBeLessThan(dialect.y + dialect.height);
    expect(dialect.x + dialect.width, `at ${width}`).toBeLessThanOrEqual(menu.x);
  }
});

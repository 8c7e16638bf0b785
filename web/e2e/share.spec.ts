import { createHash } from "node:crypto";
import type { FrameLocator, Page } from "@playwright/test";
import { expect, ready, test } from "./harness";
import { expectAccessible, linkTo, slurm, unpacked } from "./links";
import { choose, downloaded, layer, shareLink, visit, visitAfresh } from "./workbench";

const blame = (page: Page | FrameLocator) =>
  page.getByTestId("blame-row").evaluateAll((rows) => rows.map((row) => `${row.dataset.file}:${row.dataset.line} ${row.ariaLabel}`));

test("every download holds what its name says", async ({ page }) => {
  await visit(page, linkTo("dask", slurm));
  await layer(page, "user.yaml").click();
  const effective = await downloaded(page, () => page.getByTestId("download").click());
  expect(effective.name).toBe("dask-config.effective.yaml");
  expect(effective.text).toMatch(/^#[^]*site\.yaml[^]*\n {4}queue: gpu\n/);

  const expected: [string, RegExp, string][] = [
    ["Effective config (YAML)", /\.yaml$/, effective.text],
    ["YAML with blame comments", /\.yaml$/, "# site.yaml:4"],
    ["JSON", /\.json$/, '"cores": 36'],
    ["Blame as CSV", /\.csv$/, "jobqueue.slurm.cores,36"],
    ["Blame as Markdown", /\.md$/, "jobqueue.slurm.cores"],
    ["DASK_* exports", /\.(sh|env)$/, "DASK_JOBQUEUE__SLURM__CORES=36"],
    ["The open layer", /^user\.yaml$/, slurm["user.yaml"]],
    ["Saved stack", /\.json$/, JSON.stringify(slurm["site.yaml"])],
  ];
  for (const [title, name, text] of expected) {
    await page.getByTestId("download-menu").click();
    await expect(page.getByRole("menuitem")).toHaveCount(expected.length);
    const file = await downloaded(page, () => page.getByRole("menuitem", { name: title }).click());
    expect(file.name).toMatch(name);
    expect(file.text).toContain(text);
  }
  await page.getByTestId("download-menu").click();
  await expectAccessible(page, ".download");
});

test("a link opens with the same blame in a fresh profile, and inside another site's iframe", async ({ page, browser, site }) => {
  await visit(page);
  await page.getByTestId("tab-blame").click();
  await ready(page);
  const sent = await blame(page);
  expect(sent.length).toBeGreaterThan(10);
  const link = await shareLink(page);
  expect(link.startsWith(site.url + "#v1=")).toBe(true);
  expect(page.url()).toBe(site.url);
  await page.getByRole("tab", { name: "Embed" }).click();
  const code = await page.getByTestId("share-text").inputValue();

  const profile = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const reader = await profile.newPage();
  await reader.goto(link);
  await ready(reader);
  expect(await blame(reader)).toEqual(sent);
  await expect(reader.getByTestId("why")).toContainText("jobqueue.slurm.queue");
  await profile.close();

  const visitor = await browser.newContext();
  const docs = await visitor.newPage();
  const resize = `addEventListener("message", (e) => { document.querySelector("iframe").height = e.data.height; document.title = e.data.type; })`;
  await docs.setContent(`<script>${resize}</script><input autofocus>${code}`);
  await docs.getByRole("textbox").focus();
  const frame = docs.frameLocator("iframe");
  await ready(frame);
  await expect(docs).toHaveTitle("confblame:height");
  await expect(docs.locator("iframe")).not.toHaveAttribute("height", "400");
  await expect.poll(() => blame(frame)).toEqual(sent);
  await expect(docs.getByRole("textbox")).toBeFocused();
  await expect(frame.getByRole("link", { name: "Open in confblame" })).toHaveAttribute("href", link);
  await visitor.close();
});

test("secrets are masked until the sender keeps them", async ({ page }) => {
  await visit(page, linkTo("generic", { "app.yaml": "db:\n  host: db1\n  password: hunter2\n" }) + "&key=db.password");
  const link = await shareLink(page);
  expect(unpacked(link)).toContain("db1");
  expect(unpacked(link)).not.toContain("hunter2");
  await expect(page.getByTestId("masked")).toContainText(/1 secret masked[^]*passwordapp.yaml:3/);

  for (const [form, text] of [["Markdown", "db1"], ["Embed", "<iframe"], ["Command", "confblame "]] as const) {
    await page.getByRole("tab", { name: form }).click();
    await expect(page.getByTestId("share-text")).toHaveValue(new RegExp(text));
    await expect(page.getByTestId("share-text")).not.toHaveValue(/hunter2/);
    await expectAccessible(page, ".share");
  }
  await page.getByRole("tab", { name: "Link" }).click();
  await page.getByRole("switch", { name: "Keep secrets" }).click();
  await expect(page.getByTestId("share-url")).not.toHaveValue(link);
  expect(unpacked(await page.getByTestId("share-url").inputValue())).toContain("hunter2");
  await expectAccessible(page, ".share");

  await page.keyboard.press("Escape");
  await expect(page.getByTestId("share")).toBeFocused();
  expect(await shareLink(page)).toBe(link);
});

test("a click or a key masks and unmasks any value in the text that leaves", async ({ page }) => {
  await visit(page, linkTo("generic", { "app.yaml": "db:\n  host: inner.example\n  password: hunter2\n" }));
  await shareLink(page);
  const outgoing = page.getByTestId("share-outgoing");
  const sent = async () => (JSON.parse(unpacked(await page.getByTestId("share-url").inputValue())) as { files: Record<string, string> }).files["app.yaml"];
  await outgoing.getByRole("button", { name: "inner.example" }).click();
  await expect(page.getByTestId("masked")).toContainText("2 secrets masked");
  expect(await sent()).not.toMatch(/inner|hunter2/);
  expect(await outgoing.locator("pre").textContent()).toBe(await sent());

  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("masked")).toContainText("1 secret readable");
  expect(await sent()).toMatch(/host: REDACTED[^]*hunter2/);
  expect(await outgoing.locator("pre").textContent()).toBe(await sent());
  await expectAccessible(page, ".share");
});

test("a stack with placeholders says so, and so do its downloads", async ({ page }) => {
  await visit(page, linkTo("generic", { "app.yaml": "password: hunter2\n" }));
  const link = await shareLink(page);
  await visitAfresh(page, link + ").");
  await expect(page.locator("[data-notice=placeholders]")).toContainText("app.yaml:1");
  await page.getByTestId("download-menu").click();
  await downloaded(page, () => page.getByTestId("download-json").click());
  await expect(page.locator(".toast")).toContainText("holds placeholders");
});

test("a link made on Diff shows its reader the same changes", async ({ page }) => {
  await visit(page, linkTo("generic", { "base.yaml": "port: 1111\n", "site.yaml": "port: 2222\n" }) + "&tab=diff");
  await choose(page, /^Baseline/, "site.yaml");
  await ready(page);
  const link = await shareLink(page);
  await visitAfresh(page, link);
  await expect(page.getByTestId("diff-row")).toContainText(/port[^]*1111[^]*2222/);
});

test("#config= takes a file of variables for the environment, and a missing file for a problem", async ({ page }) => {
  await page.route("**/job.env", (route) => route.fulfill({ body: slurm["job.env"] }));
  await visit(page, "./#config=dask-slurm-example&config=job.env&config=gone.yaml&embed");
  await expect(page.getByRole("treeitem", { name: "queue, gpu" })).toBeVisible();
  await page.getByRole("button", { name: "1 error" }).click();
  await expect(page.getByRole("menuitem")).toContainText("gone.yaml");
});

test("a long link offers to minimize the open layer", async ({ page }) => {
  const digest = (n: number) => createHash("sha256").update(String(n)).digest("hex");
  const numbers = (n: number) => [0, 12, 24, 36].map((at) => digest(n).slice(at, at + 12));
  const values = Array.from({ length: 160 }, (_, n) => `n${n}: [${numbers(n).map((hex) => parseInt(hex, 16)).join(", ")}]\n`).join("");
  // A long file between the two keeps them from compressing as one.
  const between = "# nothing\n".repeat(4000);
  await visit(page, linkTo("generic", { "base.yaml": values + "password: hunter2\n", "between.yaml": between, "copy.yaml": values + "own: 1\n" }));
  expect((await shareLink(page)).length).toBeGreaterThan(8000);
  const saved = await downloaded(page, () => page.getByRole("button", { name: "Download the stack" }).click());
  expect(JSON.parse(saved.text)).toEqual(JSON.parse(unpacked(await page.getByTestId("share-url").inputValue())));
  expect(saved.text).not.toContain("hunter2");
  await page.getByRole("button", { name: "Minimize copy.yaml" }).click();
  await ready(page);
  const link = await page.getByTestId("share-url").inputValue();
  expect(unpacked(link)).toContain('"copy.yaml":"own: 1\\n"');
  await expect(page.getByText("may cut a link")).toBeHidden();
});

test("the embed explains a value, shows its layers and stores nothing", async ({ page }) => {
  await page.setViewportSize({ width: 640, height: 420 });
  await visit(page, linkTo("dask", { ...slurm, "typo.yaml": "jobqueue:\n  slurm:\n    procesess: 9\n" }) + "&embed");
  await expect(page.getByTestId("editor")).toHaveCount(0);
  await page.getByRole("treeitem", { name: "queue, gpu" }).click();
  await expect(page.getByTestId("why")).toContainText("compute");
  await expectAccessible(page, "body");

  await page.getByTestId("why").getByRole("button", { name: "user.yaml" }).click();
  await expect(page.getByRole("region", { name: "Text of user.yaml" })).toContainText(/queue: debugoverridden by/);
  await page.getByRole("button", { name: "1 error" }).click();
  await expectAccessible(page, "body");
  await page.getByRole("menuitem", { name: "procesess" }).click();
  await expect(page.getByRole("tab", { name: "typo.yaml" })).toHaveAttribute("aria-selected", "true");

  const stored = await page.evaluate(async () => [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length]);
  expect(stored).toEqual([0, 0, 0]);
});

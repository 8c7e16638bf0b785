import { execFileSync } from "node:child_process";
import { expect, ready, test } from "./harness";
import { button, choose, drop, layers, onDisk, packed, visit } from "./workbench";

const site = "jobqueue:\n  slurm:\n    procesess: 8\n";

test("the output of the command on offer pastes as the machine's stack", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page);
  await choose(page, "Add layer", "What Dask loads");
  await button(page, "Copy").last().click();
  const command = await page.getByRole("group", { name: "The command" }).innerText();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(command);

  const [home, packages] = onDisk({ "home/.config/dask/site.yaml": site, "packages/dask-2023.12.1.dist-info/METADATA": "" });
  const env = { PATH: process.env.PATH, HOME: home, PYTHONPATH: packages, DASK_NUM_WORKERS: "2" };
  const printed = execFileSync("sh", ["-c", command], { env, encoding: "utf8" });
  await page.evaluate((text) => navigator.clipboard.writeText(text), `$ ${command}\n${printed}$ `);
  await page.getByRole("textbox", { name: "What the command printed" }).press("ControlOrMeta+v");
  await expect(page.getByTestId("tool-version")).toHaveValue("2023.12.1");
  await ready(page);
  expect(await layers(page)).toEqual(expect.arrayContaining(["(environment)", `${home}/.config/dask/site.yaml`]));
  await expect(page.getByRole("switch", { name: /Dask defaults/ })).toBeChecked();
  await expect(page.getByTestId("problem")).toContainText("procesess");
  await page.getByTestId("tab-blame").click();
  await expect(page.getByTestId("blame-row").filter({ hasText: "$DASK_NUM_WORKERS" })).toHaveAttribute("data-line", "1");
});

test("an archive is dropped like its folder, and a damaged one is refused", async ({ page }) => {
  await visit(page);
  await drop(page, { "mine.tgz": packed({ "dask/site.yaml": site }) });
  expect(await layers(page)).toContain("dask/site.yaml");
  await expect(page.getByTestId("problem")).toContainText("procesess");
  await drop(page, { "bad.zip": "text" });
  await expect(page.getByText("it is damaged")).toBeVisible();
});

import { expect, ready, test } from "./harness";
import { expectAccessible, linkTo, slurm } from "./links";
import { button, choose, layer, line, setText, visit } from "./workbench";

test("the Script tab links each line to its sources, follows typing, and Diff shows the change", async ({ page }) => {
  await visit(page, linkTo("dask", slurm, { defaults: true }));
  await page.getByTestId("tab-script").click();
  const script = page.getByTestId("script");
  await expect(script.getByTestId("script-line").filter({ hasText: "#SBATCH -p gpu" })).toContainText("Environment:1");
  await expectAccessible(page, "#result");

  await button(script.getByTestId("script-line").filter({ hasText: "--mem=60G" }), "jobqueue.slurm.memory, from user.yaml line 4").click();
  await expect(line(page, "memory: 64GB")).toBeVisible();
  await expect(script.locator(".marked")).toHaveCount(2);
  await setText(page, "jobqueue:\n  slurm:\n    memory: 32GB\n    walltime: 2h\n");
  await expect(script).toContainText("#SBATCH --mem=30G");
  await expect(script).toContainText("Slurm refuses the wall time 2h");

  await page.getByTestId("tab-diff").click();
  await expect(page.getByTestId("script-changes").locator("ins").first()).toHaveText("#SBATCH --mem=30G");
  await expect(page.getByTestId("diff-row").first()).toBeVisible();
});

test("the Script tab asks for the cluster, says what it lacks, and goes with the last section", async ({ page }) => {
  const site = "jobqueue:\n  pbs: {cores: 2, memory: 4GB}\n  gpu: {cores: 2}\n";
  await visit(page, linkTo("dask", { "site.yaml": site }) + "&tab=script");
  const script = page.getByTestId("script");
  await button(script, "gpu").click();
  await button(script, "slurm").click();
  await expect(script).toContainText("jobqueue.gpu has no memory");
  await choose(page, "Cluster: gpu", "pbs");
  await expect(script).toContainText("#PBS -N dask-worker");

  await layer(page, "site.yaml").click();
  await setText(page, "array: {chunk-size: 1GB}\n");
  await ready(page);
  await expect(page.getByTestId("tab-script")).toHaveCount(0);
  await expect(page.getByTestId("merged")).toContainText("chunk-size");
});

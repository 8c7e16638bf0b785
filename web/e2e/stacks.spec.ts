import { expect, ready, test } from "./harness";
import { expectAccessible } from "./links";
import { blameRow, button, choose, drop, layer, layers, layerText, visit } from "./workbench";

const slurm = "jobqueue:\n  slurm:\n";
const site = {
  "site/confblame.yaml": `stacks:
  alpha: {config: [base.yaml, alpha.yaml]}
  beta: {config: [base.yaml], env: clusters/beta/jobs/job.env}
  hub: {chart: chart, values: hub.yaml}
  broken: {confg: base.yaml}
`,
  "site/base.yaml": `${slurm}    queue: batch  # ask first\n    cores: 8\n`,
  "site/alpha.yaml": `${slurm}    cores: 64\n`,
  "site/clusters/beta/jobs/job.env": "DASK_JOBQUEUE__SLURM__CORES=4\nPRIVATE=unrelated\n",
  "site/chart/Chart.yaml": "apiVersion: v2\nname: hub\nversion: 1.0.0\n",
  "site/chart/values.yaml": "replicas: 1\n",
  "site/hub.yaml": "replicas: 3\n",
};

test("a repository's stacks are offered, share their files, and outlast a reload", async ({ page }) => {
  await visit(page);
  await drop(page, site);
  await expect(page.getByText("confblame.yaml:5")).toBeVisible();
  const chooser = page.getByTestId("stack");
  await expect(chooser.locator("option")).toHaveText(["alpha", "beta", "hub"]);
  expect(await layers(page)).toEqual(expect.arrayContaining(["alpha.yaml", "base.yaml"]));

  await (await blameRow(page, "jobqueue.slurm.queue")).locator(".cell-key").click();
  await button(page, "Change value").click();
  await expect(page.getByTestId("new-value")).toHaveValue("batch");
  await page.keyboard.type("no");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("why")).toContainText('"no"');
  await layer(page, "base.yaml").click();
  await ready(page);
  expect(await layerText(page)).toContain('queue: "no"  # ask first');

  await chooser.selectOption("beta");
  await ready(page);
  await expect(await blameRow(page, "jobqueue.slurm.queue")).toContainText('"no"');
  await (await blameRow(page, "jobqueue.slurm.cores")).locator(".cell-key").click();
  await button(page, "Change value").click();
  await page.getByTestId("new-value").fill("2");
  await button(page, "Set").click();
  await expect(page.getByTestId("why").getByRole("alert")).toContainText("job.env:1 would still win");
  await expectAccessible(page, "main");
  await layer(page, "clusters/beta/jobs/job.env").click();
  await ready(page);
  expect(await layerText(page)).not.toContain("unrelated");

  await page.getByTestId("tab-diff").click();
  await choose(page, /^Baseline/, "Stack alpha");
  await expect(page.getByTestId("diff-row")).toHaveText([/cores.*64.*4/]);

  await page.reload();
  await ready(page);
  await expect(chooser).toHaveValue("beta");
  await chooser.selectOption("hub");
  await ready(page);
  await expect(page.getByTestId("dialect")).toHaveValue("helm");
  await expect(await blameRow(page, "replicas")).toHaveAttribute("data-file", "hub.yaml");
});

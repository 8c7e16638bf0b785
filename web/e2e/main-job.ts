import type { Page } from "@playwright/test";
import { expect, ready } from "./harness";
import { downloaded, upload } from "./workbench";

export const layers = {
  "base.yaml": "jobqueue:\n  slurm:\n    cores: 8\n    queue: normal\n",
  "site.yaml": "jobqueue:\n  slurm:\n    cores: 36\n    waltime: '01:00:00'\n",
};

/** Uploads two layers, then checks a value's blame, a typo's error, its fix and the download. */
export async function doMainJob(page: Page): Promise<void> {
  await ready(page);
  await upload(page, layers);
  await page.getByTestId("tab-blame").click();
  const cores = page.locator('[data-testid=blame-row][data-path="jobqueue.slurm.cores"][data-file="site.yaml"][data-line="3"]');
  await expect(cores).toContainText("36");

  const typo = page.locator('[data-testid=problem][data-file="site.yaml"][data-line="4"]');
  await typo.getByTestId("fix").first().click();
  await expect(typo).toHaveCount(0);
  await ready(page);
  const { text } = await downloaded(page, () => page.getByTestId("download").click());
  expect(text).toMatch(/cores: 36\n.*queue: normal\n.*walltime:/);
}

import type { Page } from "@playwright/test";
import { load } from "js-yaml";
import { expect, ready } from "./harness";
import { blameRow, downloaded, layers as shownLayers, upload } from "./workbench";

export const layers = {
  "base.yaml": "jobqueue:\n  slurm:\n    cores: 8\n    queue: normal\n",
  "site.yaml": "jobqueue:\n  slurm:\n    cores: 36\n    waltime: '01:00:00'\n",
};

/** Uploads two layers, then checks the merge, a value's blame, a typo's error, its fix and the download. */
export async function doMainJob(page: Page, download = downloaded): Promise<void> {
  await ready(page);
  await upload(page, layers);
  await expect(page.getByTestId("dialect")).toHaveValue("dask");
  await expect(page.getByTestId("merged")).toContainText("cores: 36");

  const cores = await blameRow(page, "jobqueue.slurm.cores");
  await expect(cores).toContainText("36");
  await expect(cores).toHaveAttribute("data-file", "site.yaml");
  await expect(cores).toHaveAttribute("data-line", "3");

  const typo = page.locator('[data-testid=problem][data-severity=error][data-file="site.yaml"][data-line="4"]');
  await expect(typo).toContainText("waltime");
  await typo.getByTestId("fix").click();
  await expectJobDone(page, download);
}

/** Checks that the page holds what doMainJob leaves: both layers, with the typo fixed. */
export async function expectJobDone(page: Page, download = downloaded): Promise<void> {
  await expect(page.getByText("No problems in 2 layers")).toBeVisible();
  expect(await shownLayers(page)).toEqual(["site.yaml", "base.yaml"]);
  const file = await download(page, () => page.getByTestId("download").click());
  expect(file.name).toBe("dask-config.effective.yaml");
  expect(load(file.text)).toMatchObject({ jobqueue: { slurm: { cores: 36, queue: "normal", walltime: "01:00:00" } } });
}

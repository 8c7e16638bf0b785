import { expect, ready, test } from "./harness";
import { expectAccessible, linkTo } from "./links";
import { choose, shareLink, visit, visitAfresh } from "./workbench";

const files = {
  "site.yaml": "optimization:\n  fuse:\n    subgraphs: true\ndistributed:\n  p2p:\n    disk: false\n  scheduler:\n    no-workers-timeout: 1h\n",
  "job.env": "DASK_DISTRIBUTED__WORKER__DAEMON=false\n",
};

test("another release is chosen, compared with, and kept by a link", async ({ page }) => {
  await visit(page, linkTo("dask", files, { defaults: true }) + "&tab=diff");
  await expect(page.getByTestId("problem").last()).toContainText("In Dask 2023.10.1 to 2024.9.1 this is no problem.");

  await choose(page, /^Baseline/, "Another release");
  await page.getByTestId("baseline-version").selectOption("2023.12.1");
  const group = (name: string) => page.locator(`[data-testid=diff-row][data-group="${name}"]`);
  await expect(group("stops-working")).toContainText("was removed from Dask");
  await expect(group("starts-working")).toContainText("came in Dask 2024.1.0");
  await group("changed").locator(".cell-key").click();
  await expect(page.getByTestId("other-versions")).toContainText("In Dask before 2024.2.1");
  await expectAccessible(page, ".result");

  await visitAfresh(page, await shareLink(page));
  await expect(page.getByTestId("baseline-version")).toHaveValue("2023.12.1");
  await expect(group("stops-working")).toHaveCount(1);

  await page.getByTestId("tool-version").selectOption("2023.12.1");
  await ready(page);
  await expect(page.getByTestId("problem").first()).toContainText("came in Dask 2024.1.0");
  await expect(page.getByTestId("nothing")).toContainText("No effective change");
});

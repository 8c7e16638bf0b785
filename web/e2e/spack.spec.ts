import { expect, ready, test } from "./harness";
import { choose, visit } from "./workbench";

test("the Spack example shows three faults, and what one package gets", async ({ page }) => {
  await visit(page);
  await choose(page, "Examples", "Spack: why is my setting ignored?");
  await ready(page);
  await page.getByTestId("tab-problems").click();
  await expect(page.getByTestId("problem")).toHaveCount(3);
  await page.getByTestId("package").selectOption("hdf5");
  await ready(page);
  await page.getByTestId("tab-blame").click();
  await page.getByTestId("filter").fill("require");
  await expect(page.getByTestId("blame-row").and(page.locator('[data-path^="packages.hdf5.require"]')).first()).toBeVisible();
});

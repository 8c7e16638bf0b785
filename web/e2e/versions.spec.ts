import { expect, test } from "./harness";
import { expectAccessible, linkTo, slurm, unpacked } from "./links";
import { shareLink, visit } from "./workbench";

test("a release newer than the rules is shown beside the dialect, and a link records the choice", async ({ page }) => {
  await visit(page, linkTo("dask", slurm, { "tool-version": "2099.1.0" }));
  const version = page.getByTestId("tool-version");
  await expect(version).toHaveValue("2099.1.0");
  await expect(version).toHaveAttribute("title", /newer than this confblame/);
  await expectAccessible(page, ".top");

  await version.selectOption("2026.8.0");
  expect(unpacked(await shareLink(page))).toContain(`"tool-version":"2026.8.0"`);
});

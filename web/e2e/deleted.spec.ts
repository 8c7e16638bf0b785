import { expect, test } from "./harness";
import { linkTo } from "./links";
import { visit } from "./workbench";

const files = {
  "hub/Chart.yaml": "apiVersion: v2\nname: hub\nversion: 1.0.0\n",
  "hub/values.yaml": "limits:\n  cpu: 1\n  memory: 1G\n",
  "site.yaml": "limits:\n  cpu: 2\n",
  "prod.yaml": "limits:\n  cpu: null\n",
};
const sources = [{ kind: "chart", value: "hub" }, { kind: "values", value: "site.yaml" }, { kind: "values", value: "prod.yaml", off: true }];

test("a value that a null deletes is shown with the line that deleted it", async ({ page }) => {
  await visit(page, linkTo("helm", files, { sources }));
  await page.locator('[data-testid=layer][data-name="prod.yaml"]').getByRole("switch").click();
  for (const tab of ["tab-merged", "tab-blame"]) {
    await page.getByTestId(tab).click();
    const row = page.locator(".row", { hasText: "deleted by null" });
    await expect(row).toContainText("prod.yaml:2");
    await expect(row.locator(".v-integer")).toHaveText("2");
    await expect(row.locator(".v-integer")).toHaveCSS("text-decoration-line", "line-through");
  }
  await page.getByTestId("tab-diff").click();
  await expect(page.locator(".masked", { hasText: "deleted by" })).toContainText("prod.yaml");
  await page.locator('[data-testid=layer][data-name="site.yaml"]').click();
  await expect(page.getByTitle("deleted by prod.yaml")).toBeVisible();
});

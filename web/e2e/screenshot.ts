import path from "node:path";
import { expect, ready, test } from "./harness";
import { root } from "./site";

test.use({ colorScheme: "light", contextOptions: { reducedMotion: "reduce" } });

test("writes the README's picture: the page as a first visit finds it", async ({ page }) => {
  await page.goto("./");
  await ready(page);
  await expect(page.getByTestId("why")).toBeVisible();
  await page.screenshot({ path: path.join(root, "docs/screenshot.png") });
});

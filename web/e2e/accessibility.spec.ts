import { ready, test } from "./harness";
import { expectAccessible } from "./links";
import { button, choose, visit } from "./workbench";

test("axe-core finds no WCAG 2.1 AA violation in either theme", async ({ page }) => {
  test.slow();
  const check = (state: string, selector = "body") =>
    test.step(state, async () => {
      await ready(page);
      await expectAccessible(page, selector);
    });
  const checkDialog = async (state: string) => {
    await check(state, "dialog");
    await page.keyboard.press("Escape");
  };
  await visit(page);
  await check("the first visit");
  await button(page, "Review all fixes").click();
  await checkDialog("the review of fixes");
  await button(page, "Options").click();
  await checkDialog("the options");
  await page.keyboard.press("?");
  await checkDialog("the shortcuts");
  await choose(page, "Examples", "Seven silent faults");
  await check("a folder", "#layers");
  await choose(page, "Examples", "Ramble");
  await check("Ramble's slots", "#layers");
  await page.setViewportSize({ width: 390, height: 800 });
  await check("a phone");
  await button(page, "Start empty").click();
  await check("the empty page");
  await button(page, "Start from a template").click();
  await checkDialog("the templates");
});

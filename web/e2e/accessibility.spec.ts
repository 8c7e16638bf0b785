import AxeBuilder from "@axe-core/playwright";
import { expect, ready, test } from "./harness";
import { button, choose, visit } from "./workbench";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe-core finds no WCAG 2.1 AA violation in the ${colorScheme} theme`, async ({ page }) => {
    const check = async (state: string, within = "body") => {
      await ready(page);
      const { violations } = await new AxeBuilder({ page }).include(within).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]).analyze();
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)), state).toEqual([]);
    };
    const checkDialog = async (state: string) => {
      await check(state, "dialog");
      await page.keyboard.press("Escape");
    };
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visit(page);
    await check("the first visit");
    await button(page, "Review all fixes").click();
    await checkDialog("the review of fixes");
    await button(page, "Options").click();
    await checkDialog("the options");
    await page.keyboard.press("?");
    await checkDialog("the shortcuts");
    await choose(page, "Examples", "Seven silent faults");
    await page.getByTestId("tab-blame").click();
    await check("a folder, and blame");
    await choose(page, "Examples", "Ramble");
    await check("Ramble's slots");
    await page.setViewportSize({ width: 390, height: 800 });
    await check("a phone");
    await button(page, "Start empty").click();
    await check("the empty page");
    await button(page, "Start from a template").click();
    await checkDialog("the templates");
  });
}

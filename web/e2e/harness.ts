import { test as base, expect, type FrameLocator, type Page } from "@playwright/test";
import { serveSite, type Site } from "./site";

export { expect };

/**
 * Playwright's test with the built site as its base URL: `page.goto("./")`, `page.goto("./#config=…")`.
 * An uncaught error in the page fails the test.
 */
export const test = base.extend<object, { site: Site }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      await site.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Waits until what is shown matches what was typed. */
export async function ready(page: Page | FrameLocator): Promise<void> {
  await expect(page.getByTestId("app")).toHaveAttribute("data-state", "ready");
}

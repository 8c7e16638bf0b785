// Writes the README's picture: the page as a first visit finds it.
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser";
import { root, serveSite } from "./site";

const site = await serveSite();
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, colorScheme: "light", reducedMotion: "reduce" });
  await page.goto(site.url);
  await page.locator('[data-testid="app"][data-state="ready"]').waitFor();
  await page.getByTestId("why").waitFor();
  await page.screenshot({ path: path.join(root, "docs/screenshot.png") });
} finally {
  await browser.close();
  await site.stop();
}

import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/browser";

export default defineConfig({
  testDir: "e2e",
  // The screenshot script is run by name only.
  testMatch: process.env.MATCH ?? "*.spec.ts",
  globalSetup: "./e2e/install-browser.ts",
  outputDir: "../.cache/e2e",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1440, height: 900 },
    // Tests of offline use allow them.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
});

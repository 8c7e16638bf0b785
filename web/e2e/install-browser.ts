import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser";

/** Playwright's global set-up: downloads a browser if the machine has none. */
export default function installBrowser(): void {
  if (launchOptions().executablePath || existsSync(chromium.executablePath())) return;
  if (spawnSync("npx", ["playwright", "install", "chromium"], { stdio: "inherit" }).status !== 0) {
    throw new Error(
      "The browser tests need Chromium or Chrome, and the download failed. Install one " +
        "(Debian: apt-get install chromium), or set CHROMIUM to the path of one.",
    );
  }
}

import { existsSync } from "node:fs";
import path from "node:path";
import type { LaunchOptions } from "@playwright/test";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const macChrome = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** Launches $CHROMIUM, else the system's Chromium or Chrome, else Playwright's own. */
export function launchOptions(): LaunchOptions {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return {
    executablePath: process.env.CHROMIUM || [...candidates, macChrome].find((file) => existsSync(file)),
    args: ["--disable-gpu", "--disable-quic"],
  };
}

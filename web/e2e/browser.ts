import { existsSync } from "node:fs";
import path from "node:path";
import type { LaunchOptions } from "@playwright/test";

/** The first of these programs that is on the PATH, else the macOS app if it is installed. */
function installed(names: string[], macApp: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return [...candidates, macApp].find((file) => existsSync(file));
}

/** Launches $CHROMIUM, else the system's Chromium or Chrome, else Playwright's own. */
export function launchOptions(): LaunchOptions {
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  return {
    executablePath: process.env.CHROMIUM || installed(names, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    args: ["--disable-gpu", "--disable-quic"],
  };
}

/** Launches $FIREFOX, else the system's Firefox. It has no executablePath where there is neither. */
export function firefoxOptions(): LaunchOptions {
  return {
    executablePath: process.env.FIREFOX || installed(["firefox-esr", "firefox"], "/Applications/Firefox.app/Contents/MacOS/firefox"),
    // Firefox calls its maker's services at start. With no name lookups and no proxy it reaches none of them.
    firefoxUserPrefs: { "network.dns.disabled": true, "network.trr.mode": 5, "network.proxy.type": 0 },
  };
}

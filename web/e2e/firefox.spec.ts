// The main job in the stock Firefox, driven over WebDriver BiDi.
// Playwright stays at 1.64 for this: later ones send emulation.setMediaFeaturesOverride, which Firefox ESR 153 lacks.
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { firefoxOptions } from "./browser";
import { expect, test } from "./harness";
import { doMainJob, expectJobDone } from "./main-job";
import { root } from "./site";
import { type downloaded, visit } from "./workbench";

const downloadsPath = path.join(root, ".cache/e2e/firefox-downloads");
const launchOptions = { ...firefoxOptions(), downloadsPath };
test.skip(!launchOptions.executablePath, "Firefox is not installed. Install it (Debian: apt-get install firefox-esr), or set FIREFOX to its path.");
// Service workers are allowed, as they are for a visitor.
test.use({ browserName: "firefox", channel: "moz-firefox", launchOptions, serviceWorkers: "allow" });

/** Firefox gives a blob's download no id, so Playwright does not report it. This takes the file from the folder. */
const saved: typeof downloaded = async (_page, start) => {
  await start();
  let name = "";
  await expect(() => {
    // Until it is whole, a download is an empty file with a .part file beside it.
    const names = readdirSync(downloadsPath);
    expect(names).toEqual([expect.not.stringMatching(/\.part$/)]);
    [name] = names;
    expect(statSync(path.join(downloadsPath, name)).size).toBeGreaterThan(0);
  }).toPass({ timeout: 30_000 });
  const text = readFileSync(path.join(downloadsPath, name), "utf8");
  rmSync(path.join(downloadsPath, name));
  return { name, text };
};

test("in Firefox the main job passes, survives a reload and opens from a link", async ({ page, browser }) => {
  await visit(page);
  expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox/");
  await doMainJob(page, saved);

  await page.reload();
  await expectJobDone(page, saved);

  await page.getByTestId("share").click();
  await expect(page.getByTestId("share-url")).toHaveValue(/#v1=/);
  const reader = await browser.newPage();
  await visit(reader, await page.getByTestId("share-url").inputValue());
  await expectJobDone(reader, saved);
  await reader.close();
});

// The page in Chromium, used as a person would use it.
import { statSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "../e2e/browser";
import { serveSite } from "../e2e/site";
import { repeat, report } from "./measure";
import type { Step, Subject } from "./plan";
import { longestBlock, timeUntil } from "./stopwatch";

const ready = (page: Page) => page.waitForSelector("[data-testid=app][data-state=ready]", { state: "attached" });

/** Adds a key at the end of the open layer, and times each key press in its value. */
async function type(page: Page, prefix: string, record: (milliseconds: number) => void): Promise<void> {
  const key = `${prefix}bench_probe`;
  const shows = (value: string) => ({ selector: "[data-testid=merged]", text: `${key.trim()}: ${value}` });
  await page.locator("[data-testid=editor] .cm-content").click();
  await page.keyboard.press("ControlOrMeta+End");
  await ready(page);
  await timeUntil(page, shows("v."), () => page.keyboard.insertText(`\n${key}: v.`));
  await page.keyboard.press("ArrowLeft");
  const start = performance.now();
  for (let count = 1; count <= 7 && performance.now() - start < 3000; count++) {
    // A brisk typist's pace, with one pause in which the page starts its background work.
    await page.waitForTimeout(count === 4 ? 600 : 100);
    record(await timeUntil(page, shows(`v${"x".repeat(count)}.`), () => page.keyboard.press("x")));
  }
}

async function perform(page: Page, step: Step, record: (milliseconds: number) => void): Promise<void> {
  const { on = "body", text = "", files = [], shows, holding } = step;
  const target = page.locator(on).first();
  const action = {
    add: () => page.getByTestId(statSync(files[0]).isDirectory() ? "add-folder" : "add-files").first().setInputFiles(files),
    click: () => target.click(),
    fill: () => target.fill(text),
    choose: () => target.selectOption(text),
    type: () => type(page, text, record),
    // The page shows nothing of a download, so this time includes the driver's.
    async download() {
      await target.focus();
      const start = performance.now();
      await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
      record(performance.now() - start);
    },
  }[step.do];
  if (shows) record(await timeUntil(page, { selector: shows, text: holding }, action));
  else await action();
  await ready(page);
}

async function timeFeatures(page: Page, { id, top, features }: Subject): Promise<void> {
  const untimed = () => undefined;
  const reset: Step[] = [
    { do: "click", on: "[data-testid=tab-merged]" },
    { do: "fill", on: "[data-testid=filter]" },
    { do: "click", on: top },
  ];
  for (const { name, page: steps = [] } of features) {
    const last = steps.at(-1);
    if (!last) continue;
    try {
      for (const step of steps.slice(0, -1)) await perform(page, step, untimed);
      report(`block/${name}/${id}`, await longestBlock(page, () => perform(page, last, (time) => report(`page/${name}/${id}`, time))));
      await page.keyboard.press("Escape");
      for (const step of reset) await perform(page, step, untimed);
    } catch (cause) {
      throw new Error(`${name} on ${id}`, { cause });
    }
  }
}

export async function measurePage(subjects: Subject[]): Promise<void> {
  const [site, browser] = [await serveSite(), await chromium.launch(launchOptions())];
  try {
    for (const subject of subjects) {
      await repeat(async () => {
        const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block", reducedMotion: "reduce" });
        await page.goto(site.url);
        await ready(page);
        await timeFeatures(page, subject);
        await page.close();
      });
    }
  } finally {
    await Promise.all([browser.close(), site.stop()]);
  }
}

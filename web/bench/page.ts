// The page in Chromium, used as a person would use it.
import { statSync } from "node:fs";
import { type Browser, chromium, type Page } from "@playwright/test";
import { launchOptions } from "../e2e/browser";
import { serveSite } from "../e2e/site";
import { report } from "./measure";
import type { Step, Subject } from "./plan";
import { longestBlock, timeUntil } from "./stopwatch";

const ready = (page: Page) => page.waitForSelector("[data-testid=app][data-state=ready]", { state: "attached" });

async function append(page: Page, text: string): Promise<void> {
  await page.locator("[data-testid=editor] .cm-content").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

/** Types after this text, and times each key press until the merged view shows it. */
async function type(page: Page, before: string, record: (milliseconds: number) => void): Promise<void> {
  const start = performance.now();
  for (let count = 1; count <= 7 && performance.now() - start < 3000; count++) {
    // A brisk typist's pace, with one pause in which the page starts its background work.
    await page.waitForTimeout(count === 4 ? 600 : 100);
    record(await timeUntil(page, { selector: "[data-testid=merged]", text: before + "x".repeat(count) }, () => page.keyboard.press("x")));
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
    append: () => append(page, text),
    press: () => page.keyboard.press(text),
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
      for (const step of [...(last.do === "add" ? [] : reset), ...steps.slice(0, -1)]) await perform(page, step, untimed);
      report(`block/${name}/${id}`, await longestBlock(page, () => perform(page, last, (time) => report(`page/${name}/${id}`, time))));
      await page.keyboard.press("Escape");
    } catch (error) {
      throw new Error(`${name} on ${id}: ${String(error)}`, { cause: error });
    }
  }
}

async function visit(browser: Browser, url: string, subject: Subject): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block", reducedMotion: "reduce" });
  await page.goto(url);
  await ready(page);
  await timeFeatures(page, subject).catch((error: Error) => {
    // The other subjects are still worth timing.
    console.error(error.message);
    process.exitCode = 1;
  });
  await page.close();
}

export async function measurePage(subjects: Subject[]): Promise<void> {
  const [site, browser] = [await serveSite(), await chromium.launch(launchOptions())];
  try {
    for (const subject of subjects) {
      for (let done = 0; done < subject.visits; done++) await visit(browser, site.url, subject);
    }
  } finally {
    await Promise.all([browser.close(), site.stop()]);
  }
}

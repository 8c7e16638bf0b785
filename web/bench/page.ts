// The page in Chromium, used as a person would use it.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "@playwright/test";
import { launchOptions } from "../e2e/browser";
import { serveSite, siteFolder } from "../e2e/site";
import { report, Samples, type Subject } from "./measure";
import { longestBlock, timeUntil } from "./stopwatch";

const keyPresses = 21;
const probe = "bench_probe";

const hook = (id: string) => `[data-testid=${id}]`;
const ready = (page: Page) => page.waitForSelector(`${hook("app")}[data-state=ready]`, { state: "attached" });
const newPage = (browser: Browser) => browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });

/** Holds the module back until the frame is painted, and adds up what is fetched, with text gzipped as hosts do. */
async function measureFirstVisit(browser: Browser, url: string): Promise<void> {
  const page = await newPage(browser);
  const fetched = new Set(["sw.js"]);
  page.on("request", (request) => request.url().startsWith(url) && fetched.add(request.url().slice(url.length) || "index.html"));
  await page.route("**/*.wasm.bin", async (route) => {
    const painted = page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint").length, null, { timeout: 5000 });
    report("page/frame-before-wasm", await painted.then(() => 1, () => 0), "bool");
    await route.continue();
  });
  await page.goto(url);
  await ready(page);
  await page.close();

  const files = await Promise.all([...fetched].map((name) => readFile(path.join(siteFolder, name))));
  const sum = (size: (file: Buffer) => number) => files.reduce((total, file) => total + size(file), 0);
  report("page/first-visit", sum((file) => Math.min(file.length, gzipSync(file).length)), "bytes");
  report("page/first-visit-plain-host", sum((file) => file.length), "bytes");
}

async function measureTyping(page: Page, samples: Samples): Promise<void> {
  await page.locator(`${hook("editor")} .cm-content`).click();
  await page.keyboard.press("ControlOrMeta+End");
  await ready(page);
  const shows = (value: string) => ({ selector: hook("merged"), text: `${probe}: ${value}` });
  await timeUntil(page, shows("v."), () => page.keyboard.insertText(`${probe}: v.`));
  await page.keyboard.press("ArrowLeft");
  for (let count = 1; count <= keyPresses; count++) {
    // A brisk typist's pace.
    await page.waitForTimeout(100);
    samples.add("page/keypress", await timeUntil(page, shows(`v${"x".repeat(count)}.`), () => page.keyboard.press("x")));
  }
}

/** Types into the largest layer, slowly enough that the engine is parsing it between the keys. */
async function measureBlocking(page: Page, samples: Samples): Promise<void> {
  await page.locator(`${hook("editor")} .cm-content`).click();
  await page.keyboard.press("ControlOrMeta+End");
  await ready(page);
  const type = async () => {
    await page.keyboard.type("# comment", { delay: 500 });
    await ready(page);
  };
  samples.add("page/block-while-typing", await longestBlock(page, type));
}

async function measureRound(page: Page, files: string[], samples: Samples): Promise<void> {
  const click = (selector: string) => () => page.locator(selector).first().click();
  const time = async (name: string, selector: string, action: () => Promise<unknown>, text?: string) =>
    samples.add(`page/${name}`, await timeUntil(page, { selector, text }, action));

  const card = (file: string) => `${hook("layer")}[data-name="${path.basename(file)}"]`;
  const top = card(files[files.length - 1]);
  const open = () => time("open", top, () => page.getByTestId("add-files").first().setInputFiles(files));
  samples.add("page/block-while-opening", await longestBlock(page, open));
  await click(top)();
  await measureTyping(page, samples);

  await time("blame", hook("blame-row"), click(hook("tab-blame")));
  await time("find", `${hook("blame-row")}[data-path=${probe}]`, () => page.getByTestId("filter").fill(probe));
  await time("explain", hook("why"), click(hook("blame-row")));
  await time("diff", hook("diff-row"), click(hook("tab-diff")));
  const start = performance.now();
  await Promise.all([page.waitForEvent("download"), click(hook("download"))()]);
  samples.add("page/download", performance.now() - start);
  await time("link", hook("share-url"), click(hook("share")), "#v1=");

  await page.keyboard.press("Escape");
  await click(hook("tab-merged"))();
  await page.getByTestId("filter").fill("");
  await click(card(files[0]))();
  await measureBlocking(page, samples);
}

export async function measurePage(subjects: Subject[]): Promise<void> {
  const [site, browser] = [await serveSite(), await chromium.launch(launchOptions())];
  const scratch = await mkdtemp(path.join(tmpdir(), "confblame-bench"));
  try {
    await measureFirstVisit(browser, site.url);
    for (const subject of subjects) {
      const { sources, files: texts = {} } = subject.stack;
      const files = sources.map(({ value }) => path.join(scratch, path.basename(value)));
      await Promise.all(sources.map(({ value }, i) => writeFile(files[i], `${texts[value]?.trimEnd()}\n`)));
      const samples = new Samples();
      for (let round = 0; round < 3; round++) {
        const page = await newPage(browser);
        page.setDefaultTimeout(120_000);
        await page.goto(site.url);
        await ready(page);
        await measureRound(page, files, samples);
        await page.close();
      }
      samples.reportMedians(subject);
    }
  } finally {
    await Promise.all([browser.close(), site.stop(), rm(scratch, { recursive: true })]);
  }
}

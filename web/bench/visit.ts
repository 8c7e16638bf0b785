// A first visit and a return, over a slow line, beside the site of an earlier release.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/browser";
import { siteFolder } from "../e2e/site";
import { report } from "./measure";
import { slowHost } from "./slow-host";

const rounds = 7;
/** A browser that has only just started keeps both cores busy. */
const settling = 1500;

type Moments = Partial<Record<"result" | "module" | "ready", number>>;

/** Runs in the page before its own scripts. Times count from the start of the navigation. */
function watch(): void {
  const moments = new Promise<Moments>((resolve) => {
    let result: number | undefined;
    const observer = new MutationObserver(() => {
      if (document.querySelector("[data-testid=merged] .row")) result ??= performance.now();
      if (!document.querySelector("[data-testid=app][data-state=ready]")) return;
      const ready = performance.now();
      const module = performance.getEntriesByType("resource").find(({ name }) => name.includes(".wasm")) as PerformanceResourceTiming;
      resolve({ result, module: module.responseEnd, ready });
      observer.disconnect();
    });
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
  });
  Object.assign(window, { moments });
}

/** Starts a browser on a profile, and leaves once the site is stored there. */
async function visit(profile: string, url: string): Promise<Moments> {
  const browser = await chromium.launchPersistentContext(profile, { ...launchOptions(), viewport: { width: 1440, height: 900 } });
  try {
    await browser.addInitScript(watch);
    const [page] = browser.pages();
    await page.waitForTimeout(settling);
    await page.goto(url, { waitUntil: "commit" });
    const moments = await page.evaluate<Moments>("moments");
    await page.evaluate("navigator.serviceWorker.ready.then(() => undefined)");
    return moments;
  } finally {
    await browser.close();
  }
}

export async function measureVisits(): Promise<void> {
  const earlier = process.env.CONFBLAME_EARLIER_SITE;
  const hosts = Object.entries({ ours: await slowHost(siteFolder), ...(earlier && { earlier: await slowHost(earlier) }) });
  for (let round = 0; round < rounds; round++) {
    for (const [site, host] of hosts) {
      const profile = await mkdtemp(path.join(tmpdir(), "confblame-visit"));
      for (const which of ["first", "return"]) {
        host.sent = 0;
        for (const [moment, time] of Object.entries(await visit(profile, host.url))) report(`visit/${which}/${moment}/${site}`, time);
        report(`visit/${which}/megabytes/${site}`, host.sent / 1e6);
      }
      await rm(profile, { recursive: true });
    }
  }
  await Promise.all(hosts.map(([, host]) => host.stop()));
}

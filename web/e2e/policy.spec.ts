import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { test as base, expect } from "./harness";
import { layers } from "./main-job";
import { type PlainHost, plainHost } from "./plain-host";
import { siteFolder } from "./site";
import { visit } from "./workbench";

const test = base.extend<{ other: PlainHost; plain: PlainHost }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  other: async ({}, use) => {
    const host = await plainHost({
      "/open.yaml": (_, response) => response.setHeader("Access-Control-Allow-Origin", "*").end(layers["base.yaml"]),
    });
    await use(host);
    await host.stop();
  },
  plain: async ({ other }, use) => {
    const host = await plainHost({
      "/site.yaml": (_, response) => response.end(Buffer.from(`\ufeff${layers["site.yaml"]}`, "utf16le")),
      "/moved.yaml": (_, response) => response.writeHead(302, { Location: "/site.yaml" }).end(),
      "/away.yaml": (_, response) => response.writeHead(302, { Location: `${other.url}open.yaml` }).end(),
      "/login.yaml": (_, response) => response.end("<!DOCTYPE html>\n<title>Sign in</title>"),
      "/huge.yaml": (_, response) => response.end(Buffer.alloc(17 << 20, "#")),
    });
    await use(host);
    await host.stop();
  },
});

async function expectBlocked(page: Page, address: string, other: PlainHost): Promise<void> {
  await visit(page, address);
  const target = `${other.url}open.yaml`;
  const send = (url: string) => fetch(url).then(() => "sent", () => "blocked");
  const violations: string[] = [];
  await page.exposeFunction("violated", (directive: string) => violations.push(directive));
  await page.evaluate('addEventListener("securitypolicyviolation", (event) => violated(event.effectiveDirective))');

  expect(await page.evaluate(send, target)).toBe("blocked");
  expect(await page.workers()[0].evaluate(send, target)).toBe("blocked");
  await page.evaluate((url) => void (new Image().src = url), target);
  await expect.poll(() => violations).toEqual(expect.arrayContaining(["connect-src", "img-src"]));
  expect(other.requests).toEqual([]);
}

test("the browser blocks requests to a second origin", async ({ page, site, other }) => {
  await expectBlocked(page, site.url, other);
});

test("it does so on a host that sets no headers", async ({ page, plain, other }) => {
  await expectBlocked(page, plain.url, other);
  // The same request succeeds from a document without the policy.
  await page.goto(`${plain.url}sw.js`);
  expect(await page.evaluate(async (url) => (await fetch(url)).status, `${other.url}open.yaml`)).toBe(200);
});

test("it does so in the single file", { tag: "@shipped" }, async ({ page, other }) => {
  await expectBlocked(page, pathToFileURL(path.join(siteFolder, "confblame.html")).href, other);
});

test("#config= reads a file of the site, through a redirect within it", async ({ page, plain }) => {
  await page.goto(`${plain.url}#config=moved.yaml`);
  await page.getByTestId("tab-blame").click();
  await expect(page.locator('[data-testid=blame-row][data-path="jobqueue.slurm.cores"]')).toContainText("36");
});

test("#config= refuses other origins, HTML and huge files", async ({ page, plain, other }) => {
  for (const [config, reason] of [
    [`${other.url}open.yaml`, "is not on this site"],
    [`${other.url.replace("http:", "")}open.yaml`, "is not on this site"],
    ["away.yaml", "redirects to another one"],
    ["login.yaml", "is an HTML page"],
    ["huge.yaml", "limit of 16 MiB"],
    ["absent.yaml", "answers 404"],
  ]) {
    await page.goto("about:blank");
    await page.goto(`${plain.url}#config=${encodeURIComponent(config)}`);
    await expect(page.getByTestId("app")).toContainText(reason);
  }
  expect(other.requests).toEqual([]);
});

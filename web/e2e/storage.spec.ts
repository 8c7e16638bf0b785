import { deflateRawSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, ready, test } from "./harness";
import { button, choose, editor, layers, setText, upload, visit } from "./workbench";

async function reload(page: Page): Promise<void> {
  await page.reload();
  await ready(page);
}

test("work survives a reload, and no other tab ever overwrites it", async ({ page, context }) => {
  await visit(page);
  await upload(page, { "mine.yaml": "tab: first" });
  // A tab that the page opens starts with a copy of its session storage, as a duplicated tab does.
  const [duplicate] = await Promise.all([context.waitForEvent("page"), page.evaluate(() => void window.open(location.href))]);
  await expect(editor(duplicate)).toHaveText("tab: first");
  await setText(duplicate, "tab: duplicate");
  await reload(page);
  await expect(editor(page)).toHaveText("tab: first");
  await setText(page, "tab: first again");
  await reload(duplicate);
  await expect(editor(duplicate)).toHaveText("tab: duplicate");

  await duplicate.close();
  const fresh = await context.newPage();
  await visit(fresh);
  await expect(editor(fresh)).toHaveText("tab: first again");
  await choose(fresh, "Menu", "Saved work");
  await fresh.getByRole("dialog").getByRole("button", { name: "mine.yaml" }).last().click();
  await expect(editor(fresh)).toHaveText("tab: duplicate");
});

test("a link never overwrites saved work, even once it is edited", async ({ page }) => {
  const stack = { dialect: "generic", sources: [{ kind: "config", value: "theirs.yaml" }], files: { "theirs.yaml": "token: masked" } };
  const link = `./#v1=${deflateRawSync(JSON.stringify({ ...stack, masked: ["theirs.yaml:1"] })).toString("base64url")}`;
  await visit(page);
  await upload(page, { "mine.yaml": "a: 1" });
  await page.goto(link);
  await expect(page.locator("[data-notice=shared]")).toContainText("masked 1 value: theirs.yaml:1");
  await setText(page, "token: edited");
  await reload(page);
  await expect(editor(page)).toHaveText("token: edited");
  await button(page, "Back to my layers").click();
  expect(await layers(page)).toEqual(["mine.yaml"]);
  await reload(page);
  expect(await layers(page)).toEqual(["mine.yaml"]);

  await page.goto(link.slice(0, 60));
  await expect(page.getByRole("alert")).toContainText("cut short");
  expect(await layers(page)).toEqual(["mine.yaml"]);
});

test("Forget everything and Do not remember leave nothing behind", async ({ page }) => {
  const example = page.getByText("This is an example");
  await visit(page);
  await upload(page, { "mine.yaml": "a: 1" });
  await choose(page, "Menu", "Forget everything");
  await expect(example).toBeVisible();
  await reload(page);
  await upload(page, { "mine.yaml": "a: 1" });
  await choose(page, "Menu", "Do not remember");
  await setText(page, "a: 2");
  await reload(page);
  await expect(example).toBeVisible();
  await choose(page, "Menu", "Saved work");
  await expect(page.getByText("Nothing is saved in this browser.")).toBeVisible();
});

test("blocked storage is said plainly, and the page works without it", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        configurable: true,
        get() {
          throw new DOMException("Access is denied for this document.", "SecurityError");
        },
      });
    }
  });
  await visit(page);
  await upload(page, { "mine.yaml": "a: 1" });
  await expect(page.getByRole("alert")).toContainText("Your work is not being saved: this browser blocks storage");
  await expect(page.getByTestId("merged")).toContainText("a: 1");
});

test("full storage is said plainly, and saving resumes once there is room", async ({ page, context, site }) => {
  const devtools = await context.newCDPSession(page);
  const origin = new URL(site.url).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 20_000 });
  await visit(page);
  await upload(page, { "mine.yaml": `a: ${Array.from({ length: 5000 }, Math.random).join("")}` });
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await setText(page, "a: 2");
  await expect(page.getByRole("alert")).toBeHidden();
  await reload(page);
  await expect(editor(page)).toHaveText("a: 2");
});

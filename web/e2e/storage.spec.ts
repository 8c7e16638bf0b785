import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, ready, test } from "./harness";
import { expectAccessible, linkTo } from "./links";
import { button, choose, editor, layer, layers, paste, setText, upload, visit } from "./workbench";

async function reload(page: Page): Promise<void> {
  await page.reload();
  await ready(page);
}

/** Everything in the page's database, as one text. */
function stored(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const answer = <T>(request: IDBRequest<T>) => new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await answer(indexedDB.open("confblame"));
    const tables = [...db.objectStoreNames].map((name) => db.transaction(name).objectStore(name));
    return (await Promise.all(tables.flatMap((table) => [answer(table.getAllKeys()), answer(table.getAll())]))).flat().join("\n");
  });
}

async function agree(page: Page, item: string): Promise<void> {
  await choose(page, "Menu", item);
  await button(page.getByRole("dialog"), item).click();
  await ready(page);
}

const stacks = (page: Page) => page.getByTestId("saved-stack");

test("work survives a reload, and an idle tab follows another", async ({ page, context }) => {
  await visit(page);
  await upload(page, { "mine.yaml": "tab: first" });
  // A tab that the page opens starts with a copy of its session storage, as a duplicated tab does.
  const [duplicate] = await Promise.all([context.waitForEvent("page"), page.evaluate(() => void window.open(location.href))]);
  await expect(editor(duplicate)).toHaveText("tab: first");
  await setText(duplicate, "tab: duplicate");
  await expect(editor(page)).toHaveText("tab: duplicate");
  await setText(page, "tab: first again");
  await expect(editor(duplicate)).toHaveText("tab: first again");
  await reload(duplicate);
  await expect(editor(duplicate)).toHaveText("tab: first again");

  await duplicate.close();
  const fresh = await context.newPage();
  await visit(fresh);
  await expect(editor(fresh)).toHaveText("tab: first again");
  await choose(fresh, "Menu", "Saved work");
  await expect(stacks(fresh)).toHaveCount(1);
  await fresh.keyboard.press("Escape");
  await choose(fresh, "Menu", "Start empty");
  await choose(fresh, "Menu", "Saved work");
  await stacks(fresh).getByRole("button").first().click();
  await expect(editor(fresh)).toHaveText("tab: first again");
});

test("a tab follows another only once its review of fixes is closed", async ({ page, context }) => {
  const typo = "jobqueue:\n  slurm:\n    procesess: 8\n";
  await visit(page);
  await upload(page, { "mine.yaml": typo });
  await expect.poll(() => stored(page)).toContain("procesess");
  const [other, idle] = [await context.newPage(), await context.newPage()];
  for (const tab of [other, idle]) await visit(tab);
  await button(page, "Review all fixes").click();
  await expect(button(page, "Apply 1 fix")).toBeEnabled();

  // The patch on show would hit the wrong line of this text.
  await setText(other, "# one\n# two\n" + typo);
  await expect(editor(idle)).toContainText("# two");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await ready(page);
  await expect(editor(page)).not.toContainText("# two");
  await button(page, "Cancel").click();
  await expect(editor(page)).toContainText("# two");
});

test("a link never overwrites saved work, even once it is edited", async ({ page }) => {
  const link = linkTo("generic", { "theirs.yaml": "token: REDACTED" }, { masked: ["theirs.yaml:1"] });
  await visit(page);
  await upload(page, { "mine.yaml": "a: 1" });
  await page.goto(link);
  await expect(page.locator("[data-notice=placeholders]")).toContainText("theirs.yaml:1");
  await setText(page, "token: edited");
  await reload(page);
  await expect(editor(page)).toHaveText("token: edited");
  await button(page, "Back to my layers").click();
  await expect(editor(page)).toHaveText("a: 1");
  await page.goBack();
  await expect(editor(page)).toHaveText("token: edited");
  await expect(page.locator("[data-notice=shared]")).toContainText("edited copy");
  await button(page, "Open the original").click();
  await expect(editor(page)).toHaveText("token: REDACTED");
  await button(page, "Back to my layers").click();
  await reload(page);
  expect(await layers(page)).toEqual(["mine.yaml"]);

  await page.goto(link.slice(0, 60));
  await expect(page.getByRole("alert")).toContainText("cut short");
  expect(await layers(page)).toEqual(["mine.yaml"]);
});

test("a #config= link that was touched says so, and has a way to the server's new text", async ({ page }) => {
  let served = "a: old";
  await page.route("**/site.yaml", (route) => route.fulfill({ body: served }));
  await visit(page, "./#config=site.yaml");
  const toggle = layer(page, "site.yaml").getByRole("switch");
  await toggle.click();
  await expect(page.locator("[data-notice=shared]")).toContainText("edited copy");
  await toggle.click();
  served = "a: new";
  await reload(page);
  await expect(page.locator("[data-notice=shared]")).toContainText("edited copy");
  await button(page, "Open the original").click();
  await expect(editor(page)).toHaveText("a: new");
});

test("each stack is listed, and renamed and deleted singly", async ({ page }) => {
  await visit(page);
  await upload(page, { "first.yaml": "a: 1" });
  await choose(page, "Menu", "Start empty");
  await upload(page, { "second.yaml": "b: 2" });
  await reload(page);
  await choose(page, "Menu", "Saved work");
  await expect(stacks(page)).toHaveText([/second.yaml.*Generic YAML.*open/, /first.yaml.*Generic YAML/]);
  await expectAccessible(page, "dialog");
  await button(page, "Rename first.yaml").click();
  await expect(page.getByRole("textbox", { name: "Name" })).toBeFocused();
  await page.keyboard.type("Old cluster\n");
  await expect(stacks(page).last()).toContainText("Old cluster");
  await button(page, "Delete second.yaml").click();
  await button(page, "Delete").click();
  await expect(stacks(page)).toHaveText([/Old cluster/]);
  expect(await stored(page)).not.toContain("second.yaml");
  await stacks(page).getByRole("button").first().click();
  await expect(editor(page)).toHaveText("a: 1");
});

test("a stack whose only paste was undone is not listed", async ({ page }) => {
  await visit(page);
  await upload(page, { "first.yaml": "a: 1" });
  await choose(page, "Menu", "Start empty");
  await paste(page, "b: 2");
  await expect.poll(() => stored(page)).toContain("b: 2");
  await page.getByTestId("tab-blame").press("ControlOrMeta+z");
  await choose(page, "Menu", "Saved work");
  await expect(stacks(page)).toHaveText([/first.yaml/]);
});

test("what storage version 1 holds is migrated, and opens", async ({ page }) => {
  const old = JSON.parse(readFileSync("storage/testdata/v1.json", "utf8")) as { header: object; texts: Record<string, string> };
  await page.goto("./sw.js"); // the page's origin, without the page
  await page.evaluate(({ header, texts }) => {
    const request = indexedDB.open("confblame", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("headers").put(JSON.stringify(header), "old");
      const table = request.result.createObjectStore("texts");
      for (const [name, text] of Object.entries(texts)) table.put(text, `old/${name}`);
    };
    // The connection stays open, as that of a tab of the older release does.
    return new Promise((resolve) => (request.onsuccess = () => resolve(true)));
  }, old);
  const fresh = await page.context().newPage();
  await visit(fresh);
  await expect(editor(fresh)).toContainText("cores: 64");
  expect(await layers(fresh)).toEqual(expect.arrayContaining(["job.env", "dask/site.yaml"]));
  expect(await stored(fresh)).toContain('"version":2');
  expect(await stored(fresh)).not.toContain('"version":1');
});

test("Forget everything asks first, and leaves nothing in any tab", async ({ page, context }) => {
  await visit(page);
  await upload(page, { "mine.yaml": "a: 1" });
  await choose(page, "Menu", "Forget everything");
  await button(page, "Cancel").click();
  const second = await context.newPage();
  await visit(second);
  await expect(editor(second)).toHaveText("a: 1");
  await agree(page, "Forget everything");
  for (const tab of [page, second]) await expect(tab.getByText("This is an example")).toBeVisible();
  await second.getByTestId("tab-blame").click();
  await reload(second);
  expect(await stored(second)).toBe("");
  expect(await second.evaluate(() => sessionStorage.getItem("confblame-tab"))).toBeNull();
});

test("Do not remember shows in every tab, keeps the work behind a link, and warns before a reload", async ({ page, context }) => {
  const second = await context.newPage();
  await visit(second);
  await visit(page);
  await upload(page, { "mine.yaml": "a: 1" });
  await expect(page.getByTestId("unsaved")).toBeHidden();
  await agree(page, "Do not remember");
  for (const tab of [page, second]) await expect(tab.getByTestId("unsaved")).toContainText("Do not remember is on");
  await setText(page, "a: 2");
  await paste(page, new URL(linkTo("generic", { "theirs.yaml": "b: 1" }), page.url()).href);
  await expect(editor(page)).toHaveText("b: 1");
  await button(page, "Back to my layers").click();
  await expect(editor(page)).toHaveText("a: 2");
  expect(await stored(page)).toBe("");

  const warnings: string[] = [];
  page.on("dialog", (dialog) => {
    warnings.push(dialog.type());
    void dialog.accept();
  });
  await reload(page);
  expect(warnings).toEqual(["beforeunload"]);
  await expect(page.getByText("This is an example")).toBeVisible();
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
  await expect(page.getByTestId("unsaved")).toContainText("blocks storage");
  await expect(page.getByTestId("merged")).toContainText("a: 1");
});

test("full storage is said plainly, and saving resumes once there is room", async ({ page, context, site }) => {
  const devtools = await context.newCDPSession(page);
  const origin = new URL(site.url).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 20_000 });
  await visit(page);
  await upload(page, { "mine.yaml": `a: ${Array.from({ length: 5000 }, Math.random).join("")}` });
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(page.getByTestId("unsaved")).toContainText("storage is full");
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await setText(page, "a: 2");
  await expect(page.getByRole("alert")).toBeHidden();
  await reload(page);
  await expect(editor(page)).toHaveText("a: 2");
});

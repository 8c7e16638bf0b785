// What a user does on the page, for the specs to share.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, ready, test } from "./harness";

export type Files = Record<string, string | Buffer>;

export async function visit(page: Page, address = "./"): Promise<void> {
  await page.goto(address);
  await ready(page);
}

/** Opens an address with nothing kept in memory, which a change of the fragment alone would not do. */
export async function visitAfresh(page: Page, address: string): Promise<void> {
  await page.goto("about:blank");
  await visit(page, address);
}

/** Writes files into the test's own folder, and returns the paths of the files and folders at its top. */
export function onDisk(files: Files): string[] {
  for (const [name, content] of Object.entries(files)) {
    const file = test.info().outputPath("disk", name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  return [...new Set(Object.keys(files).map((name) => test.info().outputPath("disk", name.split("/")[0])))];
}

/** The bytes of a .tgz that holds these files, which are all in one folder. */
export function packed(files: Files): Buffer {
  const [folder] = onDisk(files);
  return execFileSync("tar", ["czf", "-", path.basename(folder)], { cwd: path.dirname(folder) });
}

export async function upload(page: Page, files: Files): Promise<void> {
  await page.getByTestId("add-files").setInputFiles(onDisk(files));
  await ready(page);
}

/** Drags files or folders in from the desktop. height is the place in the target, from 0 at its top to 1. */
export async function letGo(page: Page, files: Files, target: Locator, height = 0.5): Promise<void> {
  const box = await target.boundingBox();
  if (!box) throw new Error("the target is not shown");
  const place = { x: box.x + box.width / 2, y: box.y + box.height * height };
  const data = { items: [], files: onDisk(files), dragOperationsMask: 1 };
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) await devtools.send("Input.dispatchDragEvent", { type, ...place, data });
}

/** Lets go, and waits until the page has taken the files in. */
export async function drop(page: Page, files: Files, target = page.locator("main"), height = 0.5): Promise<void> {
  const dropped = await page.evaluateHandle(() => ({ done: new Promise((resolve) => addEventListener("drop", resolve, true)) }));
  await letGo(page, files, target, height);
  await dropped.evaluate(({ done }) => done.then(() => true));
  await ready(page);
}

/** Pastes with the focus outside any text field. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await ready(page);
}

export const editor = (page: Page) => page.getByTestId("editor").getByRole("textbox").last();
export const line = (page: Page, text: string) => page.locator(".cm-line", { hasText: text });
export const layer = (page: Page, name: string) => page.locator(`[data-testid=layer][data-name="${name}"]`);
export const button = (within: Page | Locator, name: string | RegExp) => within.getByRole("button", { name, exact: true });

export async function setText(page: Page, text: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await ready(page);
}

/** The names of the layers, highest first. */
export async function layers(page: Page): Promise<(string | undefined)[]> {
  await ready(page);
  return page.getByTestId("layer").evaluateAll((cards: HTMLElement[]) => cards.map((card) => card.dataset.name));
}

export async function choose(page: Page, menu: string | RegExp, item: string | RegExp): Promise<void> {
  await button(page, menu).press("Enter");
  await page.locator(":popover-open button").filter({ hasText: item }).first().click();
  await ready(page);
}

export async function downloaded(page: Page, start: () => Promise<void>): Promise<{ name: string; text: string }> {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** The open layer's text, byte for byte. */
export async function layerText(page: Page): Promise<string> {
  return (await downloaded(page, () => choose(page, "Actions for the open layer", "Download"))).text;
}

/** Opens the share dialog, and returns its link. */
export async function shareLink(page: Page): Promise<string> {
  await page.getByTestId("share").click();
  await expect(page.getByTestId("share-url")).toBeFocused();
  return page.getByTestId("share-url").inputValue();
}

export async function blameRow(page: Page, key: string): Promise<Locator> {
  await page.getByTestId("tab-blame").click();
  await page.getByTestId("filter").fill(key);
  await ready(page);
  return page.locator(`[data-testid=blame-row][data-path="${key}"]`);
}

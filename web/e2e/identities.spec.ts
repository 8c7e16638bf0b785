import type { Page } from "@playwright/test";
import { expect, ready, test } from "./harness";
import { linkTo, slurm } from "./links";
import { button, choose, drop, editor, layer, layers, layerText, paste, visit } from "./workbench";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(({ page }) => visit(page));

/** Pastes with the keyboard, wherever the focus is. */
async function pressPaste(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
  await ready(page);
}

async function rename(page: Page, from: string, to: string): Promise<void> {
  await layer(page, from).getByText(from).dblclick();
  await page.getByRole("textbox", { name: `New name of ${from}` }).fill(to);
  await page.keyboard.press("Enter");
  await ready(page);
}

test("the editor's undo history follows a layer through a rename, and no other layer inherits it", async ({ page }) => {
  await paste(page, "first: 1");
  await editor(page).press("End");
  await page.keyboard.type("23");
  await rename(page, "pasted.yaml", "mine.yaml");
  await paste(page, "second: 2");
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText("second: 2");
  await layer(page, "mine.yaml").click();
  await expect(editor(page)).toHaveText("first: 123");
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText("first: 1");
});

test("after Paste YAML each paste is a layer, until the editor is used", async ({ page }) => {
  await choose(page, "Menu", "Start empty");
  await button(page, "Paste YAML").click();
  await expect(editor(page)).toBeFocused();
  await pressPaste(page, "a: 1\n");
  await pressPaste(page, "b: 2\n");
  expect(await layers(page)).toEqual(["pasted.yaml", "layer.yaml"]);
  await editor(page).press("ControlOrMeta+End");
  await pressPaste(page, "c: 3\n");
  expect(await layerText(page)).toBe("b: 2\nc: 3\n");
});

test("other variables pasted into the environment reach neither the editor nor its history", async ({ page }) => {
  await paste(page, slurm["site.yaml"]);
  await choose(page, "Add layer", "Environment");
  await expect(editor(page)).toBeFocused();
  await pressPaste(page, "HOME=/home/me\nDASK_A=1\nTOKEN=hunter2\n");
  await expect(editor(page)).toHaveText("DASK_A=1");
  await editor(page).press("ControlOrMeta+End");
  await pressPaste(page, "TOKEN=hunter2\nDASK_B=2\n");
  await expect(editor(page)).toHaveText("DASK_A=1DASK_B=2");
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText("DASK_A=1");
});

test("an environment or a link that is pasted over all of a layer does not become its text", async ({ page }) => {
  await paste(page, slurm["site.yaml"]);
  await editor(page).press("ControlOrMeta+a");
  await pressPaste(page, "HOME=/home/me\nDASK_A=1\nTOKEN=hunter2\n");
  await expect(editor(page)).toHaveText("DASK_A=1");
  await layer(page, "pasted.yaml").click();
  expect(await layerText(page)).toBe(slurm["site.yaml"]);

  await editor(page).press("ControlOrMeta+a");
  await pressPaste(page, "colour=red: 1");
  await expect(editor(page)).toHaveText("colour=red: 1");
  await editor(page).press("ControlOrMeta+a");
  await pressPaste(page, new URL(linkTo("generic", { "theirs.yaml": "b: 1" }), page.url()).href);
  await expect(layer(page, "theirs.yaml")).toBeVisible();
});

test("a whole environment that is pasted into the middle of a layer does not become its text", async ({ page }) => {
  await paste(page, slurm["site.yaml"]);
  await editor(page).press("ControlOrMeta+End");
  await pressPaste(page, "HOME=/home/me\nPATH=/bin\nDASK_A=1\nTOKEN=hunter2\n");
  await expect(editor(page)).toHaveText("DASK_A=1");
  await layer(page, "pasted.yaml").click();
  expect(await layerText(page)).toBe(slurm["site.yaml"]);
});

test("a name in include paths is typed a letter at a time", async ({ page }) => {
  await drop(page, { "ws/configs/ramble.yaml": "ramble:\n  include: [$ramble/a.yaml]\n" });
  await button(page, "Options").click();
  const names = page.getByRole("textbox", { name: "Names in include paths" });
  for (const key of "ramble=/opt/r") {
    await names.press(key);
    await ready(page);
  }
  await expect(names).toHaveValue("ramble=/opt/r");
  expect(await layers(page)).toContain("/opt/r/a.yaml");
});

test("a folder's skipped file is renamed into a layer, and an unreadable one keeps its reason", async ({ page }) => {
  await drop(page, {
    "dask/a.yaml": slurm["site.yaml"],
    "dask/site.yaml.txt": slurm["user.yaml"],
    "dask/conf.d/zz.yaml": "z: 1\n",
    "dask/old.yml": Buffer.from("# café\n", "latin1"),
  });
  await expect(layer(page, "dask/conf.d")).toContainText("Sub-folders are not read");
  await page.getByTestId("problem").filter({ hasText: "is never read" }).click();
  await button(page, /Rename to/).click();
  await expect(page.getByTestId("merged")).toContainText("queue: debug");
  await page.reload();
  await expect(layer(page, "dask/old.yml")).toContainText("Latin-1");
  await expect(page.getByTestId("problem").filter({ hasText: "old.yml" })).toContainText("Latin-1");
});

test("a link that is pasted after Paste YAML opens", async ({ page }) => {
  await choose(page, "Menu", "Start empty");
  await button(page, "Paste YAML").click();
  await expect(editor(page)).toBeFocused();
  await pressPaste(page, new URL(linkTo("dask", slurm), page.url()).href);
  await expect(layer(page, "job.env")).toBeVisible();
});

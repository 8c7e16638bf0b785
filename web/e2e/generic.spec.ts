import { expect, test } from "./harness";
import { linkTo } from "./links";
import { layer, layers, line, visit } from "./workbench";

test("each document has a card, which opens the file at its line", async ({ page }) => {
  const text = "bucket: results\nmode: 0644\n---\nbucket: !Ref Results\nzones:\n  - !If [big, a, b]\n";
  await visit(page, linkTo("generic", { "base.yaml": "size: 1\n", "app.yaml": text }));
  expect(await layers(page)).toEqual(["app.yaml", "app.yaml", "base.yaml"]);
  await expect(page.getByTestId("merged")).toContainText("bucket: !Ref Results");

  await layer(page, "app.yaml").getByText("Document 2, from line 3").click();
  await page.keyboard.type("# ");
  await expect(line(page, "# ---")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(layer(page, "app.yaml")).toHaveCount(2);

  await page.getByRole("switch", { name: "Use app.yaml" }).first().click();
  await expect(page.getByTestId("merged")).not.toContainText("bucket");
});

test("a schema's pattern is stopped at its time limit in WebAssembly too", async ({ page }) => {
  const files = { "app.yaml": `name: ${"a".repeat(80)}!\n`, "schema.yaml": "additionalProperties: {pattern: '^(?!x)(a+)+$'}\n" };
  await visit(page, linkTo("generic", files, { sources: [{ kind: "config", value: "app.yaml" }, { kind: "schema", value: "schema.yaml" }] }));
  await expect(page.getByTestId("problem")).toContainText("The schema takes too long to check");
});

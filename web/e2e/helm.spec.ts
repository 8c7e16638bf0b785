import { expect, ready, test } from "./harness";
import { blameRow, button, drop, editor, layers, packed, paste, setText, upload, visit } from "./workbench";

const chart = {
  "shop/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
  "shop/values.yaml": "replicas: 1\n",
  "shop/templates/app.yaml": "replicas: {{ .Values.replicas }}\n",
  "shop/charts/db/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0\n",
  "shop/charts/db/templates/NOTES.txt": "Owner: {{ .Values.owner }}\n",
};
const values = { "prod.yaml": "replicas: 3\ndb:\n  owner: geo\n  onwer: bio\n" };

for (const form of ["folder", "archive"]) {
  test(`a chart as ${form} joins the values and the command that came before it`, async ({ page }) => {
    await visit(page);
    await paste(page, "helm upgrade --install shop ./shop \\\n  -f env/prod.yaml --set replicas=5");
    await upload(page, values);
    await (form === "folder" ? drop(page, chart) : upload(page, { "shop-1.0.0.tgz": packed(chart) }));
    await expect(page.getByTestId("problem")).toHaveText([/Nothing reads onwer/]);
    expect(await layers(page)).toEqual(["command_line", "env/prod.yaml", "shop/values.yaml"]);

    await (await blameRow(page, "replicas")).click();
    await expect(page.getByTestId("why")).toContainText(/5[^]*3[^]*1[^]*Read by/);
    await button(page.getByTestId("why"), /app\.yaml/).click();
    await expect(editor(page)).toHaveText("replicas: {{ .Values.replicas }}");

    await button(page, "2 prod.yaml").click();
    await setText(page, "db:\n  ");
    await page.keyboard.type("ow");
    await ready(page);
    await expect(page.getByRole("listbox").getByRole("option")).toHaveText([/owner/]);
  });
}

// Whole jobs, done as a user does them.
import type { Locator, Page } from "@playwright/test";
import { expect, ready, test } from "./harness";
import { doMainJob } from "./main-job";
import { blameRow, button, choose, downloaded, drop, editor, layer, layerText, line, paste, setText, visit } from "./workbench";

test("uploaded layers give a merge, blame, errors and a download, and nothing is sent", async ({ page, context, site }) => {
  const requests: string[] = [];
  context.on("request", (request) => requests.push(`${request.method()} ${request.url()} ${request.postData() ?? ""}`));
  await visit(page);
  await doMainJob(page);

  const sent = requests.filter((request) => !request.startsWith("GET blob:"));
  expect(sent.length).toBeGreaterThan(0);
  expect(sent.filter((request) => !request.startsWith(`GET ${site.url}`) || /jobqueue|\?/.test(request))).toEqual([]);
});

const overlay = "jobqueue:\n  slurm:\n    cores: 32\n    memory: 120GB\n    queue: batch # ours\n    procesess: 8\n";
const minimized = "jobqueue:\n  slurm:\n    queue: batch # ours\n    processes: 8\n";

test("a template, an overlay, a one-click fix, Minimize and a download", async ({ page }) => {
  await visit(page);
  await button(page, "Start empty").click();
  await button(page, "Start from a template").click();
  await page.getByRole("radio", { name: "dask-slurm-example" }).check();
  await expect(page.getByRole("group", { name: "Preview" })).toContainText("SLURMCluster");
  await button(page, "Add template").click();
  await choose(page, "Add layer", "Blank");
  await setText(page, overlay);

  await page.getByTestId("fix").hover();
  await expect(line(page, "procesess").locator("ins")).toBeVisible();
  await page.getByTestId("fix").click();
  await button(page, "Minimize").click();
  await expect(page.getByText("Removes 2 of 6 lines; the merged result is identical")).toBeVisible();
  await button(page, "Apply").click();
  expect(await layerText(page)).toBe(minimized);

  const { text } = await downloaded(page, () => page.getByTestId("download").click());
  expect(text).toMatch(/cores: 32\n +processes: 8\n[^]*queue: batch\n/);
});

async function reach(page: Page, target: Locator, key = "Tab"): Promise<void> {
  await ready(page);
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses, "key presses to reach it").toBeLessThan(40);
    await page.keyboard.press(key);
  }
}

test("the same with the keyboard alone", async ({ page }) => {
  const press = async (target: Locator, key?: string) => {
    await reach(page, target, key);
    await page.keyboard.press("Enter");
  };
  await visit(page);
  await press(button(page, "Start empty"), "Shift+Tab");
  await press(button(page, "Start from a template"));
  await press(page.getByRole("radio", { name: "dask-slurm-example" }), "ArrowDown");
  await expect(editor(page)).toBeFocused();
  await page.keyboard.press("Escape");
  await press(button(page, "Add layer"), "Shift+Tab");
  await press(page.getByRole("menuitem", { name: "Blank" }), "ArrowDown");
  await expect(editor(page)).toBeFocused();
  await page.keyboard.type("jobqueue:\n  slurm:\n  cores: 32\nmemory: 120GB\nqueue: batch # ours\nprocesess: 8");
  await ready(page);

  await page.keyboard.press("F8");
  await page.keyboard.press("ControlOrMeta+.");
  await expect(page.getByText("No problems in 2 layers")).toBeVisible();
  await page.keyboard.press("Escape");
  await press(button(page, "Minimize"), "Shift+Tab");
  await press(button(page, "Apply"));
  await expect(page.locator(".cm-line")).toContainText(minimized.trimEnd().split("\n"));
  await expect(line(page, "cores")).toHaveCount(0);

  await reach(page, page.getByTestId("dialect"), "F6");
  const { text } = await downloaded(page, () => press(page.getByTestId("download")));
  expect(text).toMatch(/cores: 32\n +processes: 8\n[^]*queue: batch\n/);
});

test("a dropped Dask folder and pasted env output show why the queue is not the file's", async ({ page }) => {
  await visit(page);
  await drop(page, {
    "dask/jobqueue.yaml": "jobqueue:\n  slurm:\n    queue: debug\n",
    "dask/base.yaml": "jobqueue:\n  slurm:\n    queue: compute\n",
    "dask/extra.yaml.txt": "jobqueue: {}\n",
  });
  await expect(layer(page, "dask/extra.yaml.txt")).toHaveClass(/skipped/);
  await paste(page, "HOME=/home/ada\nAWS_SECRET=hush\nDASK_JOBQUEUE__SLURM__QUEUE=gpu\n");
  await expect(editor(page)).toHaveText("DASK_JOBQUEUE__SLURM__QUEUE=gpu");

  await layer(page, "dask/jobqueue.yaml").click();
  await expect(line(page, "queue: debug").getByTitle("overridden by Environment")).toBeVisible();
  await page.getByTestId("merged").getByText("gpu").click();
  await expect(page.getByTestId("why")).toContainText(/DASK_JOBQUEUE__SLURM__QUEUE[^]*gpu[^]*debug[^]*compute/);

  await line(page, "queue: debug").getByTitle("overridden by Environment").click();
  await expect(editor(page)).toContainText("QUEUE=gpu");
  await page.goBack();
  await expect(editor(page)).toContainText("queue: debug");
});

const workspace = `ramble:
  variables:
    n_nodes: 8
  applications:
    hostname:
      workloads:
        parallel:
          experiments:
            smoke:
              variables:
                n_nodes: 2
            full: {}
`;

test("a dropped Ramble workspace shows which scope sets an experiment's variable", async ({ page }) => {
  await visit(page);
  await drop(page, { "ws/configs/ramble.yaml": workspace, "ws/configs/variables.yaml": "variables:\n  n_nodes: 16\n", "ws/experiments/a/b/out.log": "" });
  await expect(page.getByTestId("dialect")).toHaveValue("ramble");
  await expect(page.locator("[data-slot]")).toHaveCount(10);
  await page.getByTestId("experiment").selectOption("hostname.parallel.full");
  await expect(await blameRow(page, "variables.n_nodes")).toHaveAttribute("data-file", "ws/configs/variables.yaml");
  await expect(page.locator("[data-slot=workspace-folder]").getByTestId("layer")).toHaveAttribute("data-name", "ws/configs/variables.yaml");
});

test("one Ramble variable through user, workspace, command line and experiment", async ({ page }) => {
  const setBy = async (file: RegExp, at: number, value: string) => {
    const row = await blameRow(page, "variables.n_nodes");
    await expect(row).toHaveAttribute("data-file", file);
    await expect(row).toHaveAttribute("data-line", String(at));
    await expect(row.getByRole("gridcell").nth(1)).toContainText(value);
    return row;
  };
  await visit(page);
  await page.getByTestId("dialect").selectOption("ramble");
  await ready(page);
  await drop(page, { "variables.yaml": "variables:\n  n_nodes: 1\n" }, page.locator("[data-slot=user]"));
  await setBy(/^user\/variables\.yaml/, 2, "1");
  await drop(page, { "ws/configs/ramble.yaml": workspace });
  await setBy(/ramble\.yaml/, 3, "8");
  await choose(page, "Add layer", "Command line");
  await expect(editor(page)).toBeFocused();
  await page.keyboard.type("variables:n_nodes:64");
  await setBy(/command_line/, 1, "64");
  await page.getByTestId("experiment").selectOption("hostname.parallel.smoke");
  await (await setBy(/ramble\.yaml/, 11, "2")).getByRole("gridcell").first().click();
  await expect(page.getByTestId("why").getByRole("listitem")).toContainText([/ramble\.yaml:11/, /:1.*64/, /ramble\.yaml:3/, /variables\.yaml:2/]);
});

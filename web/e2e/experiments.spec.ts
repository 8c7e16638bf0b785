import { expect, test } from "./harness";
import { blameRow, drop, setText, visit } from "./workbench";

const workspace = (last: number) => `ramble:
  variables: {mpi_command: srun, batch_submit: sbatch}
  applications:
    hostname:
      workloads:
        parallel:
          experiments:
            scale_{n_nodes}:
              variables:
                n_nodes:
                - 1
                - ${last}
`;

test("a printed name shows its own list item, and no result once the item is gone", async ({ page }) => {
  await visit(page);
  await drop(page, { "ws/configs/ramble.yaml": workspace(2) });
  await expect(page.getByTestId("tool-version")).toHaveValue("0.7");
  await page.getByTestId("experiment").selectOption("hostname.parallel.scale_2");
  await expect(await blameRow(page, "variables.n_nodes")).toHaveAttribute("data-line", "12");

  await setText(page, workspace(4));
  await expect(page.getByTestId("nothing")).toContainText("No experiment is called hostname.parallel.scale_2");
  await page.getByTestId("experiment").selectOption("hostname.parallel.scale_4");
  await expect(page.getByTestId("nothing")).toHaveCount(0);
});

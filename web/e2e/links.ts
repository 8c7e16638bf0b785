import { deflateRawSync, inflateRawSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect } from "./harness";

/** The address of a link to these files, lowest first. A name that ends in .env is the environment. */
export function linkTo(dialect: string, files: Record<string, string>, more: object = {}): string {
  const sources = Object.keys(files).map((value) => ({ kind: value.endsWith(".env") ? "env" : "config", value }));
  return "./#v1=" + deflateRawSync(JSON.stringify({ dialect, sources, files, ...more })).toString("base64url");
}

/** The JSON that a link carries. */
export function unpacked(link: string): string {
  return inflateRawSync(Buffer.from(/[#&]v1=([\w-]+)/.exec(link)?.[1] ?? "", "base64url")).toString();
}

/** Checks a part of the page against WCAG 2.1 AA, in both themes. */
export async function expectAccessible(page: Page, selector: string): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const axe = new AxeBuilder({ page }).include(selector);
    const { violations } = await axe.options({ iframes: false }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme} ${id}: ${node.html}`))).toEqual([]);
  }
}

export const slurm = {
  "site.yaml": "jobqueue:\n  slurm:\n    queue: compute\n    cores: 36\n    processes: 4\n",
  "user.yaml": "jobqueue:\n  slurm:\n    queue: debug\n    memory: 64GB\n",
  "job.env": "DASK_JOBQUEUE__SLURM__QUEUE=gpu\n",
};

// What covers the page until its first result. web/cmd/site/index.html.tmpl has the markup.

const element = (id: string) => document.getElementById(id) as HTMLElement;

/** Settles once the markup is there, and before the deferred scripts run. */
export const parsed = new Promise<void>((resolve) => {
  if (document.readyState === "loading") document.addEventListener("readystatechange", () => resolve());
  else resolve();
});

/** Shows the example as it was drawn at build time, unless a link or stored work may open in its place. */
async function showExample(): Promise<void> {
  if (location.hash) return;
  const [stored] = await Promise.all([indexedDB.databases(), parsed]);
  if (stored.some(({ name }) => name === "confblame")) return;
  element("boot-frame").replaceWith((element("boot-example") as HTMLTemplateElement).content);
}

export async function prepareCover(embedded: boolean): Promise<void> {
  // Where storage is blocked, the plain frame stays.
  showExample().catch(() => undefined);
  // The one-file edition takes long to arrive in full, but has the cover before this script.
  if (!document.getElementById("boot-absent")) await parsed;
  element("boot-absent").remove();
  element("boot").classList.toggle("boot-embedded", embedded);
}

/** Moves in tenths, since each frame takes the processor from the unpacking. */
export function showProgress(share: number): void {
  const [progress, value] = [document.getElementById("boot-progress"), share.toFixed(1)];
  if (progress?.getAttribute("value") !== value) progress?.setAttribute("value", value);
}

export const removeCover = (): void => element("boot").remove();

export async function showFailure(error: unknown): Promise<void> {
  await parsed;
  element("boot-reason").textContent = error instanceof Error ? error.message : String(error);
  element("boot-retry").onclick = () => location.reload();
  element("boot-failure").hidden = false;
  document.getElementById("boot-status")?.remove();
}

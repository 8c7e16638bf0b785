// Downloads the module once, and starts it in the page and in the engine's worker.
import createGo from "go-runtime";
import { borrowOrLoad } from "./borrow";
import { loadModule } from "./download";
import { EngineWorker } from "./engine-worker";
import { fetchConfig } from "./fetch-config";
import type { Bytes } from "./go";
import { registerServiceWorker, withoutServiceWorker } from "./offline";

const element = (id: string) => document.getElementById(id) as HTMLElement;

const embedded = /[#&]embed(&|=|$)/.test(location.hash);

/** Settles once the page's other scripts have run, or failed. */
const pageLoaded = new Promise((resolve) => addEventListener("load", resolve));

/** Shows the example as it was drawn at build time, unless a link or stored work may open in its place. */
async function showExample(): Promise<void> {
  const stored = await indexedDB.databases();
  if (location.hash || stored.some(({ name }) => name === "confblame")) return;
  element("boot-frame").replaceWith((element("boot-example") as HTMLTemplateElement).content);
}

async function start(): Promise<void> {
  element("boot-absent").remove();
  element("boot").classList.toggle("boot-embedded", embedded);
  if (typeof WebAssembly === "undefined") throw new Error("this browser has WebAssembly turned off");
  // Where storage is blocked, the plain frame stays.
  showExample().catch(() => undefined);
  // In the one-file edition the module follows this script, so that a copy that is cut short can say so.
  if (!element("module")) await pageLoaded;
  const description = element("module");
  if (!description) throw new Error("the file is cut short");
  const { src, singleFile = "", version = "" } = description.dataset;

  const progress = element("boot-progress") as HTMLProgressElement;
  const forOffline = src && !embedded ? { version, src, unpacked: [] as Bytes[] } : undefined;
  const loading = borrowOrLoad(src, () =>
    loadModule(description, { onProgress: (share) => (progress.value = share), onUnpacked: (chunk) => forOffline?.unpacked.push(chunk) }),
  );
  // A worker needs the main thread to come to life, so the first one is made while that is free.
  const spare = [new EngineWorker()];
  const [module] = await Promise.all([loading, pageLoaded]);
  if (!("confblameEditor" in window)) throw new Error("a script did not load");
  spare[0].run(module);

  let onShown = (): void => undefined;
  const shown = new Promise<void>((resolve) => (onShown = resolve));
  Object.assign(window, {
    confblameHost: {
      ...(forOffline ? registerServiceWorker(shown, forOffline) : withoutServiceWorker(!src)),
      singleFile,
      fetchConfig,
      startEngine: (...listeners: Parameters<EngineWorker["listen"]>) =>
        (spare.pop() ?? new EngineWorker().run(module)).listen(...listeners),
      reveal() {
        element("boot").remove();
        onShown();
      },
    },
    // go-app expects these from its own loader.
    goappGetenv: () => "",
    goappKeepBodyClean: () => () => undefined,
  });

  const go = createGo(window);
  await go.run(await WebAssembly.instantiate(module, go.importObject));
  throw new Error("its program stopped");
}

start().catch((error: unknown) => {
  element("boot-reason").textContent = error instanceof Error ? error.message : String(error);
  element("boot-retry").onclick = () => location.reload();
  element("boot-failure").hidden = false;
  document.getElementById("boot-status")?.remove();
});

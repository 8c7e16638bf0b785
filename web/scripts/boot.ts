// Downloads the module once, and starts it in the page and in the engine's worker.
import createGo from "go-runtime";
import { loadModule } from "./download";
import { EngineWorker } from "./engine-worker";
import { fetchConfig } from "./fetch-config";
import { registerServiceWorker, withoutServiceWorker } from "./offline";

const element = (id: string) => document.getElementById(id) as HTMLElement;

const embedded = /[#&]embed(&|=|$)/.test(location.hash);

/** Settles once the page's other scripts have run. */
const scriptsRan = new Promise<void>((resolve, reject) => {
  document.addEventListener("DOMContentLoaded", () => resolve());
  document.getElementById("page-script")?.addEventListener("error", () => reject(new Error("a script did not load")));
});

async function start(): Promise<void> {
  element("boot-absent").remove();
  element("boot").classList.toggle("boot-embedded", embedded);
  if (typeof WebAssembly === "undefined") throw new Error("this browser has WebAssembly turned off");
  // In the one-file edition the module follows this script, so that a copy that is cut short can say so.
  if (document.readyState === "loading") await scriptsRan;
  const description = document.getElementById("module");
  if (!description) throw new Error("the file is cut short");
  const progress = element("boot-progress") as HTMLProgressElement;
  const [module] = await Promise.all([loadModule(description, (share) => (progress.value = share)), scriptsRan]);

  // The first worker starts while the page does.
  const spare = [new EngineWorker(module)];
  const isSingleFile = !description.dataset.src;
  Object.assign(window, {
    confblameHost: {
      ...(isSingleFile || embedded ? withoutServiceWorker(isSingleFile) : registerServiceWorker()),
      singleFile: description.dataset.singleFile ?? "",
      fetchConfig,
      startEngine: (...listeners: Parameters<EngineWorker["listen"]>) =>
        (spare.pop() ?? new EngineWorker(module)).listen(...listeners),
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

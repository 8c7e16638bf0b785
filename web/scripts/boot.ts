// Downloads the module once, and starts it in the page and in the engine's worker.
import createGo from "go-runtime";
import { borrowOrLoad } from "./borrow";
import { parsed, prepareCover, removeCover, showFailure, showProgress } from "./cover";
import { loadModule } from "./download";
import { EngineWorker } from "./engine-worker";
import { fetchConfig } from "./fetch-config";
import type { Bytes } from "./go";
import { registerServiceWorker, withoutServiceWorker } from "./offline";
import { broughtBefore, takeTransfer } from "./transfer";

/** What web/cmd/site says of the module. The one-file edition has no `src`. */
const { module: src, bytes, packing = "", singleFile = "", version = "" } = (document.currentScript as HTMLElement).dataset;

const embedded = /[#&]embed(&|=|$)/.test(location.hash);

/** Settles once the page's other scripts have run, or failed. */
const pageLoaded = new Promise((resolve) => addEventListener("load", resolve));

/** In the one-file edition the module follows this script, so that a copy that is cut short can say so. */
async function inlineAddress(): Promise<string> {
  await parsed;
  const inline = document.getElementById("module");
  if (!inline) throw new Error("the file is cut short");
  return `data:application/octet-stream;base64,${inline.textContent}`;
}

async function start(): Promise<void> {
  void prepareCover(embedded);
  if (typeof WebAssembly === "undefined") throw new Error("this browser has WebAssembly turned off");
  let onShown = (): void => undefined;
  const shown = new Promise<void>((resolve) => (onShown = resolve));
  const broughtEarly = embedded ? Promise.resolve([]) : broughtBefore(shown);
  const forOffline = src && !embedded ? { version, src, unpacked: [] as Bytes[] } : undefined;
  const load = (address: string) =>
    loadModule(address, packing, {
      onProgress: (arrived) => showProgress(arrived / Number(bytes)),
      onUnpacked: (pieces) => forOffline?.unpacked.push(...pieces),
    });
  const loading = src ? borrowOrLoad(src, load) : inlineAddress().then(load);
  // A worker needs the main thread to come to life, so the first one is made while that is free.
  const spare = [new EngineWorker()];
  const [module] = await Promise.all([loading, pageLoaded]);
  if (!("confblameEditor" in window)) throw new Error("a script did not load");
  spare[0].run(module);

  Object.assign(window, {
    confblameHost: {
      ...(forOffline ? registerServiceWorker(shown, forOffline) : withoutServiceWorker(!src)),
      singleFile,
      fetchConfig,
      takeTransfer,
      broughtEarly,
      startEngine: (...listeners: Parameters<EngineWorker["listen"]>) =>
        (spare.pop() ?? new EngineWorker().run(module)).listen(...listeners),
      reveal() {
        removeCover();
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

start().catch(showFailure);

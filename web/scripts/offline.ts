import type { Bytes } from "./go";
import { asModule, cacheOf } from "./stored";

/** The page's view of its service worker. The promises stay pending where there is none. */
export interface Offline {
  offlineReady: Promise<unknown>;
  updateAvailable: Promise<unknown>;
  reload(): void;
}

const never = new Promise<never>(() => undefined);

export function withoutServiceWorker(offlineReady: boolean): Offline {
  return {
    offlineReady: offlineReady ? Promise.resolve() : never,
    updateAvailable: never,
    reload: () => location.reload(),
  };
}

interface Download {
  version: string;
  src: string;
  unpacked: Bytes[];
}

/** Spares the service worker a second download, and the unpacking. */
async function handOver({ version, src, unpacked }: Download): Promise<void> {
  if (unpacked.length === 0) return;
  const cache = await caches.open(cacheOf(new URL("./", location.href).href, version));
  await cache.put(src, asModule(new Blob(unpacked.splice(0))));
}

/** Waits until the first result is `shown`, since installing would slow it. */
export function registerServiceWorker(shown: Promise<void>, download: Download): Offline {
  let container: ServiceWorkerContainer;
  let offlineReady: Promise<unknown>;
  try {
    container = navigator.serviceWorker;
    offlineReady = container.ready;
  } catch {
    // Plain HTTP and sandboxed frames have no service workers.
    return withoutServiceWorker(false);
  }
  const registered = shown
    .then(() => handOver(download))
    .catch(() => undefined)
    .then(() => container.register("sw.js"))
    .catch(() => undefined);

  const updateAvailable = new Promise<void>((announce) => {
    // Another tab took the update.
    if (container.controller) container.addEventListener("controllerchange", () => announce());
    void registered.then((registration) => {
      if (!registration) return;
      const check = () => {
        if (registration.waiting && registration.active) announce();
        registration.installing?.addEventListener("statechange", check, { once: true });
      };
      registration.addEventListener("updatefound", check);
      check();
    });
  });

  async function reload(): Promise<void> {
    const waiting = (await registered)?.waiting;
    if (!waiting) return location.reload();
    waiting.addEventListener("statechange", () => location.reload());
    waiting.postMessage("activate");
  }

  return { offlineReady, updateAvailable, reload: () => void reload() };
}

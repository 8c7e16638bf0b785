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

export function registerServiceWorker(): Offline {
  let container: ServiceWorkerContainer;
  let registered: Promise<ServiceWorkerRegistration | undefined>;
  try {
    container = navigator.serviceWorker;
    registered = container.register("sw.js").catch(() => undefined);
  } catch {
    // Plain HTTP and sandboxed frames have no service workers.
    return withoutServiceWorker(false);
  }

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

  return { offlineReady: container.ready, updateAvailable, reload: () => void reload() };
}

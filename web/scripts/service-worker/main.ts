// Keeps one version of the site for use with no network. A newer version waits until
// the user asks for it or closes every tab.
import { files, module, packing, version } from "precache";
import { asModule, cacheOf } from "../stored";
import { unpack } from "../unpack";

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const [family, cacheName] = [cacheOf(scope, ""), cacheOf(scope, version)];
const addresses = new Set(files.map((file) => new URL(file, scope).href));

async function store(cache: Cache, address: string): Promise<void> {
  const isModule = address.endsWith(module);
  // On a first visit the page has stored the module already. Any other file is what a failed install left.
  if (isModule && (await cache.match(address))) return;
  // Only the page keeps its name from one version to the next.
  const response = await fetch(address, { cache: address === scope ? "no-cache" : "default" });
  if (!response.ok || !response.body || response.redirected) throw new Error(`${address} is not available`);
  // Unpacking here spares every later visit.
  await cache.put(address, isModule ? asModule(unpack(response.body, packing)) : response);
}

async function storeAll(): Promise<void> {
  const cache = await caches.open(cacheName);
  await Promise.all([...addresses].map((address) => store(cache, address)));
}

async function dropOlder(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
}

self.addEventListener("install", (event) => event.waitUntil(storeAll()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
self.addEventListener("message", () => void self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method !== "GET" || !addresses.has(address)) return;
  event.respondWith(
    caches.match(address, { cacheName, ignoreVary: true }).then((stored) => stored ?? fetch(event.request)),
  );
});

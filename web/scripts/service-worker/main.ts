// Keeps one version of the site for use with no network. A newer version waits until
// the user asks for it or closes every tab.
import { files, version } from "precache";

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
// Copies of the site under other paths share this origin's caches.
const family = `confblame ${scope} `;
const cacheName = family + version;
const addresses = new Set(files.map((file) => new URL(file, scope).href));

async function store(): Promise<void> {
  const cache = await caches.open(cacheName);
  // Only the page keeps its name from one version to the next.
  await cache.addAll([...addresses].map((url) => new Request(url, { cache: url === scope ? "no-cache" : "force-cache" })));
}

async function dropOlder(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
}

self.addEventListener("install", (event) => event.waitUntil(store()));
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

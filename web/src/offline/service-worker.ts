// Caches the app's own files, and nothing else. Each has a digest in its name, so all versions can share one cache.

declare const self: ServiceWorkerGlobalScope;
/**
 * The build writes it. `page` is this version's index.html. Installing caches that and `essential`. `extras`, which
 * most visits do not need, are cached when the page asks.
 */
declare const FILES: { page: string; essential: string[]; extras: string[] };

const absolute = (address: string) => new URL(address, self.registration.scope).href;
const page = absolute(FILES.page);
const appFiles = new Set([page, ...[...FILES.essential, ...FILES.extras].map(absolute)]);
const openCache = () => caches.open(`testprint ${self.registration.scope}`);

/** One after the other, so that the user's own downloads are not held up. */
async function addToCache(addresses: string[]): Promise<void> {
  for (const address of addresses) {
    if (!(await fromCacheOrNetwork(absolute(address))).ok) throw new Error(`${address} is missing`);
  }
}

async function fromCacheOrNetwork(address: string): Promise<Response> {
  const cache = await openCache();
  const cached = await cache.match(address);
  if (cached) return cached;
  const response = await fetch(address);
  // A server may answer with its page for a file that a later version has replaced.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) return Response.error();
  await cache.put(address, response.clone()).catch(() => {});
  return response;
}

/** Says whether every file is cached now. If the network or the storage failed, the next call does the rest. */
async function cacheAll(): Promise<boolean> {
  await addToCache([...appFiles]).catch(() => {});
  const cached = new Set((await (await openCache()).keys()).map(({ url }) => url));
  return [...appFiles].every((address) => cached.has(address));
}

async function deleteOtherVersions(): Promise<void> {
  const cache = await openCache();
  for (const request of await cache.keys()) if (!appFiles.has(request.url)) await cache.delete(request);
}

self.addEventListener("install", (event) => event.waitUntil(addToCache([FILES.page, ...FILES.essential])));
self.addEventListener("activate", (event) => event.waitUntil(deleteOtherVersions().then(() => self.clients.claim())));

// The pages of earlier versions send these messages too, so their texts stay as they are.
self.addEventListener("message", (event) => {
  if (event.data === "take over") void self.skipWaiting();
  if (event.data === "keep all") event.waitUntil(cacheAll().then((isCached) => event.ports[0].postMessage(isCached)));
});

self.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  if (mode === "navigate" && [absolute("."), absolute("index.html")].includes(url.replace(/[?#].*/s, ""))) {
    const headers = { "content-type": "text/html; charset=utf-8", "x-frame-options": "SAMEORIGIN" };
    event.respondWith(
      fromCacheOrNetwork(page).then((found) =>
        found.ok ? new Response(found.body, { headers }) : fetch(event.request),
      ),
    );
  } else if (appFiles.has(url)) {
    event.respondWith(fromCacheOrNetwork(url));
  }
});

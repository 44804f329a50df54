// Keeps one build of the page for offline use. The build fills in BUILD: see vite.config.js.
const { version, precached, onDemand } = BUILD;

// Several copies of the site may share an origin, each under its own path.
const PREFIX = `tensorpad ${self.registration.scope} `;
const CACHE = PREFIX + version;
const inScope = (path) => new URL(path, self.registration.scope).href;
const OURS = new Set([...precached, ...onDemand].map(inScope));

// A new build takes over only when no tab shows the old one, whose lazy parts must stay in the cache.
self.addEventListener("install", (event) => {
  // Every other file has its content's hash in its name, so the browser's own copy is good.
  const requests = precached.map(
    (path) => new Request(inScope(path), { cache: path === "index.html" ? "no-cache" : "force-cache" }),
  );
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherBuilds().then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (request.method !== "GET" || !OURS.has(address)) return;
  event.respondWith(request.mode === "navigate" ? newestPage(request, address) : kept(event, address));
});

async function dropOtherBuilds() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}

/** Online, a reload always gives the newest build. */
function newestPage(request, address) {
  return fetch(request).catch(() => caches.match(address, { cacheName: CACHE }));
}

async function kept(event, address) {
  const cache = await caches.open(CACHE);
  const cached = await cache.match(address, { ignoreVary: true });
  if (cached) return cached;
  const response = await fetch(event.request);
  if (response.status === 200) event.waitUntil(cache.put(address, response.clone()));
  return response;
}

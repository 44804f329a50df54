// Keeps the page for offline use. The build fills in BUILD: see vite.config.js.
const { version, precached, python, bundles } = BUILD;

// Several copies of the site may share an origin, each under its own path. Releases share a cache: a file
// has its content's hash in its name, so what has not changed stays, and each tab finds its own release's.
const CACHE = `tensorpad ${self.registration.scope}`;
const inScope = (path) => new URL(path, self.registration.scope).href;
const PAGE = inScope(`index.html?${version}`);
const OURS = new Set([PAGE, ...[...precached, ...python, ...bundles].map(inScope)]);

/** How long a reload waits for the server when there is a copy to show. */
const PATIENCE_MS = 3000;

self.addEventListener("install", (event) => event.waitUntil(install()));

// A release takes over only when no tab shows an older one, whose lazy parts must stay until then.
self.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherReleases().then(() => self.clients.claim()));
});

self.addEventListener("message", (event) => {
  const used = bundles.filter((path) => event.data.bundleUrls?.includes(inScope(path)));
  event.waitUntil(keep([...python, ...used]));
});

self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const address = url.replace(/[?#].*/, "");
  if (method !== "GET") return;
  if (mode === "navigate" && [inScope("./"), inScope("index.html")].includes(address))
    event.respondWith(newestPage(event.request));
  else if (address.startsWith(inScope("assets/"))) event.respondWith(asset(event, address));
});

/** Undefined also where the browser has taken the cache away, or cannot read it. */
const cached = (address) =>
  caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

async function keep(paths) {
  const missing = [];
  for (const address of paths.map(inScope)) if (!(await cached(address))) missing.push(address);
  const cache = await caches.open(CACHE);
  await cache.addAll(missing.map((address) => new Request(address, { cache: "force-cache" })));
}

const bundleOf = (address) => address.match(/assets\/bundle-(\w+)-/)?.[1];

async function install() {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map(({ url }) => url);
  const hadPython = kept.some((url) => url.includes("/assets/pyodide"));
  const used = bundles.filter((path) => kept.map(bundleOf).includes(bundleOf(path)));
  await keep([...precached, ...(hadPython ? python : []), ...used]);
  await cache.add(new Request(PAGE, { cache: "no-cache" }));
}

async function dropOtherReleases() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) if (!OURS.has(request.url)) await cache.delete(request);
}

/** The newest release, or the kept one if the server fails, or is silent before or within its answer. */
async function newestPage(request) {
  const kept = await cached(PAGE);
  if (!kept) return fetch(request);
  try {
    const response = await fetch(request, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) return new Response(await response.arrayBuffer(), response);
    if (response.status < 500) return response;
  } catch {
    // The kept page stands in.
  }
  // Some hosts redirect index.html to its folder, and a navigation refuses a response that was redirected.
  return new Response(kept.body, kept);
}

async function asset(event, address) {
  const kept = await cached(address);
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.status === 200 && OURS.has(address)) {
    const copy = response.clone();
    event.waitUntil(caches.open(CACHE).then((cache) => cache.put(address, copy)));
  }
  return response;
}

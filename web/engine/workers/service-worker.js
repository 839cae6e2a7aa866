// The service worker. Each release has a cache of its own, filled before it takes over.
// Older caches stay while a tab may be using them, and lend a new one their unchanged files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const SITE = worker.registration.scope;
// Sites on one origin share one list of caches, so the names carry the site's path.
const PREFIX = `sixfold ${new URL(SITE).pathname} release `;
const OWN = PREFIX + RELEASE.id;

/** Files here are named for their content, so any release's copy will do. */
const HASHED = /^(app|python)\//;

async function releaseCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** @param {string} path */
async function stored(path) {
  for (const cacheName of HASHED.test(path) ? [OWN, ...(await releaseCaches())] : [OWN]) {
    const found = await caches.match(SITE + path, { cacheName, ignoreVary: true });
    if (found) return found;
  }
}

/**
 * Fetch one of this release's files, refusing any other content.
 * @param {string} path "" for the page
 * @param {RequestCache} cache
 */
async function fetchOwn(path, cache) {
  const response = await fetch(SITE + path, { cache, integrity: RELEASE.files[path] });
  // Some hosts add to a page as they serve it, so it is known by its release and not by a hash.
  const ours = path !== "" || (await response.clone().text()).includes(RELEASE.id);
  if (!response.ok || !ours) throw new Error(`${SITE}${path} is not of release ${RELEASE.id}.`);
  return response;
}

async function fill() {
  const cache = await caches.open(OWN);
  const held = new Set((await cache.keys()).map((request) => request.url));
  const missing = ["", ...Object.keys(RELEASE.files)].filter((path) => !held.has(SITE + path));
  await Promise.all(
    missing.map(async (path) => {
      const response =
        (await stored(path)) ??
        (await fetchOwn(path, "default").catch(() => fetchOwn(path, "reload")));
      await cache.put(SITE + path, response);
    }),
  );
}

/** Call when a tab of this release is open. If it is the only tab, no other release is in use. */
async function dropOtherReleases() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const others = (await releaseCaches()).filter((name) => name !== OWN);
  const { installing, waiting } = worker.registration;
  if (installing || waiting || tabs.filter((tab) => pathOf(tab.url) === "").length > 1) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * A URL's path from the site's root, "" for the page, or undefined outside the site.
 * @param {string} url
 */
function pathOf(url) {
  if (!url.startsWith(SITE)) return undefined;
  const [path] = url.slice(SITE.length).split(/[?#]/);
  return path === "index.html" ? "" : path;
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function respond(request, path) {
  // After a failed start the page asks for fresh copies, which mend a damaged cache.
  if (request.cache === "reload" && HASHED.test(path) && path in RELEASE.files) {
    const fresh = await fetchOwn(path, "reload").catch(() => undefined);
    if (fresh) {
      await (await caches.open(OWN)).put(SITE + path, fresh.clone()).catch(() => {});
      return fresh;
    }
  }
  return (await stored(path).catch(() => undefined)) ?? fetch(request);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(fill().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (event.request.method !== "GET" || path === undefined) return;
  if (path === "" || HASHED.test(path) || Object.hasOwn(RELEASE.files, path)) {
    event.respondWith(respond(event.request, path));
  }
});

// A tab says which release it is, and is told which this is.
worker.addEventListener("message", (event) => {
  event.ports[0]?.postMessage(RELEASE.id);
  if (event.data === RELEASE.id) event.waitUntil(fill().then(dropOtherReleases, () => {}));
});

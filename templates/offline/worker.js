{# Interface version: 2 #}
// The service worker. It always asks the network first, and uses its cache only when that fails.
//
// It stores only what offline/client.js asks for. A cache belongs to one version of the theme, so
// a page and its scripts always match. Other sites may share this origin, so its name has the scope.
"use strict";

const VERSION = {{ version | tojson }};
const LANGUAGE_PREFIXES = {{ prefixes | tojson }};
const SCOPE = registration.scope;
const CACHE_PREFIX = `shikaku-press ${SCOPE} `;
const CACHE_NAME = CACHE_PREFIX + VERSION;
const MAX_CACHE_BYTES = 4_800_000; // with its headers, the cache stays under 5 MB
const MAX_FILE_BYTES = 1_500_000;
const REFRESH_MILLISECONDS = 12 * 3_600_000;
const NAVIGATION_TIMEOUT_MILLISECONDS = 5000;
const HTML_RESOURCE = /<(?:script|img|link(?! rel="(?:canonical|alternate)"))\b[^>]*?\b(?:src|href)="([^"]+)"/g;
const CSS_RESOURCE = /url\("?([^")]+)/g;
const offlineClientIds = new Set(); // of the pages that were served from the cache
let pendingUpdate = Promise.resolve();

// A host may redirect /a.html to /a, and a query never selects another file.
function getCacheKey(url) {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/(\/)index\.html$|\.html$/, "$1");
}

async function listOwnCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

// Store `url` and the files that it loads, unless they are fresh. Add each key to `visitedKeys`.
// Reject if the network fails.
async function storeFile(cache, url, visitedKeys, maxAge = REFRESH_MILLISECONDS) {
  const key = getCacheKey(url);
  if (!key.startsWith(SCOPE) || visitedKeys.has(key)) return;
  visitedKeys.add(key);
  let stored = await cache.match(key);
  const age = Date.now() - stored?.headers.get("X-Stored");
  if (!(age < maxAge && stored.headers.get("X-Url") === url)) {
    const response = await fetch(url, { cache: "no-cache" });
    if (response.status === 404) await cache.delete(key);
    if (!response.ok || response.headers.get("Content-Length") > MAX_FILE_BYTES) return response.body?.cancel();
    const body = await response.blob();
    if (body.size > MAX_FILE_BYTES) return;
    // A new response, because a browser refuses a redirected one for a navigation.
    const headers = { "Content-Type": response.headers.get("Content-Type"), "X-Bytes": body.size, "X-Stored": Date.now(), "X-Url": url };
    stored = new Response(body, { headers });
    await cache.put(key, stored.clone());
  }
  const type = stored.headers.get("Content-Type");
  const pattern = type.includes("html") ? HTML_RESOURCE : type.includes("css") && CSS_RESOURCE;
  const links = pattern ? [...(await stored.text()).matchAll(pattern)].map((match) => match[1]) : [];
  await Promise.all(links.map((link) => storeFile(cache, new URL(link, url).href, visitedKeys)));
}

// Delete the oldest files until the cache fits. Those of `priorityKeys` go last, from its end.
async function trimCache(cache, priorityKeys) {
  const storedKeys = (await cache.keys()).map((request) => request.url).reverse();
  let byteCount = 0;
  for (const key of new Set([...priorityKeys, ...storedKeys])) {
    byteCount += Number((await cache.match(key))?.headers.get("X-Bytes") ?? 0);
    if (byteCount > MAX_CACHE_BYTES) await cache.delete(key);
  }
}

// `urls` are in descending priority. The first is the current page, which is always refreshed.
async function updateCache(urls) {
  const cache = await caches.open(CACHE_NAME);
  const visitedKeys = new Set();
  try {
    for (const [index, url] of urls.entries()) await storeFile(cache, url, visitedKeys, index ? undefined : 0);
  } finally {
    await trimCache(cache, visitedKeys);
  }
}

// Download again what the previous version stored. If that fails, the previous version stays.
async function migrateCaches() {
  const urls = [];
  for (const name of (await listOwnCaches()).filter((name) => name !== CACHE_NAME)) {
    const responses = await (await caches.open(name)).matchAll();
    urls.push(...responses.map((response) => response.headers.get("X-Url")).reverse());
  }
  await updateCache(urls);
  await skipWaiting();
}

async function deleteOldCaches() {
  for (const name of await listOwnCaches()) if (name !== CACHE_NAME) await caches.delete(name);
  await clients.claim();
}

function findCached(url) {
  return caches.match(getCacheKey(url), { cacheName: CACHE_NAME });
}

// Redirect a numbered puzzle to its collection's play.html, and any other page to the offline page.
async function createFallback(url) {
  const [, number] = /\/(\d+)$/.exec(getCacheKey(url)) ?? [];
  const playUrl = new URL("play.html", url);
  if (number && (await findCached(playUrl))) {
    playUrl.search = new URL(url).searchParams.has("new") ? `after=${number - 1}` : `n=${number}`;
    return Response.redirect(playUrl);
  }
  const ownPrefixes = LANGUAGE_PREFIXES.filter((prefix) => url.startsWith(SCOPE + prefix)).reverse();
  for (const prefix of [...ownPrefixes, ...LANGUAGE_PREFIXES]) {
    const pageUrl = `${SCOPE}${prefix}static/offline.html`;
    if (await findCached(pageUrl)) return Response.redirect(pageUrl);
  }
  return Response.error();
}

async function handleRequest({ request, clientId, resultingClientId }) {
  const cached = await findCached(request.url);
  if (cached && request.mode !== "navigate" && offlineClientIds.has(clientId)) return cached;
  const response = fetch(request, { cache: "no-cache" }); // revalidate the browser's HTTP cache
  if (request.mode !== "navigate") return response.catch(() => cached ?? Response.error());
  const timeout = new Promise((_, reject) => cached && setTimeout(reject, NAVIGATION_TIMEOUT_MILLISECONDS));
  try {
    return await Promise.race([response, timeout]);
  } catch {
    offlineClientIds.add(resultingClientId);
    return cached ?? createFallback(request.url);
  }
}

addEventListener("install", (event) => event.waitUntil(migrateCaches()));
addEventListener("activate", (event) => event.waitUntil(deleteOldCaches()));
addEventListener("fetch", (event) => {
  const { method, url, headers } = event.request;
  if (method === "GET" && url.startsWith(SCOPE) && !headers.has("Range")) event.respondWith(handleRequest(event));
});
addEventListener("message", (event) => {
  if (event.data.version !== VERSION) return;
  pendingUpdate = pendingUpdate.then(() => updateCache(event.data.urls)).then(() => event.source.postMessage("stored"), () => {});
  event.waitUntil(pendingUpdate);
});

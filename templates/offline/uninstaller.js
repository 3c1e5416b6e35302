{# Interface version: 2 #}
// Replaces the service worker on a site with `offline = false`. A browser keeps a worker whose
// script is merely missing, so this one deletes the site's caches and unregisters itself.
"use strict";

async function uninstallWorker() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`shikaku-press ${registration.scope} `)) await caches.delete(name);
  }
  await registration.unregister();
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(uninstallWorker()));

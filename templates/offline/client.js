{# Interface version: 2 #}
// Registers the service worker, and tells it what to store: this page, the core pages, the next
// days of each schedule, and unsolved puzzles of this page's collection.
"use strict";
{
  const { version, workerUrl, corePaths, schedules, collections, packSize } = {{ data | tojson }};
  const DAY_COUNT = 14;
  const PUZZLE_COUNT = 50;
  const DAY_MILLISECONDS = 86_400_000;
  const rootUrl = new URL("..", document.currentScript.src);
  const resolveUrl = (path) => new URL(path, rootUrl).href;
  const today = new Date().toLocaleDateString("sv");
  const isSolved = (key) => localStorage.getItem(`shikaku-press:solved:${key}`);

  function* listSchedulePaths() {
    for (const { directory, firstDay, lastDay, isWeekly, hasScripts } of schedules) {
      for (let offset = isWeekly ? -6 : 0; offset <= DAY_COUNT; offset++) {
        const date = new Date(Date.parse(today) + offset * DAY_MILLISECONDS);
        const day = date.toISOString().slice(0, 10);
        if (day < firstDay || day > lastDay || (isWeekly && date.getUTCDay() !== 1)) continue;
        yield `${directory}/${day}.html`;
        if (hasScripts) yield `${directory}/${day}.js`;
      }
    }
  }

  // List the packs up to the one with the PUZZLE_COUNT-th unsolved puzzle, and those of this puzzle
  // and of the puzzles after it.
  function listPackPaths({ id, count, packUrl }) {
    const keys = Object.keys(localStorage).flatMap((name) => /^shikaku-press:solved:(.+)/.exec(name)?.[1] ?? []);
    const solvedCount = keys.filter((key) => localStorage.getItem(`shikaku-press:location:${key}`)?.includes(id)).length;
    const current = Number(new URLSearchParams(location.search).get("n") ?? /(\d+)(\.html)?$/.exec(location.pathname)?.[1] ?? 1);
    const paths = [];
    for (let first = 1; first <= count; first += packSize) {
      const last = Math.min(count, first + packSize - 1);
      const isNearby = last >= current && first <= current + PUZZLE_COUNT;
      if (isNearby || first <= solvedCount + PUZZLE_COUNT) paths.push(`${packUrl}/${first}.js?${id}-${last}`);
    }
    return paths;
  }

  // A collection without packs has a page for each puzzle, which its index lists.
  async function listPagePaths({ directory }) {
    const script = await (await fetch(resolveUrl(`${directory}/boards.js`))).text();
    const index = JSON.parse(script.slice(script.indexOf("{"), script.lastIndexOf("}") + 1));
    const unsolvedKeys = Object.keys(index).filter((key) => !isSolved(key));
    return unsolvedKeys.slice(0, PUZZLE_COUNT).map((key) => `${directory}/${index[key].name}.html`);
  }

  async function listCollectionPaths() {
    const collection = collections.find(({ directory }) => location.href.startsWith(resolveUrl(`${directory}/`)));
    if (!collection) return [];
    const { directory, packUrl } = collection;
    const paths = packUrl ? [`${directory}/play.html`, ...listPackPaths(collection)] : await listPagePaths(collection);
    return [`${directory}/index.html`, ...paths];
  }

  async function requestStorage() {
    const { active } = await navigator.serviceWorker.ready;
    const paths = [location.pathname, ...corePaths, ...listSchedulePaths(), ...(await listCollectionPaths())];
    active.postMessage({ version, urls: paths.map(resolveUrl) });
  }

  async function registerWorker() {
    const { serviceWorker } = navigator;
    const scriptUrl = resolveUrl(workerUrl);
    const existing = await serviceWorker.getRegistration(scriptUrl);
    const isOwnersWorker = existing?.scope === new URL(".", scriptUrl).href && existing.active && existing.active.scriptURL !== scriptUrl;
    if (isOwnersWorker) return;
    serviceWorker.onmessage = () => (document.documentElement.dataset.offline = "ready");
    serviceWorker.oncontrollerchange = () => requestStorage().catch(() => {});
    await serviceWorker.register(scriptUrl);
    await requestStorage();
  }

  // On the offline page, list the stored pages of this language, except future days.
  async function renderStoredPages(list) {
    const cache = await caches.open(`shikaku-press ${new URL(".", resolveUrl(workerUrl))} ${version}`);
    const links = [];
    for (const response of await cache.matchAll()) {
      const href = response.headers.get("X-Url");
      const isFuture = /\/(\d{4}-\d\d-\d\d)[^/]*$/.exec(href)?.[1] > today;
      if (!response.headers.get("Content-Type").includes("html") || isFuture || /\/static\//.test(href)) continue;
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const isListed = page.documentElement.lang === document.documentElement.lang && !page.getElementById("play-data");
      if (isListed) links.push(Object.assign(document.createElement("a"), { href, textContent: page.title.split(" · ")[0] }));
    }
    links.sort((first, second) => first.href.localeCompare(second.href, "en", { numeric: true }));
    for (const link of links) list.appendChild(document.createElement("li")).append(link);
  }

  const list = document.getElementById("stored-pages");
  if (list && window.caches) renderStoredPages(list);
  const isEmbedded = window !== top || /[?&]embed\b/.test(location.search);
  // Offline play is optional, so a blocked or failed registration is not an error.
  if (location.protocol !== "file:" && !isEmbedded) addEventListener("load", () => registerWorker().catch(() => {}));
}

// Interface version: 2
// DOM functions that several scripts share.
"use strict";

Shikaku.appendElement = (tag, parent, properties) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

// Return the page's query parameters. A template may append "?practice" to a URL that has a query.
Shikaku.readQuery = () => new URLSearchParams(location.search.replaceAll("?", "&"));

// Run the script at `src`. The promise resolves even if it fails to load, so the caller must check
// for the script's effect. Data is loaded this way because fetch() fails on file://.
Shikaku.loadScript = (src) =>
  new Promise((resolve) => Shikaku.appendElement("script", document.head, { src, onload: resolve, onerror: resolve }));

// Link the style sheet `name` unless the page links it, which a site's copies of older templates
// do not. Style sheets are beside board.css, whereas each language has its own scripts.
Shikaku.loadStyleSheet = (name) => {
  const findLink = (name) => document.querySelector(`link[href$="/${name}"]`);
  const href = findLink("board.css")?.href.replace(/board.css$/, name);
  if (href && !findLink(name)) Shikaku.appendElement("link", document.head, { rel: "stylesheet", href });
};

// Interface version: 2
// Asks the browser not to evict the site's storage.
"use strict";

// Firefox prompts the visitor, so this asks only once, and never from a frame.
Shikaku.requestPersistence = () => {
  if (window !== top || Shikaku.readStorage("persistence-requested")) return;
  if (Shikaku.writeStorage("persistence-requested", true)) navigator.storage?.persist?.().catch(() => {});
};

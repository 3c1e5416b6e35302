// Interface version: 2
// Assigns the visitor's saved games to the collections of static/boards.js.
//
// The player stores each game's location, so this normally loads nothing. For a game without one,
// it loads the index of each collection that has the board's size, and stores the outcome.
"use strict";
{
  const requestedIds = new Set();
  Shikaku.indexes ??= {}; // by collection ID. Each collection's boards.js adds its own.

  // Return the key of each board that has a stored game or result.
  Shikaku.listStoredBoardKeys = () => {
    try {
      return new Set(Object.keys(localStorage).flatMap((name) => /^shikaku-press:(?:game|solved):(.+)/.exec(name)?.[1] ?? []));
    } catch {
      return [];
    }
  };

  // Return the location of the board `key` in `collection`, false if it is absent, or undefined
  // if the index is not loaded. In that case, call `onLoad` once it is.
  function searchIndex(collection, key, onLoad) {
    const { id } = collection;
    if (Shikaku.indexes[id]) {
      const location = Shikaku.indexes[id][key] ?? false;
      Shikaku.writeLocation(key, id, location);
      return location;
    }
    if (!requestedIds.has(id)) Shikaku.loadScript(new URL(collection.index, Shikaku.rootUrl)).then(onLoad);
    requestedIds.add(id);
  }

  // Return the path of a board's page, from the path of its collection's page.
  Shikaku.getBoardPage = (collectionPage, name) => {
    const { count, pageCount } = Shikaku.collections[collectionPage];
    const hasPage = count === pageCount || name <= pageCount;
    return collectionPage.replace(/index\.html$/, hasPage ? `${name}.html` : `play.html?n=${name}`);
  };

  // Return the { key, name, title } of each stored game, in a list for each collection's page.
  // `onLoad` is called when a further call would find more.
  Shikaku.locateGames = (onLoad) => {
    const collections = Object.entries(Shikaku.collections);
    const boardsByPage = Object.fromEntries(collections.map(([page]) => [page, []]));
    for (const key of Shikaku.listStoredBoardKeys()) {
      const locations = Shikaku.readStorage(`location:${key}`) ?? {};
      const isLocated = collections.some(([, { id }]) => locations[id]);
      for (const [page, collection] of collections) {
        const canSearch = !isLocated && collection.sizes.some((size) => key.startsWith(size));
        const location = locations[collection.id] ?? (canSearch && searchIndex(collection, key, onLoad));
        // A counted collection may have become smaller.
        if (location && !(collection.isCounted && location.name > collection.count)) boardsByPage[page].push({ ...location, key });
      }
    }
    return boardsByPage;
  };
}

// Interface version: 2
// Reads and writes localStorage, which may be blocked, full or corrupt. See docs/player.md.
"use strict";

// Return the visitor's date at `time` as YYYY-MM-DD, which is the Swedish locale's format.
Shikaku.getLocalDate = (time = Date.now()) => new Date(time).toLocaleDateString("sv");

// Add `count` days to a date in that format. Date.parse() reads it as UTC, where days are equal.
Shikaku.addDays = (day, count) => new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);

// Return the value of `key`, or null if it is absent or unreadable.
Shikaku.readStorage = (key) => {
  try {
    return JSON.parse(localStorage.getItem(`shikaku-press:${key}`));
  } catch {
    return null;
  }
};

// Return whether `value` was stored.
Shikaku.writeStorage = (key, value) => {
  try {
    localStorage.setItem(`shikaku-press:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
};

// Record the { name, title } of the board `key` in the collection `id`, or false if it is absent.
Shikaku.writeLocation = (key, id, location) =>
  Shikaku.writeStorage(`location:${key}`, { ...Shikaku.readStorage(`location:${key}`), [id]: location });

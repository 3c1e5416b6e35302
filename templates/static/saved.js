// Interface version: 2
// A board's saved game: the current attempt, with its time and hint count, and earlier attempts.
// Another tab can write the same key at any time, so the player reloads it before each action.
"use strict";

Shikaku.SavedGame = class {
  day; // the visitor's date at the first edit of any attempt

  constructor(game) {
    this.game = game;
    this.key = `game:${game.board.key}`;
    this.earlierAttempts = [];
    this.openAttempt({});
  }

  get result() {
    return { seconds: Math.round(this.seconds), hints: this.hints, peeked: this.peeked };
  }

  get attempt() {
    return { edits: this.game.edits, undone: this.game.undone, ...this.result };
  }

  get isStarted() {
    return this.game.edits.length + this.game.undone.length > 0;
  }

  openAttempt(attempt) {
    this.game.loadEdits(attempt);
    this.seconds = parseFloat(attempt.seconds); // NaN for a version 1 game, which has no time
    if (!this.isStarted) this.seconds ||= 0;
    this.hints = Number(attempt.hints) || 0;
    this.peeked = Boolean(attempt.peeked);
  }

  // Open the stored game if it changed since the last read or write. Return whether it did.
  reloadGame() {
    const record = Shikaku.readStorage(this.key);
    if (!record || JSON.stringify(record) === this.lastJson) return false;
    this.lastJson = JSON.stringify(record);
    this.openAttempt(record);
    this.earlierAttempts = [record.aside].flat().filter(Boolean);
    this.day = record.day ?? (this.isStarted ? Shikaku.getLocalDate(record.played) : undefined);
    return true;
  }

  // Return whether the game was stored. The result of a board's first win is never overwritten.
  // Its day is that of the first edit, or yesterday if that is later.
  saveGame() {
    const today = Shikaku.getLocalDate();
    if (this.isStarted) this.day ??= today;
    const record = { version: 2, ...this.attempt, aside: this.earlierAttempts, played: Date.now(), day: this.day };
    const { key, location } = this.game.board;
    const resultKey = `solved:${key}`;
    const day = [this.day, Shikaku.addDays(today, -1), today].sort()[1];
    if (this.game.isWon && !Shikaku.readStorage(resultKey)) Shikaku.writeStorage(resultKey, { ...this.result, day });
    if (!Shikaku.writeStorage(this.key, record)) return false;
    if (location) Shikaku.writeLocation(key, location.id, { name: location.name, title: location.title });
    this.lastJson = JSON.stringify(record);
    return true;
  }

  // Add the time since the last update, if the clock was running, and then start or stop it.
  updateClock(isRunning) {
    const now = performance.now();
    if (this.clockStart && !this.game.isWon) this.seconds += (now - this.clockStart) / 1000;
    this.clockStart = isRunning && now;
  }

  // Open `attempt`. Between unsolved attempts, the time, hint count and `peeked` carry over.
  switchAttempt(attempt) {
    const { seconds, hints, peeked } = this;
    const wasWon = this.game.isWon;
    this.openAttempt(attempt);
    if (wasWon || this.game.isWon) return;
    this.seconds = Math.max(this.seconds, seconds); // NaN if either has no time
    this.hints = Math.max(this.hints, hints);
    this.peeked ||= peeked;
  }

  startAttempt() {
    if (this.isStarted) this.earlierAttempts.push(this.attempt);
    this.switchAttempt({});
  }

  // Open the latest earlier attempt. The current one becomes the oldest, so repeated calls cycle.
  restoreAttempt() {
    const attempt = this.earlierAttempts.pop();
    if (this.isStarted) this.earlierAttempts.unshift(this.attempt);
    this.switchAttempt(attempt);
  }
};

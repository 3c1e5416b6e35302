// Interface version: 2
// A pool is a collection as the sheet maker uses it: its packs, and this browser's print history.
// A puzzle is { pool, number, board }, with numbers from 1.
"use strict";

Shikaku.Pool = class {
  #unstoredHistory; // set while the browser refuses to store the history

  // `description` is an item of the list that web/sheets.py creates.
  constructor(description) {
    Object.assign(this, description);
    this.slugs = [this.slug, ...this.formerSlugs];
    this.bookletNumbers = new Set(this.bookletNumbers);
  }

  // The digests of the printed boards, oldest first. It may include boards that were replaced, or
  // that belong to another site on this host. It is read each time, since other tabs also write it.
  get history() {
    const digests = this.#unstoredHistory ?? this.slugs.map((slug) => Shikaku.readStorage(`dealt:${slug}`)).find(Array.isArray);
    return [...new Set(digests)];
  }

  set history(digests) {
    this.#unstoredHistory = Shikaku.writeStorage(`dealt:${this.slug}`, digests) ? null : digests;
  }

  get isHistoryStored() {
    return !this.#unstoredHistory;
  }

  recordPrinted(puzzles) {
    const digests = new Set(puzzles.map(({ board }) => board.digest));
    this.history = [...this.history.filter((digest) => !digests.has(digest)), ...digests];
  }

  // Throw Shikaku.LoadError if a pack fails to load.
  loadPuzzles(numbers) {
    return Promise.all(numbers.map(async (number) => ({ pool: this, number, board: await Shikaku.loadBoard(this, number) })));
  }

  // Return at most `count` puzzles whose numbers are not in `excludedNumbers`. The search starts
  // after `previousNumber` and wraps around, since consecutive numbers give a short code.
  //
  // If too few are new, the rest have a `repeatReason`: first "booklet" and then "printed", oldest
  // first. If booklets contain the whole collection, their puzzles count as new.
  async selectPuzzles(count, excludedNumbers, previousNumber = Math.floor(Math.random() * this.count)) {
    const printOrder = new Map(this.history.map((digest, index) => [digest, index]));
    const reservedNumbers = this.bookletNumbers.size < this.count ? this.bookletNumbers : new Set();
    const [unused, reserved, printed] = [[], [], []];
    for (let offset = 0; offset < this.count && unused.length < count; offset++) {
      const number = ((previousNumber + offset) % this.count) + 1;
      if (excludedNumbers.has(number)) continue;
      const [puzzle] = await this.loadPuzzles([number]);
      if (printOrder.has(puzzle.board.digest)) printed.push({ ...puzzle, repeatReason: "printed" });
      else if (reservedNumbers.has(number)) reserved.push({ ...puzzle, repeatReason: "booklet" });
      else unused.push(puzzle);
    }
    printed.sort((a, b) => printOrder.get(a.board.digest) - printOrder.get(b.board.digest));
    return [...unused, ...reserved, ...printed].slice(0, count);
  }
};

Shikaku.sheetData = JSON.parse(document.getElementById("sheet-data").textContent);
Shikaku.pools = Shikaku.sheetData.collections.map((description) => new Shikaku.Pool(description));

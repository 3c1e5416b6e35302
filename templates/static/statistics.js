// Interface version: 2
// Computes streaks and times from the stored results.
// A board here is an object with a storage `key` and, in a schedule, the `day` of its release.
"use strict";

Shikaku.readResult = (board) => board && Shikaku.readStorage(`solved:${board.key}`);

Shikaku.readGame = (board) => board && Shikaku.readStorage(`game:${board.key}`);

// Return "solved", "begun" or "".
Shikaku.getState = (board) => (Shikaku.readResult(board) ? "solved" : Shikaku.readGame(board)?.edits?.length ? "begun" : "");

Shikaku.isUnaided = (result) => !result.hints && !result.peeked;

// Return whether `board` was solved too late for a streak. A result without a day is on time.
Shikaku.isLate = (board, nextBoard) => Shikaku.readResult(board)?.day >= nextBoard?.day;

// Return every released board of the schedule at `page`. Those in `storedBoards` have a `key`.
Shikaku.listReleasedBoards = (page, storedBoards) => {
  const { firstDay, periodDays, labelIndexes } = Shikaku.collections[page].schedule;
  const keysByDay = new Map(storedBoards.map(({ name, key }) => [name, key]));
  const today = Shikaku.getLocalDate();
  return labelIndexes
    .map((_, index) => Shikaku.addDays(firstDay, index * periodDays))
    .filter((day) => day <= today)
    .map((day) => ({ day, key: keysByDay.get(day) }));
};

// Return the current and the longest run of released `boards` that were solved on time. An
// unsolved board does not end a run while it can still be solved on time.
Shikaku.countStreaks = (boards) => {
  let current = 0;
  let longest = 0;
  boards.forEach((board, index) => {
    const next = boards[index + 1];
    const isPending = !next || (next.day === Shikaku.getLocalDate() && Shikaku.readGame(board)?.day < next.day);
    if (Shikaku.readResult(board)) current = Shikaku.isLate(board, next) ? 0 : current + 1;
    else if (!isPending) current = 0;
    longest = Math.max(longest, current);
  });
  return { current, longest };
};

// Return the best and median unaided times and the best time with hints, in seconds. Each is
// undefined or NaN if there is none. A win after Show solution has no time.
Shikaku.computeTimes = (boards) => {
  const results = boards.map(Shikaku.readResult).filter((result) => result?.seconds > 0 && !result.peeked)
    .sort((a, b) => a.seconds - b.seconds);
  const times = results.filter(Shikaku.isUnaided).map((result) => result.seconds);
  const middle = (times.length - 1) / 2;
  return {
    best: times[0],
    median: (times[Math.floor(middle)] + times[Math.ceil(middle)]) / 2,
    bestWithHints: results.find((result) => result.hints)?.seconds,
  };
};

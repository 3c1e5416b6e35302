// Interface version: 2
// Adds the visitor's statistics to the announcement of a win: the best time, the streak, and the
// time until a schedule's next board. The player loads this and static/boards.js at its first win.
"use strict";
{
  const { appendElement, formatMessage, formatDuration } = Shikaku;
  const COUNTDOWN_INTERVAL = 30_000; // milliseconds

  // Compare `result` with the best unaided time of `boards`. Only a first win can improve on it.
  function describeBestTime(boards, key, result) {
    const isFirstWin = Shikaku.readResult({ key })?.seconds === result.seconds;
    const { best } = Shikaku.computeTimes(boards.filter((board) => !isFirstWin || board.key !== key));
    const isNewBest = isFirstWin && Shikaku.isUnaided(result) && result.seconds < best;
    return best && formatMessage(isNewBest ? "newBest" : "oldBest", { time: formatDuration(best) });
  }

  // Return the time until the schedule's next board, or "" if the site has no later one.
  function formatCountdown(page) {
    const { firstDay, periodDays, labelIndexes } = Shikaku.collections[page].schedule;
    const releasedCount = Shikaku.listReleasedBoards(page, []).length;
    if (releasedCount === labelIndexes.length) return "";
    const releaseTime = new Date(`${Shikaku.addDays(firstDay, releasedCount * periodDays)}T00:00`); // local time
    const minutes = Math.ceil((releaseTime - Date.now()) / 60_000);
    const [unit, size] = minutes < 90 ? ["minute", 1] : minutes < 36 * 60 ? ["hour", 60] : ["day", 24 * 60];
    const when = new Intl.RelativeTimeFormat(document.documentElement.lang).format(Math.round(minutes / size), unit);
    return formatMessage("countdown", { when });
  }

  // The countdown is outside the live region, which would otherwise speak each update.
  function renderFooter(player, schedulePage) {
    player.findElement(".summary")?.remove();
    const footer = Object.assign(document.createElement("p"), { className: "summary" });
    player.findElement(".status").after(footer);
    const countdown = appendElement("span", footer);
    appendElement("a", footer, { href: new URL(Shikaku.progressPage, Shikaku.rootUrl), textContent: formatMessage("progressPage") });
    (function updateCountdown() {
      if (!schedulePage || !footer.isConnected) return;
      countdown.textContent = formatCountdown(schedulePage);
      setTimeout(updateCountdown, COUNTDOWN_INTERVAL);
    })();
  }

  // Also sets `player.streakText`, for sharing.
  Shikaku.renderSummary = (player) => {
    if (!player.findElement("[data-tone=won]")) return; // the message changed while this loaded
    Shikaku.requestPersistence();
    const { key, location } = player.game.board;
    const boardsByPage = Shikaku.locateGames(() => Shikaku.renderSummary(player));
    const page = Object.keys(boardsByPage).find((page) =>
      location ? Shikaku.collections[page].id === location.id : boardsByPage[page].some((board) => board.key === key));
    const { schedule } = Shikaku.collections[page] ?? {};
    const texts = [describeBestTime(boardsByPage[page] ?? [], key, player.savedGame.result)];
    if (schedule) {
      const boards = Shikaku.listReleasedBoards(page, boardsByPage[page]);
      const index = boards.findIndex((board) => board.key === key);
      const num = Shikaku.countStreaks(boards).current;
      const isLate = Shikaku.isLate(boards[index], boards[index + 1]);
      player.streakText = num && !isLate && formatMessage(schedule.name, { num });
      texts.push(isLate ? formatMessage("tooLate") : player.streakText);
    }
    player.findElement(".statistics")?.remove();
    if (texts.some(Boolean)) player.appendStatus(texts.filter(Boolean).join(" · "), "statistics");
    renderFooter(player, schedule && page);
  };
}

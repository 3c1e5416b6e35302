// Interface version: 2
// Shows the visitor's progress on the pages that list boards or collections.
// A board here is an object with a storage `key`.
"use strict";

// Call `onChange` when the local date changes. This polls, because timers pause during sleep.
Shikaku.watchDate = (onChange) => {
  let lastDate = Shikaku.getLocalDate();
  const checkDate = () => {
    if (lastDate === Shikaku.getLocalDate()) return;
    lastDate = Shikaku.getLocalDate();
    onChange();
  };
  setInterval(checkDate, 1000);
  addEventListener("pageshow", checkDate);
};

{
  const { appendElement, formatMessage, formatDuration, getLocalDate, getState, readGame, readResult } = Shikaku;
  const MAX_UNFINISHED_GAMES = 3;
  const RANGE_SIZE = 50; // the numbers that a large collection shows at once
  const selectAll = (selector) => [...document.querySelectorAll(selector)];
  const filterByState = (boards, state) => boards.filter((board) => getState(board) === state);
  const getBoardUrl = (page, name) => new URL(Shikaku.getBoardPage(page, name), Shikaku.rootUrl);
  const mapByName = (boards) => new Map(boards.map((board) => [board.name, board]));

  function renderBadge(parent, board, isLate) {
    const state = getState(board);
    parent.querySelector(".state")?.remove();
    if (!state) return;
    appendElement("span", parent, { textContent: formatMessage(isLate ? "late" : state), className: `state ${state}` })
      .classList.toggle("late", Boolean(isLate));
  }

  // Return the element that `selector` matches. If there is none, insert `html` after `sibling`.
  function ensureElement(selector, sibling, html) {
    if (!document.querySelector(selector)) sibling?.insertAdjacentHTML("afterend", html);
    return document.querySelector(selector);
  }

  // Below the streaks or times in `sibling`, state the streak rule if `hasStreak`, and link to the progress page.
  function renderProgressNote(sibling, hasStreak) {
    const note = ensureElement(".progress-note", sibling, '<p class="progress-note"></p>');
    if (!note) return;
    note.textContent = hasStreak ? `${formatMessage("streakRule")} ` : "";
    if (document.querySelector(".days .late")) note.append(`${formatMessage("lateLegend")} `);
    const href = Shikaku.progressPage ? new URL(Shikaku.progressPage, Shikaku.rootUrl) : sibling.dataset.progressPage;
    if (href) appendElement("a", note, { href, textContent: formatMessage("progressPage") });
  }

  // A calendar includes future days, each of which becomes a link on the visitor's date.
  function updateCalendar() {
    const today = getLocalDate();
    for (const link of selectAll(".calendar [data-day]")) {
      if (link.dataset.day <= today) link.href = `${link.dataset.name}.html`;
      else link.removeAttribute("href");
      link.ariaCurrent = link.dataset.day === today ? "date" : null;
    }
    for (const month of selectAll(".calendar")) month.hidden = !month.querySelector("[href]");
  }

  // Return the boards that this page links to, in their collection's order.
  function listLinkedBoards() {
    const boards = selectAll("[data-board][href]").map((link) => ({ link, key: link.dataset.board, day: link.dataset.day ?? "" }));
    return boards.sort((a, b) => a.day.localeCompare(b.day));
  }

  // `boards` must include every solved board of the collection, which has `count` in all.
  function renderStatistics(boards, count) {
    const solvedCount = filterByState(boards, "solved").length;
    const schedule = document.querySelector("[data-figure=streak]")?.dataset.every;
    const figures = { streak: solvedCount && schedule && formatMessage(schedule, { num: Shikaku.countStreaks(boards).current }) };
    for (const [name, seconds] of Object.entries(Shikaku.computeTimes(boards))) figures[name] = seconds && formatDuration(seconds);
    const list = document.querySelector(".figures");
    if (list && solvedCount) renderProgressNote(list, schedule);
    if (list && figures.bestWithHints) {
      ensureElement("[data-figure=bestWithHints]", list.lastElementChild, '<div><dt></dt><dd data-figure="bestWithHints"></dd></div>')
        .previousSibling.textContent = formatMessage("bestWithHints");
    }
    for (const element of selectAll("[data-progress]")) {
      element.textContent = solvedCount ? formatMessage("tally", { num: solvedCount, all: count }) : "";
    }
    for (const element of selectAll("[data-figure]")) {
      element.textContent = figures[element.dataset.figure] || "";
      element.parentElement.hidden = !figures[element.dataset.figure];
    }
  }

  // Show one range of a large collection's numbers. At first, it is the first incomplete range.
  function renderNumberList(section, boards) {
    const page = section.dataset.list;
    const { count } = Shikaku.collections[page];
    const select = section.querySelector("select");
    const boardsByName = mapByName(boards);
    const solvedBoards = filterByState(boards, "solved");
    const solvedCounts = Array(Math.ceil(count / RANGE_SIZE)).fill(0);
    for (const { name } of solvedBoards) solvedCounts[Math.floor((name - 1) / RANGE_SIZE)]++;
    const getRange = (index) => ({ first: index * RANGE_SIZE + 1, last: Math.min(count, (index + 1) * RANGE_SIZE) });

    function renderNumbers() {
      const list = section.querySelector("ul");
      const { first, last } = getRange(select.selectedIndex);
      list.replaceChildren();
      for (let number = first; number <= last; number++) {
        const link = appendElement("a", appendElement("li", list), { textContent: `${number} `, href: getBoardUrl(page, number) });
        renderBadge(link, boardsByName.get(String(number)));
      }
    }

    select.replaceChildren(...solvedCounts.map((num, index) =>
      new Option(formatMessage("range", getRange(index)) + (num ? ` · ${formatMessage("countSolved", { num })}` : ""))));
    select.selectedIndex = history.state?.rangeIndex ?? Math.max(0, solvedCounts.findIndex((num) => num < RANGE_SIZE));
    select.onchange = () => {
      history.replaceState({ rangeIndex: select.selectedIndex }, ""); // for Back
      renderNumbers();
    };
    renderNumbers();
    renderStatistics(boards, count);
    section.querySelector("progress").value = solvedBoards.length;
    if (section.hidden) document.querySelector(".opening")?.after(section);
    section.hidden = false;
  }

  function renderCollectionCounts(boardsByPage) {
    for (const element of selectAll("[data-collection]")) {
      const boards = boardsByPage[element.dataset.collection];
      element.textContent = Object.entries({ countSolved: "solved", countBegun: "begun" })
        .map(([name, state]) => [name, filterByState(boards, state).length])
        .filter(([, num]) => num)
        .map(([name, num]) => formatMessage(name, { num }))
        .join(" · ");
    }
  }

  // Point each schedule's card at its latest board, and show its streak.
  function renderSchedules(boardsByPage) {
    for (const card of selectAll("[data-schedule]")) {
      const page = card.dataset.schedule;
      const { name, labels, labelIndexes } = Shikaku.collections[page].schedule;
      const boards = Shikaku.listReleasedBoards(page, boardsByPage[page]);
      if (!boards.length) continue;
      const link = card.querySelector("a");
      const num = Shikaku.countStreaks(boards).current;
      link.href = getBoardUrl(page, boards.at(-1).day);
      link.querySelector("small").textContent = labels[labelIndexes[boards.length - 1]];
      renderBadge(link, boards.at(-1));
      Object.assign(card.querySelector(".streak"), { textContent: num ? formatMessage(name, { num }) : "", title: formatMessage("streakRule") });
    }
  }

  function renderUnfinishedGames(boardsByPage) {
    const section = document.querySelector(".unfinished");
    if (!section) return;
    const games = Object.entries(boardsByPage)
      .flatMap(([page, boards]) => filterByState(boards, "begun").map((board) => ({ ...board, page, played: readGame(board).played ?? 0 })))
      .sort((a, b) => b.played - a.played);
    const list = section.querySelector("ul");
    list.replaceChildren();
    for (const { page, name, title } of games.slice(0, MAX_UNFINISHED_GAMES)) {
      appendElement("a", appendElement("li", list), { textContent: title, className: "button", href: getBoardUrl(page, name) });
    }
    section.hidden = !games.length;
  }

  function renderProgress() {
    updateCalendar();
    const linkedBoards = listLinkedBoards();
    linkedBoards.forEach((board, index) => renderBadge(board.link, board, board.day && Shikaku.isLate(board, linkedBoards[index + 1])));
    renderStatistics(linkedBoards, linkedBoards.length);
    if (!Shikaku.collections) return; // the page does not load static/boards.js
    const boardsByPage = Shikaku.locateGames(renderProgress);
    for (const section of selectAll("[data-list]")) renderNumberList(section, boardsByPage[section.dataset.list]);
    renderCollectionCounts(boardsByPage);
    renderSchedules(boardsByPage);
    renderUnfinishedGames(boardsByPage);
    const overview = document.querySelector(".schedules") ?? document.querySelector(".unfinished");
    if (overview) renderProgressNote(overview, document.querySelector(".streak:not(:empty)"));
  }

  function reportExhausted() {
    const notice = appendElement("p", document.body, { className: "notice", role: "alert", textContent: formatMessage("exhausted") });
    document.querySelector("main")?.prepend(notice);
    history.replaceState(null, "", location.pathname);
  }

  // New puzzle leads here, with ?new=KEY, if the board after the visitor's is solved. Redirect to
  // the next unsolved one, which in a schedule is an earlier one. KEY is empty after the last board.
  function navigateToUnsolved(key) {
    updateCalendar();
    const boards = listLinkedBoards();
    if (boards[0]?.day) boards.reverse();
    const start = Math.max(0, boards.findIndex((board) => board.key === key));
    const otherBoards = [...boards.slice(start), ...boards.slice(0, start)].slice(0, -1);
    const nextBoard = otherBoards.find((board) => !readResult(board));
    if (nextBoard) location.replace(nextBoard.link.href);
    else reportExhausted();
  }

  Shikaku.loadStyleSheet("progress.css");
  for (const type of ["DOMContentLoaded", "storage", "shikaku:solved"]) addEventListener(type, renderProgress);
  addEventListener("pageshow", (event) => event.persisted && renderProgress()); // the back/forward cache
  Shikaku.watchDate(renderProgress);
  const query = Shikaku.readQuery();
  if (query.has("new")) navigateToUnsolved(query.get("new"));
  if (query.has("exhausted")) reportExhausted();
}

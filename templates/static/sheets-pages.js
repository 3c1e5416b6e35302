// Interface version: 2
// Creates the page elements of a sheet, which is { puzzles, code }. All its boards have one size.
//
// A layout is { perPage, solutions, hasRules, hasNameLine, title }. `solutions` is null, "under",
// "after" or "alone".
"use strict";
{
  const { appendElement, formatMessage } = Shikaku;
  // Approximate lengths in millimetres. They only select a grid, which CSS fits to the paper.
  const SHORT_SIDE = 182;
  const LONG_SIDE = 240;
  const GAP = 8;
  const CAPTION_HEIGHT = 8;
  const MIN_KEY_CELL_SIZE = 4.5;
  const KEY_PER_PAGE_VALUES = [12, 6, 4, 2];
  const MAX_PER_PAGE_WITH_SOLUTIONS = 2;

  // Return the grid with the largest cells for `count` figures, each `stackCount` boards tall.
  function chooseGrid(board, count, stackCount, width, height) {
    let best = { cellSize: -Infinity };
    for (let columns = 1; columns <= count; columns++) {
      const rows = Math.ceil(count / columns);
      const cellWidth = ((width + GAP) / columns - GAP) / board.width;
      const cellHeight = ((height + GAP) / rows - GAP - CAPTION_HEIGHT) / (board.height * stackCount);
      const cellSize = Math.min(cellWidth, cellHeight);
      if (cellSize > best.cellSize) best = { columns, rows, cellSize };
    }
    return best;
  }

  function chooseKeyPerPage(board) {
    return KEY_PER_PAGE_VALUES.find((count) => chooseGrid(board, count, 1, SHORT_SIDE, LONG_SIDE).cellSize >= MIN_KEY_CELL_SIZE) ?? 1;
  }

  // The orientation is chosen later, in the print dialog, so sheets.css gets a grid for each.
  function setGrids(page, board, count, stackCount) {
    const grids = {
      portrait: chooseGrid(board, count, stackCount, SHORT_SIDE, LONG_SIDE),
      landscape: chooseGrid(board, count, stackCount, LONG_SIDE, SHORT_SIDE),
    };
    for (const [orientation, { rows, columns }] of Object.entries(grids)) {
      page.style.setProperty(`--${orientation}`, `repeat(${rows}, 1fr) / repeat(${columns}, 1fr)`);
    }
  }

  // Each of `kinds` is "puzzle" or "answer". `note` is optional text after the caption.
  function appendFigure(parent, { pool, number, board }, kinds, note) {
    const figure = appendElement("figure", parent);
    const caption = appendElement("figcaption", figure, { textContent: pool.heading.replace(Shikaku.sheetData.placeholder, number) });
    if (note) appendElement("small", caption, { textContent: ` ${note}` });
    for (const kind of kinds) {
      const container = appendElement("div", figure, { className: kind, innerHTML: Shikaku.drawBoard(board, kind === "answer") });
      container.firstChild.setAttribute("preserveAspectRatio", "xMidYMin");
    }
  }

  // Say where to enter the code. A site without a base_url that is opened from file:// has no URL.
  function formatCodeHelp() {
    const { baseUrl, path } = Shikaku.sheetData;
    const url = baseUrl ? new URL(path, baseUrl) : location;
    return formatMessage(url.host ? "codeHelp" : "codeHelpOffline", { address: url.host + url.pathname });
  }

  function createPages({ puzzles, code }, layout, perPage, kinds) {
    const isKey = !kinds.includes("puzzle");
    const pageCount = Math.ceil(puzzles.length / perPage);
    return Array.from({ length: pageCount }, (_, pageIndex) => {
      const page = document.querySelector("#page").content.firstElementChild.cloneNode(true);
      const findElement = (selector) => page.querySelector(selector);
      // A code does not include the layout, so the key states the one that its page numbers assume.
      if (isKey) appendElement("small", findElement("h2"), { textContent: ` ${formatMessage("keyNote", { num: layout.perPage })}` });
      else findElement("h2").remove();
      if (isKey || !layout.hasNameLine) findElement(".name-line").remove();
      if (isKey || !layout.hasRules) findElement(".rules").remove();
      page.prepend(appendElement("p", page, { className: "sheet-title", textContent: layout.title }));

      const start = pageIndex * perPage;
      puzzles.slice(start, start + perPage).forEach((puzzle, offset) => {
        const note = isKey && formatMessage("puzzlePage", { page: Math.floor((start + offset) / layout.perPage) + 1 });
        appendFigure(findElement(".boards"), puzzle, kinds, note);
      });
      setGrids(page, puzzles[0].board, Math.min(perPage, puzzles.length), kinds.length);

      const folio = formatMessage(isKey ? "keyFolio" : "folio", { page: pageIndex + 1, pages: pageCount });
      page.setAttribute("aria-label", folio);
      findElement(".folio").textContent = folio;
      findElement(".code").textContent = formatMessage("code", { code });
      if (!isKey) appendElement("span", findElement(".code").parentNode, { className: "code-help", textContent: formatCodeHelp() });
      return page;
    });
  }

  // Return the number of puzzles on a page, which is limited if their solutions are under them.
  Shikaku.getPuzzlesPerPage = ({ perPage, solutions }) =>
    solutions === "under" ? Math.min(perPage, MAX_PER_PAGE_WITH_SOLUTIONS) : perPage;

  Shikaku.createSheetPages = (sheet, layout) => {
    const { solutions } = layout;
    const pages = [];
    if (solutions !== "alone") {
      const kinds = solutions === "under" ? ["puzzle", "answer"] : ["puzzle"];
      pages.push(...createPages(sheet, layout, Shikaku.getPuzzlesPerPage(layout), kinds));
    }
    if (solutions === "after" || solutions === "alone") {
      pages.push(...createPages(sheet, layout, chooseKeyPerPage(sheet.puzzles[0].board), ["answer"]));
    }
    return pages;
  };
}

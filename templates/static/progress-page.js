// Interface version: 2
// Runs progress.html: the statistics of each collection, and the export and import buttons.
"use strict";
{
  const { formatMessage, getState, readResult } = Shikaku;
  const transferSection = document.querySelector(".transfer");
  const fileInput = transferSection.querySelector("input");
  const formatNumber = (number) => number && number.toLocaleString(document.documentElement.lang);
  const countBoards = (boards, state) => boards.filter((board) => getState(board) === state).length;

  // Show each figure in `parent` that has a text in `figures`, and hide the others.
  function renderFigures(parent, figures) {
    for (const element of parent.querySelectorAll("[data-figure]")) {
      element.textContent = figures[element.dataset.figure] || "";
      element.parentElement.hidden = !element.textContent;
    }
  }

  function renderCollection(section, boards) {
    const page = section.dataset.record;
    const { schedule } = Shikaku.collections[page];
    const figures = { solved: formatNumber(countBoards(boards, "solved")), begun: formatNumber(countBoards(boards, "begun")) };
    for (const [name, seconds] of Object.entries(Shikaku.computeTimes(boards))) figures[name] = seconds && Shikaku.formatDuration(seconds);
    if (schedule) {
      const streaks = Shikaku.countStreaks(Shikaku.listReleasedBoards(page, boards));
      for (const [name, num] of Object.entries(streaks)) figures[name] = formatMessage(schedule.name, { num });
    }
    renderFigures(section, figures);
    section.hidden = !figures.solved && !figures.begun;
  }

  function renderPage() {
    const boardsByPage = Shikaku.locateGames(renderPage);
    for (const section of document.querySelectorAll("[data-record]")) renderCollection(section, boardsByPage[section.dataset.record]);
    // A board can be in several collections.
    const boards = [...new Map(Object.values(boardsByPage).flat().map((board) => [board.key, board])).values()];
    renderFigures(document.getElementById("totals"), {
      solved: formatNumber(countBoards(boards, "solved")),
      unaided: formatNumber(boards.map(readResult).filter((result) => result && Shikaku.isUnaided(result)).length),
      begun: formatNumber(countBoards(boards, "begun")),
    });
    document.getElementById("no-progress").hidden = boards.some(getState);
  }

  // Show the message that `transfer` returns, or the reason for its failure.
  function runTransfer(transfer) {
    const status = transferSection.querySelector("[role=status]");
    try {
      Object.assign(status, { textContent: transfer(), className: "" });
    } catch (error) {
      if (!(error instanceof Shikaku.TransferError)) throw error;
      Object.assign(status, { textContent: `${formatMessage(error.message)} ${formatMessage("unchanged")}`, className: "failed" });
    }
    renderPage();
    status.scrollIntoView({ block: "nearest" });
  }

  document.getElementById("export").onclick = () => runTransfer(() => {
    const { text, boardCount } = Shikaku.exportProgress();
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `shikaku-progress-${Shikaku.getLocalDate()}.json` }).click();
    return formatMessage("exported", { num: boardCount });
  });
  document.getElementById("import").onclick = () => fileInput.click();
  fileInput.onchange = async () => {
    const text = await fileInput.files[0].text().catch(() => "");
    fileInput.value = ""; // so that the same file fires another change event
    runTransfer(() => {
      const num = Shikaku.importProgress(text);
      Shikaku.requestPersistence();
      return formatMessage("imported", { num });
    });
  };
  transferSection.hidden = false;
  for (const type of ["DOMContentLoaded", "storage"]) addEventListener(type, renderPage);
  addEventListener("pageshow", (event) => event.persisted && renderPage()); // the back/forward cache
}

// Interface version: 2
// The sheet maker's controller. It selects puzzles, shows the sheet, and keeps it in the URL.
// Only printing adds puzzles to a pool's history.
"use strict";
{
  const { form, formatMessage, pools } = Shikaku;
  const getElement = (id) => document.getElementById(id);
  const sheetElement = document.querySelector(".sheet");

  let sheet = null; // { puzzles, code, pools }, where `pools` is the form's selection
  let retainedPuzzles = []; // the sheet at its largest, so that a larger count restores them
  let lastSolutions = null; // the last solution position other than "alone"
  let requestCount = 0; // identifies the latest request, so that a slow one cannot replace it
  let pendingRequest;

  // Display

  const filterByPool = (puzzles, pool) => puzzles.filter((puzzle) => puzzle.pool === pool);
  const listPools = (puzzles) => [...new Set(puzzles.map(({ pool }) => pool))];
  const formatCount = (name, num) => num > 0 && formatMessage(name, { num });

  function renderStatus() {
    const { puzzles, code } = sheet;
    const { layout } = form;
    const sheetPools = listPools(puzzles);
    const printedDigests = new Set(sheetPools.flatMap((pool) => pool.history));
    const sentences = [
      formatMessage("sheetSize", { code, num: puzzles.length }),
      formatMessage("pageCount", { num: sheetElement.children.length }),
      Shikaku.getPuzzlesPerPage(layout) < Math.min(layout.perPage, puzzles.length) && formatMessage("perPageLimited"),
      layout.solutions === "alone" && formatMessage("matchLayout"),
      formatCount("alreadyPrinted", puzzles.filter(({ board }) => printedDigests.has(board.digest)).length),
      formatCount("inBooklet", puzzles.filter(({ pool, number }) => pool.bookletNumbers.has(number)).length),
      ...sheetPools.map(({ title, history, count }) =>
        formatMessage("printedCount", { title, num: Math.min(history.length, count), all: count })),
      sheetPools.some((pool) => !pool.isHistoryStored) && formatMessage("historyUnstored"),
    ];
    form.setStatus(...sentences.filter(Boolean));
  }

  function renderSheet(warnings = []) {
    const { layout } = form;
    if (layout.solutions !== "alone") lastSolutions = layout.solutions;
    sheetElement.replaceChildren(...Shikaku.createSheetPages(sheet, layout));
    form.pools = sheet.pools;
    form.count = sheet.puzzles.length;
    form.setWarning(...warnings);
    renderStatus();
    history.replaceState(null, "", Shikaku.formatSheetQuery(sheet.code, layout));
  }

  // Replace the sheet. The previous one stays in the browser's history, for Back.
  function showPuzzles(puzzles, warnings, selectedPools = listPools(puzzles)) {
    const code = Shikaku.formatCode(puzzles);
    if (sheet && sheet.code !== code) history.pushState(null, "");
    if (!puzzles.every((puzzle) => retainedPuzzles.includes(puzzle))) retainedPuzzles = puzzles;
    sheet = { puzzles, code, pools: selectedPools };
    renderSheet(warnings);
  }

  function clearSheet() {
    sheet = null;
    retainedPuzzles = [];
    sheetElement.replaceChildren();
    form.setStatus();
    form.setWarning();
  }

  // Show the message `name`, and reset the controls to the current sheet.
  function reportError(name) {
    if (sheet) renderSheet([formatMessage(name)]);
    else form.setWarning(formatMessage(name));
  }

  // Pass the result of `promise` to `onLoad`, unless another request has started since.
  function startRequest(promise, onLoad) {
    const requestNumber = ++requestCount;
    pendingRequest = promise.then(
      (result) => requestNumber === requestCount && onLoad(result),
      (error) => {
        if (!(error instanceof Shikaku.LoadError)) throw error;
        if (requestNumber === requestCount) reportError("loadFailed");
      },
    );
  }

  // Selection

  // Divide `count` evenly among `poolCount` pools. A smaller count uses the first and the last.
  function computeQuotas(count, poolCount) {
    const quotas = Array(poolCount).fill(0);
    for (let index = 0; index < count; index++) {
      quotas[count < poolCount ? Math.round((index * (poolCount - 1)) / (count - 1 || 1)) : Math.floor((index * poolCount) / count)]++;
    }
    return quotas;
  }

  // Return `count` puzzles, or as many as exist, starting with each pool's `keptPuzzles`.
  async function selectPuzzles(selectedPools, count, keptPuzzles) {
    const quotas = computeQuotas(count, selectedPools.length);
    const groups = selectedPools.map(async (pool, index) => {
      const kept = filterByPool(keptPuzzles, pool).slice(0, quotas[index]);
      const previous = kept.at(-1) ?? filterByPool(sheet?.puzzles ?? [], pool).at(-1);
      const keptNumbers = new Set(kept.map(({ number }) => number));
      return [...kept, ...(await pool.selectPuzzles(quotas[index] - kept.length, keptNumbers, previous?.number))];
    });
    return (await Promise.all(groups)).flat();
  }

  // Show a sheet for the form's pools and count. Ask first if it would repeat a puzzle.
  function requestSheet(keptPuzzles, notes = []) {
    const { pools: selectedPools, count } = form;
    if (!count) return form.setWarning(formatMessage("invalidCount", { all: form.MAX_PUZZLES }));
    startRequest(selectPuzzles(selectedPools, count, keptPuzzles), (puzzles) => {
      const warnings = [...notes, puzzles.length < count && formatCount("tooFew", puzzles.length)].filter(Boolean);
      const repeats = puzzles.filter((puzzle) => puzzle.repeatReason && !keptPuzzles.includes(puzzle));
      const countRepeats = (reason) => repeats.filter(({ repeatReason }) => repeatReason === reason).length;
      const acceptPuzzles = (accepted) => {
        const isUnchanged = !keptPuzzles.length && sheet?.code === Shikaku.formatCode(accepted);
        if (!keptPuzzles.length && form.layout.solutions === "alone") form.setSolutions(lastSolutions);
        showPuzzles(accepted, isUnchanged ? [...warnings, formatMessage("noOthers")] : warnings, selectedPools);
      };
      if (!repeats.length) return acceptPuzzles(puzzles);
      const newPuzzles = puzzles.filter((puzzle) => !repeats.includes(puzzle));
      const sentences = [...warnings, formatCount("wouldRepeat", countRepeats("printed")), formatCount("wouldUseBooklet", countRepeats("booklet"))];
      form.showQuestion(sentences.filter(Boolean), {
        allowRepeats: () => acceptPuzzles(puzzles),
        useNewOnly: newPuzzles.length && (() => acceptPuzzles(newPuzzles)),
        keepSheet: sheet && (() => renderSheet()),
      });
    });
  }

  function confirmClearHistory() {
    const selectedPools = form.pools;
    const questions = selectedPools.map(({ title }) => formatMessage("confirmClear", { title }));
    requestCount++;
    form.showQuestion(questions, {
      clearHistory: () => {
        for (const pool of selectedPools) pool.history = [];
        requestSheet([], [formatMessage("historyCleared")]);
      },
      cancel: () => (sheet ? renderSheet() : requestSheet([])),
    });
  }

  function recordPrint() {
    if (!sheet || form.isQuestionOpen) return false;
    for (const pool of listPools(sheet.puzzles)) pool.recordPrinted(filterByPool(sheet.puzzles, pool));
    renderStatus();
    return true;
  }

  // Codes and URLs

  function openCode(code, onFound) {
    startRequest(Shikaku.resolveCode(code, pools), (puzzles) => (puzzles ? onFound(puzzles) : reportError("unknownCode")));
  }

  function findSolutions() {
    const code = Shikaku.parseCode(getElement("code").value);
    if (!code) return reportError("invalidCode");
    openCode(code, (puzzles) => {
      form.setSolutions("alone");
      showPuzzles(puzzles);
    });
  }

  function openUrl() {
    const query = Shikaku.parseSheetQuery(location.search);
    requestCount++;
    clearSheet();
    if (!query) return reportError("invalidUrl");
    const { code, slug, numbers, layout } = query;
    form.layout = layout;
    form.count = layout.perPage;
    if (code) return openCode(code, showPuzzles);
    const pool = slug === null ? pools[0] : (pools.find((pool) => pool.slug === slug) ?? pools.find(({ slugs }) => slugs.includes(slug)));
    const isValidNumber = (number) => Number.isInteger(number) && number >= 1 && number <= pool.count;
    if (!pool || !(numbers ?? []).every(isValidNumber)) return reportError("invalidUrl");
    form.pools = [pool];
    if (numbers) startRequest(pool.loadPuzzles(numbers), (puzzles) => showPuzzles(puzzles, [formatMessage("unverifiedUrl")]));
    else requestSheet([], location.search ? [formatMessage("urlWithoutPuzzles")] : []);
  }

  // Controls

  function handleLayoutChange() {
    if (sheet && !form.isQuestionOpen) renderSheet();
    else form.updatePageCount();
  }

  function showSolutions(isShown) {
    form.setSolutions(isShown ? getElement("where").value : null);
    handleLayoutChange();
  }

  for (const id of ["size", "placement", "difficulty", "hardest"]) {
    getElement(id).onchange = () => {
      form.updateChoices();
      requestSheet([]);
    };
  }
  for (const id of ["count", "pages"]) getElement(id).onchange = () => requestSheet(retainedPuzzles);
  for (const id of ["per", "rules", "name", "sheet-title"]) getElement(id).onchange = handleLayoutChange;
  getElement("count").oninput = () => form.updatePageCount();
  getElement("pages").oninput = () => form.updatePuzzleCount();
  getElement("sheet-title").oninput = () => {
    for (const element of sheetElement.querySelectorAll(".sheet-title")) element.textContent = form.layout.title;
  };
  getElement("where").onchange = () => showSolutions(true);
  getElement("solutions").onclick = () => showSolutions(!form.layout.solutions);
  getElement("deal").onclick = () => requestSheet([]);
  getElement("afresh").onclick = confirmClearHistory;
  getElement("print").onclick = async () => {
    await pendingRequest; // the click may have committed a new count
    if (recordPrint()) print();
  };
  getElement("choices").onsubmit = (event) => event.preventDefault();
  getElement("finder").onsubmit = (event) => {
    event.preventDefault();
    findSolutions();
  };
  addEventListener("beforeprint", recordPrint);
  addEventListener("popstate", openUrl);

  form.pools = [pools[0]];
  document.querySelector(".maker").hidden = false;
  openUrl();
}

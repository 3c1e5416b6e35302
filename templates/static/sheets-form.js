// Interface version: 2
// Reads and sets the sheet maker's controls, and displays its messages.
"use strict";
{
  const { appendElement, formatMessage, pools } = Shikaku;
  const getElement = (id) => document.getElementById(id);
  const MAX_PUZZLES = 1000;
  let areSolutionsShown = false;

  for (const field of [...getElement("sheet-controls").content.children]) {
    const anchor = getElement(field.dataset.after);
    (anchor.closest("p") ?? anchor).after(field);
  }
  getElement("solutions").removeAttribute("aria-pressed"); // its label changes instead

  // `options` is a list of [value, label]. An unchanged list is not replaced, which would
  // interrupt a screen reader.
  function setOptions(id, options, value) {
    const select = getElement(id);
    const currentOptions = [...select.options].map((option) => [option.value, option.textContent]);
    if (JSON.stringify(currentOptions) !== JSON.stringify(options)) {
      select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
    }
    select.value = value;
  }

  const listLabels = (pools, property) => [...new Set(pools.map((pool) => pool[property]))].map((label) => [label, label]);
  const findPool = (slug) => pools.find((pool) => pool.slug === slug);
  const listSiblings = ({ size, placement }) => pools.filter((pool) => pool.size === size && pool.placement === placement);

  // Return `pool`, followed by one sibling of each higher grade in rising order.
  function listRisingPools(pool) {
    const harderPools = listSiblings(pool).filter(({ gradeIndex }) => pool.gradeIndex !== null && gradeIndex > pool.gradeIndex);
    harderPools.sort((a, b) => a.gradeIndex - b.gradeIndex);
    return [pool, ...harderPools.filter(({ gradeIndex }, index) => gradeIndex !== harderPools[index - 1]?.gradeIndex)];
  }

  // Each sentence has its own element, because some languages put no space between sentences.
  function renderSentences(id, sentences) {
    getElement(id).replaceChildren();
    for (const textContent of sentences) appendElement("p", getElement(id), { textContent });
  }

  function setQuestionOpen(isOpen) {
    getElement("question").hidden = !isOpen;
    document.querySelector(".sheet").classList.toggle("pending", isOpen);
    getElement("print").ariaDisabled = isOpen || !document.querySelector(".sheet .page");
  }

  Shikaku.form = {
    MAX_PUZZLES,

    // The selected pools: one, or several in rising order of grade.
    get pools() {
      const risingPools = listRisingPools(findPool(getElement("difficulty").value));
      return risingPools.slice(0, Math.max(0, risingPools.indexOf(findPool(getElement("hardest").value))) + 1);
    },

    set pools(selectedPools) {
      const [pool] = selectedPools;
      const placements = listLabels(pools.filter(({ size }) => size === pool.size), "placement");
      const [, ...harderPools] = listRisingPools(pool);
      const toOption = ({ slug, difficulty }) => [slug, difficulty];
      setOptions("size", listLabels(pools, "size"), pool.size);
      setOptions("placement", placements, pool.placement);
      setOptions("difficulty", listSiblings(pool).map(toOption), pool.slug);
      const hardestSlug = harderPools.find((harderPool) => harderPool === selectedPools.at(-1))?.slug ?? "";
      setOptions("hardest", [["", formatMessage("sameDifficulty")], ...harderPools.map(toOption)], hardestSlug);
      getElement("hardest").disabled = !harderPools.length;
      getElement("placement").parentNode.hidden = listLabels(pools, "placement").length === 1;
      getElement("about").textContent = pool.description;
    },

    // Update the dependent lists after a selection changes. Each keeps its label if it can.
    updateChoices() {
      const previousPool = findPool(getElement("difficulty").value);
      const hardestLabel = findPool(getElement("hardest").value)?.difficulty;
      const filterIfAny = (pools, predicate) => (pools.some(predicate) ? pools.filter(predicate) : pools);
      const [pool] = [
        ({ size }) => size === getElement("size").value,
        ({ placement }) => placement === getElement("placement").value,
        ({ difficulty }) => difficulty === previousPool.difficulty,
        (pool) => pool === previousPool,
      ].reduce(filterIfAny, pools);
      this.pools = [pool, listRisingPools(pool).find(({ difficulty }) => difficulty === hardestLabel) ?? pool];
    },

    get layout() {
      return {
        perPage: Number(getElement("per").value),
        solutions: areSolutionsShown ? getElement("where").value : null,
        hasRules: getElement("rules").checked,
        hasNameLine: getElement("name").checked,
        title: getElement("sheet-title").value.trim(),
      };
    },

    set layout({ perPage, solutions, hasRules, hasNameLine, title }) {
      getElement("per").value = perPage;
      getElement("rules").checked = hasRules;
      getElement("name").checked = hasNameLine;
      getElement("sheet-title").value = title;
      this.setSolutions(solutions);
    },

    // `position` is null to hide the solutions. Showing them again must not remove the puzzles.
    setSolutions(position) {
      const select = getElement("where");
      areSolutionsShown = Boolean(position);
      select.value = position ?? (select.value === "alone" ? "after" : select.value);
      getElement("solutions").textContent = formatMessage(position ? "hideSolutions" : "showSolutions");
    },

    // The number of puzzles, or null unless it is an integer from 1 to MAX_PUZZLES.
    get count() {
      const count = getElement("count").valueAsNumber;
      return Number.isInteger(count) && count >= 1 && count <= MAX_PUZZLES ? count : null;
    },

    set count(count) {
      getElement("count").value = count;
      this.updatePageCount();
    },

    updatePageCount() {
      getElement("pages").value = Math.ceil(getElement("count").value / Shikaku.getPuzzlesPerPage(this.layout)) || "";
    },

    updatePuzzleCount() {
      const pageCount = getElement("pages").valueAsNumber;
      getElement("count").value = Number.isInteger(pageCount) ? pageCount * Shikaku.getPuzzlesPerPage(this.layout) : "";
    },

    setStatus(...sentences) {
      renderSentences("status", sentences);
    },

    // This also closes any question.
    setWarning(...sentences) {
      renderSentences("warning", sentences);
      if (getElement("question").contains(document.activeElement)) getElement("deal").focus();
      setQuestionOpen(false);
    },

    // `handlers` maps the message name of each button to its function. A falsy one has no button.
    showQuestion(sentences, handlers) {
      const question = getElement("question");
      const shouldFocus = document.activeElement.matches("button");
      renderSentences("warning", sentences);
      question.replaceChildren();
      for (const [name, onclick] of Object.entries(handlers)) {
        if (onclick) appendElement("button", question, { type: "button", textContent: formatMessage(name), onclick });
      }
      setQuestionOpen(true);
      question.scrollIntoView({ block: "nearest" });
      if (shouldFocus) question.focus();
    },

    get isQuestionOpen() {
      return !getElement("question").hidden;
    },
  };
}

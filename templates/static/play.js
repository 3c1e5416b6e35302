// Interface version: 2
// Runs play.html, which plays any puzzle of a counted collection.
//
// ?n=NUMBER selects a puzzle. ?after=NUMBER selects the next unsolved one after it, and ?new the
// next after the last puzzle that has a page. With none of these, it is the first unsolved one.
"use strict";
{
  const { source, placeholder, pageCount, gradeNames } = JSON.parse(document.getElementById("play-data").textContent);
  const query = Shikaku.readQuery();
  const isValidNumber = (text) => /^\d+$/.test(text) && text >= 1 && text <= source.count;

  function showError(name) {
    const container = document.getElementById("play-error");
    container.hidden = false;
    container.querySelector(`[data-error=${name}]`).hidden = false;
    container.querySelector("button").onclick = () => location.reload();
  }

  // In Tatham's format, a to z are 1 to 26 empty cells, and "_" separates adjacent clues.
  function formatGameId({ width, height, clues }) {
    const cells = Array.from({ length: width * height }, (_, cell) => (clues[cell] ? clues[cell] + (clues[cell + 1] ? "_" : "") : "."));
    return `${width}x${height}:${cells.join("").replace(/\.{1,26}/g, (run) => (run.length + 9).toString(36))}`;
  }

  // Replace a prototype with a player for `board`. The boards use the prototypes in rotation.
  function showPlayer(board, number) {
    const prototypes = document.querySelectorAll("template[data-prototype]");
    const prototype = prototypes[(number - 1) % prototypes.length];
    const data = JSON.parse(prototype.dataset.prototype);
    const [page, separator] = number <= pageCount ? [`${number}$1`, "?"] : [`play$1?n=${number}`, "&amp;"];
    prototype.content.querySelector("noscript")?.remove(); // it lists the first puzzle's clues
    // The prototype's URL may be percent-encoded, may lack ".html", and may be followed by "?embed".
    const urlPattern = new RegExp(`play(\\.html)?(?:\\?n=|%3Fn%3D)${placeholder}(\\??)`, "g");
    prototype.outerHTML = prototype.innerHTML
      .replace(urlPattern, (_, extension = "", suffix) => page.replace("$1", extension) + (suffix && separator))
      .replaceAll(placeholder, number)
      .replaceAll(data.key, board.key)
      .replaceAll(data.gameId, formatGameId(board));
    document.title = data.title.replace(placeholder, number);

    const root = document.querySelector("main .player");
    const findElement = (selector) => root.querySelector(selector) ?? {}; // an override may omit a part
    const { dataset: shareData } = findElement("[data-do=share]");
    const script = findElement("script");
    script.textContent = JSON.stringify({ ...JSON.parse(script.textContent), ...board });
    findElement(".board > svg").outerHTML = Shikaku.drawBoard(board);
    findElement(".solution").innerHTML = Shikaku.drawBoard(board, true, true);
    findElement("a.next").search = `after=${number}`;
    Object.assign(findElement(".grade"), { className: `grade grade-${board.grade}`, textContent: gradeNames[board.grade] });
    shareData.title = shareData.title.replace(` · ${gradeNames[data.grade]}`, ` · ${gradeNames[board.grade]}`);
    for (const node of findElement("[data-rooms]").parentNode.childNodes) {
      node.nodeValue &&= node.nodeValue.replace(data.roomCount, board.answer.length);
    }
    new Shikaku.Player(root);
  }

  // Return the number of the first unsolved puzzle after `previous`, wrapping around, or undefined.
  // `previous` itself is excluded. It is 0 to search the whole collection.
  async function findUnsolved(previous) {
    for (let offset = 0; offset < source.count - Math.sign(previous); offset++) {
      const number = ((previous + offset) % source.count) + 1;
      const { key } = await Shikaku.loadBoard(source, number);
      if (!Shikaku.readStorage(`solved:${key}`)) return number;
    }
  }

  async function openPuzzle() {
    let number = query.get("n");
    if (number === null) {
      const previous = query.has("new") ? pageCount : isValidNumber(query.get("after")) ? Number(query.get("after")) : 0;
      number = await findUnsolved(previous);
      if (!number) return location.replace("index.html?exhausted");
      if (previous && number <= pageCount) return location.replace(`${number}.html`);
      history.replaceState(null, "", `?n=${number}${query.has("embed") ? "&embed" : ""}`);
    }
    if (!isValidNumber(number)) return showError("number");
    showPlayer(await Shikaku.loadBoard(source, Number(number)), Number(number));
  }

  openPuzzle().catch((error) => {
    if (!(error instanceof Shikaku.LoadError)) throw error;
    showError("pack");
  });
}

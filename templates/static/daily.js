// Interface version: 2
// Shows the daily puzzle for the visitor's date on the home page, whatever the build's date was.
// The style sheets hide the build's clues until this script adds the class "settled".
"use strict";
{
  const RESUME_TIMEOUT = 3_600_000; // milliseconds since the last save of yesterday's game
  const container = document.querySelector("[data-today]");
  const getNotice = (name) => document.querySelector(`[data-notice=${name}]`);
  const getYesterday = () => Shikaku.addDays(Shikaku.getLocalDate(), -1);
  let player = Shikaku.activePlayer;

  // Return the visitor's date, clamped to the range that the site has.
  function getCurrentDay() {
    const { first, last } = container.dataset;
    return [first, Shikaku.getLocalDate(), last].sort()[1];
  }

  // Return yesterday's saved game, if it is unsolved and can still count for the streak.
  function findPendingGame() {
    const { id } = player.game.board.location;
    const key = [...Shikaku.listStoredBoardKeys()].find((key) => Shikaku.readStorage(`location:${key}`)?.[id]?.name === getYesterday());
    const game = key && !Shikaku.readResult({ key }) && Shikaku.readGame({ key });
    return game?.day <= getYesterday() ? game : undefined;
  }

  // The message box has a fixed height, so this moves nothing. It does not interrupt a hint.
  function announceNewDay() {
    if (!player.findElement(".drawing > *")) player.setStatus(Shikaku.formatMessage("midnight"));
  }

  // Each day's script calls this.
  Shikaku.showDay = (html, day) => {
    container.innerHTML = html;
    container.dataset.today = day;
    player = new Shikaku.Player(container.querySelector(".player"));
  };

  async function loadDay(day) {
    if (day !== container.dataset.today) await Shikaku.loadScript(`daily/${day}.js`);
    const hasFailed = day !== container.dataset.today;
    container.hidden = hasFailed;
    container.classList.add("settled");
    getNotice("failed").hidden = !hasFailed;
    getNotice("over").hidden = hasFailed || Shikaku.getLocalDate() <= container.dataset.last;
    if (day !== getCurrentDay()) announceNewDay();
  }

  const loadCurrentDay = () => loadDay(getCurrentDay());

  // At midnight, keep a board in progress. Without storage, it is the only copy of its game.
  Shikaku.watchDate(() => {
    const isInProgress = player.savedGame.isStarted && !player.game.isWon && !container.hidden;
    if (isInProgress && container.dataset.today === getYesterday()) loadDay(getYesterday());
    else loadCurrentDay();
  });
  container.addEventListener("shikaku:solved", () => {
    if (container.dataset.today === getCurrentDay() || player.findElement(".play-today")) return;
    const textContent = Shikaku.formatMessage("playToday");
    Shikaku.appendElement("button", player.findElement(".message"), { className: "play-today", textContent, onclick: loadCurrentDay });
  });
  getNotice("failed").querySelector("button").onclick = loadCurrentDay;
  loadDay(Date.now() - findPendingGame()?.played < RESUME_TIMEOUT ? getYesterday() : getCurrentDay());
}

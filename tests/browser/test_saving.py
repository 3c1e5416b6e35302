"""Saved games: tabs, attempts, format versions and unavailable storage."""

import json

import pytest
from playwright.sync_api import expect

from player import BLOCK_STORAGE, SIX_ROOM, Player

KEY = "shikaku-press:game:4/4/g6j4j2g4h"
LONG_FOUR_ROOM = ((4, 1), (4, 4))
SUPPRESS_STORAGE_EVENTS = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})
    document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))
}"""


def open_second_tab(player):
    page = player.page.context.new_page()
    page.goto(player.page.url)
    other = Player(page)
    other.corners = player.corners
    return other


def test_storage_event_updates_other_tab(open_player):
    first = open_player()
    open_second_tab(first).solve_board()
    expect(first.page.get_by_role("status")).to_contain_text("Solved!")


def test_tab_reloads_game_before_edit(open_player):
    first = open_player(script=SUPPRESS_STORAGE_EVENTS)
    open_second_tab(first).drag_cells(*SIX_ROOM)
    first.page.wait_for_function("(key) => localStorage[key]", arg=KEY)
    assert first.edit_count == 0
    first.drag_cells(*LONG_FOUR_ROOM)
    first.page.reload()
    assert len(first.ledger) == 2


def test_back_forward_cache_restore_reloads_game(open_page, server_url, catalog):
    today = "daily/2027-03-10.html"
    page = open_page("index.html", root=server_url, script=SUPPRESS_STORAGE_EVENTS)
    player = Player(page, catalog[today]["rooms"])
    page.evaluate("window.kept = true")
    page.goto(server_url + today)
    for corners in player.corners[:3]:
        player.drag_cells(*corners)
    page.go_back(wait_until="commit")
    # Playwright's locators fail on a restored page, so this uses the DevTools protocol.
    session = page.context.new_cdp_session(page)
    expression = "[window.kept, document.querySelectorAll('.ledger li').length]"
    answer = session.send("Runtime.evaluate", {"expression": expression, "returnByValue": True})
    assert answer["result"]["value"] == [True, 3]


@pytest.mark.parametrize("label", ["Retry this board", "Load beginner board"])
def test_earlier_attempt_is_restored_after_reload(open_player, label):
    player = open_player()
    player.click_cells(*SIX_ROOM, *LONG_FOUR_ROOM)
    player.press_buttons("Undo last edit")
    player.page.get_by_text(label).click()
    expect(player.page.get_by_role("status")).to_contain_text("set aside")
    assert player.edit_count == 0
    player.page.reload()
    player.press_buttons("Retry this board", "Bring back my attempt", "Redo")
    assert len(player.ledger) == 2
    assert player.get_button("Bring back my attempt").is_hidden()


def test_restoring_cycles_through_attempts(open_player):
    player = open_player()
    for count in (1, 2):
        for corners in player.corners[:count]:
            player.drag_cells(*corners)
        player.press_buttons("Retry this board")
    player.solve_board()
    edit_counts = []
    for _ in range(3):
        player.press_buttons("Bring back my attempt")
        edit_counts.append(player.edit_count)
    assert (edit_counts, player.is_won) == ([2, 1, 4], True)


def test_restoring_attempt_keeps_peeked_flag(open_player):
    player = open_player()
    player.drag_cells(*SIX_ROOM)
    player.press_buttons(
        "Retry this board", "Show solution", "Show solution", "Bring back my attempt"
    )
    player.solve_board()
    assert player.status.endswith("with a look at the solution.")


def test_version_1_game_loads_completely(open_player):
    edits = "[[0,2,4,1],[0,2,4,1],[0,0,3,2],[3,0,1,4]]"
    saved = f'{{"version":1,"edits":{edits},"undone":[[0,2,2,2],[2,2,1,2]]}}'
    player = open_player(
        script=f"if (location.href != 'about:blank') localStorage['{KEY}'] ??= '{saved}'"
    )
    assert (player.edit_count, len(player.ledger)) == (4, 2)
    player.press_buttons(*["Undo last edit"] * 3)
    assert player.ledger == ["1 × 4 from row 1, column 3 to row 4, column 3, area 4"]
    player.press_buttons("Retry this board")
    player.page.reload()
    player.press_buttons("Bring back my attempt", *["Redo"] * 5)
    assert player.status.strip() == "Solved!"  # version 1 has no time
    assert json.loads(player.page.evaluate(f"localStorage['{KEY}']"))["version"] == 2


def test_corrupt_game_is_ignored(open_player):
    player = open_player()
    for saved in [
        "{not json",
        '{"edits":5,"aside":7}',
        '{"version":1,"edits":[[0,0,3,2],[0,0,1e9,1e9]],"undone":[]}',
        '{"version":2,"edits":[[[0,0,4,4,"room"]]],"undone":[]}',
        '{"version":2,"edits":[[[0,2,4,1,"room"],[0,2,2,2,"room"]]],"undone":[]}',
        '{"version":2,"edits":[[[0,0,3,2,"door"]]],"undone":[]}',
    ]:
        player.page.evaluate(f"localStorage['{KEY}'] = '{saved}'")
        player.page.reload()
        assert player.edit_count == 0, saved
        player.drag_cells(*SIX_ROOM)
        assert len(player.ledger) == 1


@pytest.mark.parametrize(
    "script",
    [
        BLOCK_STORAGE,
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_unavailable_storage_warns_and_allows_play(open_player, script):
    player = open_player(script=script)
    player.drag_cells(*player.corners[0])
    assert "not being saved" in player.status
    player.press_buttons("Retry this board", "Bring back my attempt")
    for corners in player.corners[1:]:
        player.drag_cells(*corners)
    assert player.is_won
    assert player.page.get_by_text("not being saved").is_visible()


def test_clock_pauses_while_hidden_and_survives_reload(open_player):
    player = open_player()
    page = player.page
    player.drag_cells(*SIX_ROOM)
    page.clock.fast_forward(60_000)
    page.evaluate(SET_HIDDEN, True)
    page.clock.fast_forward(600_000)
    page.evaluate(SET_HIDDEN, False)
    page.clock.fast_forward(60_000)
    assert "Time" not in page.locator("main").inner_text()
    page.reload()
    player.press_buttons("Show time")
    assert player.status.startswith("Time 2:")

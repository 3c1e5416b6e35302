import gzip
import re

import pytest
from playwright.sync_api import expect

from player import SIX_ROOM, WRONG_FOUR_ROOM, Player
from shikaku_press.theme.environment import Theme
from shikaku_press.web.assets import create_asset_targets
from support import ANY_AREA, EPOCH, ROOT, build_site, read_catalog, write_file

LANGUAGES = ["en", *sorted(path.stem for path in ROOT.glob("templates/languages/*.po"))]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def test_corner_clicks_solve_board_from_file_and_subpath(open_player, server_url):
    for root in (None, server_url):
        player = open_player(root=root)
        for corners in player.corners:
            player.click_cells(*corners)
        assert player.is_won


def test_drags_solve_board_and_show_size(open_player):
    player = open_player(reduced_motion="no-preference")
    player.drag_cells(*SIX_ROOM, release=False)
    size = player.page.locator(".draft").evaluate(
        "draft => getComputedStyle(draft, '::after').counterReset"
    )
    assert size == "width 2 height 3 area 6"
    player.page.mouse.up()
    for first, last in player.corners[1:]:
        player.drag_cells(last, first)
    assert player.is_won


def test_touch_events_solve_board(open_player):
    player = open_player("puzzles/7x7-easy/1.html", **PHONE)

    def send_touch(kind, *cells):
        player.send_touch(kind, *player.get_centres(cells))

    (first, last), *drags, taps = player.corners
    assert (
        player.page.get_by_role("grid").evaluate("g => getComputedStyle(g).touchAction")
        == "pinch-zoom"
    )
    for interrupt in (
        lambda: send_touch("Cancel"),
        lambda: (send_touch("Start", last, (7, 7)), send_touch("End")),
    ):
        send_touch("Start", first)
        send_touch("Move", last)
        interrupt()
        assert (player.edit_count, player.pressed_count) == (0, 0)
        assert player.page.locator(".draft").is_hidden()
    for start, end in [(first, last), *drags]:
        send_touch("Start", start)
        send_touch("Move", end)
        send_touch("End")
    for coordinates in taps:
        player.page.touchscreen.tap(**player.get_centre(coordinates))
    assert player.is_won
    assert player.focused_name == "Undo last edit"


def test_keyboard_solves_board_by_roles_and_names(open_player):
    player = open_player("puzzles/7x7-easy/1.html")
    keyboard = player.page.keyboard
    for _ in range(20):
        if not player.focused_name.startswith("Row 1, column 1"):
            keyboard.press("Tab")
    for corners in player.corners:
        for (row, column), key in zip(corners, ["Enter", "Space"], strict=True):
            y, x = map(int, re.match(r"Row (\d+), column (\d+)", player.focused_name).groups())
            for arrow, times in [
                ("Down", row - y),
                ("Up", y - row),
                ("Right", column - x),
                ("Left", x - column),
            ]:
                for _ in range(times):
                    keyboard.press(f"Arrow{arrow}")
            keyboard.press(key)
    assert player.is_won
    assert player.focused_name == "Undo last edit"


def test_grid_has_one_tab_stop_labels_and_bounded_arrows(open_player):
    player = open_player()
    page = player.page
    assert page.get_by_role("grid").get_by_role("gridcell").count() == 16
    assert (
        page.get_by_role("status").count()
        == page.locator("[aria-live], [role=status]").count()
        == 1
    )
    player.click_cells(*SIX_ROOM)
    name = "Row 1, column 2, clue 6, in the room 2 × 3 from row 1, column 1 to row 3, column 2"
    assert page.get_by_role("gridcell", name=name, exact=True).count() == 1
    for key in ["Right"] * 4 + ["Down"] * 3:
        page.keyboard.press(f"Arrow{key}")
    assert player.focused_name == "Row 4, column 4, empty, no room"
    page.keyboard.press("Control+Home")
    assert player.focused_name.startswith("Row 1, column 1,")
    page.keyboard.press("Control+End")
    assert player.focused_name.startswith("Row 4, column 4,")
    page.keyboard.press("Tab")
    assert player.focused_name == "Hint"
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    assert not player.focused_name.startswith("Row")


def test_cancelling_first_corner_is_not_an_edit(open_player):
    player = open_player()
    for cancel in (
        lambda: player.press_buttons("Cancel first corner"),
        lambda: player.page.keyboard.press("Escape"),
    ):
        player.click_cells((2, 2))
        assert player.pressed_count == 1
        assert player.get_cell((2, 2)).evaluate("e => getComputedStyle(e).outlineStyle") == "solid"
        cancel()
        assert (player.pressed_count, player.edit_count) == (0, 0)
    player.click_cells((3, 1), (1, 2))  # the other diagonal
    assert player.ledger == ["2 × 3 from row 1, column 1 to row 3, column 2, area 6"]


def test_rejected_room_gives_reason_and_is_not_an_edit(open_player):
    player = open_player()
    player.click_cells((4, 1), (4, 4))
    draft = player.page.locator(".draft")
    assert draft.is_hidden()
    for corners, reason in [
        ([(1, 1), (2, 1)], "no clue"),
        ([(1, 1), (2, 3)], "has 2 clues"),
        ([(1, 1), (2, 2)], "2 × 2 is 4, but the clue is 6"),
        ([(1, 2), (1, 2)], "1 × 1 is 1, but the clue is 6"),
        (WRONG_FOUR_ROOM, "overlaps a room"),
    ]:
        player.click_cells(*corners)
        assert reason in player.status
        assert (player.edit_count, player.pressed_count) == (1, 0)
        player.page.mouse.move(**player.get_centre((2, 2)))
        assert "gradient" in draft.evaluate("draft => getComputedStyle(draft).backgroundImage")
        assert draft.is_visible()


def test_remove_mode_right_click_and_delete_remove_rooms(open_player):
    player = open_player()
    for corners in player.corners[:3]:
        player.click_cells(*corners)
    player.press_buttons("Remove a room")
    player.click_cells((4, 4))
    assert (player.edit_count, len(player.ledger), player.pressed_count) == (3, 3, 0)
    assert player.status == "Nothing to remove there."
    player.drag_cells((1, 1), (2, 2))
    assert (player.edit_count, player.status[:22]) == (3, "A drag removes nothing")
    player.click_cells((2, 1))
    assert (player.edit_count, len(player.ledger)) == (4, 2)
    player.press_buttons("Remove a room")
    player.click_cells((1, 4), button="right")
    player.get_cell((3, 3)).press("Delete")
    assert (player.edit_count, player.ledger) == (6, [])


def test_undo_redo_and_retry_update_history(open_player):
    player = open_player()
    player.click_cells(*SIX_ROOM)
    player.click_cells((1, 1), button="right")
    player.click_cells((4, 4))
    player.press_buttons("Undo last edit")
    assert (player.edit_count, len(player.ledger), player.pressed_count) == (1, 1, 0)
    player.press_buttons("Undo last edit", "Redo")
    assert (player.edit_count, len(player.ledger)) == (1, 1)
    player.press_buttons("Retry this board")
    player.page.reload()
    assert player.edit_count == 0
    player.click_cells(*SIX_ROOM)
    player.press_buttons("Remove a room", "Retry this board")
    assert (player.edit_count, player.ledger) == (0, [])
    assert player.get_button("Redo").is_disabled()
    player.click_cells(*SIX_ROOM)
    assert player.edit_count == 1


def test_win_locks_cells_until_undo(open_player):
    player = open_player()
    player.solve_board()
    assert player.get_cell((1, 1)).is_disabled()
    player.click_cells((1, 1))
    player.click_cells((1, 1), button="right")
    assert (player.pressed_count, player.edit_count, player.is_won) == (0, 4, True)
    player.press_buttons("Undo last edit")
    assert player.get_cell((1, 1)).is_enabled()
    player.click_cells(*player.corners[-1])
    assert player.is_won


def test_extra_key_press_does_not_undo_win(open_player):
    player = open_player()
    page = player.page
    page.clock.set_fixed_time(EPOCH)
    player.solve_board()
    for key in ["Space", "Enter"]:
        page.keyboard.press(key)
    page.clock.set_fixed_time(EPOCH + 5)
    page.keyboard.press("Space")
    assert (player.is_won, player.focused_name) == (True, "Undo last edit")
    page.keyboard.press("Enter")
    assert player.edit_count == 3


def test_hint_key_shows_caption_without_coordinates(open_player):
    player = open_player("puzzles/lessons/3.html")
    for _ in player.corners:
        if not player.status.startswith("Sole reach"):
            player.get_cell((1, 1)).press("h")
    assert re.match(r"Sole reach: Only the \d+ can reach the ringed cell, ", player.visible_status)
    assert "row" not in player.visible_status
    assert re.search(r"\d\xa0×\xa0\d", player.page.get_by_role("status").text_content())
    assert re.match(r"Sole reach: Only the \d+ at row \d, column \d can reach row", player.status)


def test_running_clock_is_optional_and_remembered(open_player):
    player = open_player()
    clock = player.page.get_by_role("timer")
    assert clock.is_hidden()
    player.press_buttons("Show time")
    player.page.reload()
    player.page.clock.fast_forward(120_000)
    expect(clock).to_have_text(re.compile(r"^2:\d\d$"))
    player.press_buttons("Show time")
    assert clock.is_hidden()


def test_solution_overlay_preserves_attempt(open_player):
    player = open_player()
    player.click_cells(*WRONG_FOUR_ROOM)
    player.press_buttons("Show solution")
    assert player.page.locator(".solution .walls").is_visible()
    assert "2 × 3 from row 1, column 1" in player.status
    player.drag_cells(*SIX_ROOM)
    player.click_cells((1, 3), button="right")
    player.page.keyboard.press("Control+z")
    assert player.get_cell((1, 1)).is_disabled()
    player.press_buttons("Show solution")
    assert player.page.locator(".solution").is_hidden()
    assert (player.edit_count, len(player.ledger)) == (1, 1)


def test_win_dispatches_event_and_shares_result(open_player, server_url):
    listener = "addEventListener('shikaku:solved', (event) => (window.detail = event.detail))"
    player = open_player(
        root=server_url, script=listener, permissions=["clipboard-read", "clipboard-write"]
    )
    page = player.page
    player.press_buttons("Hint")
    page.clock.fast_forward(125_000)
    player.solve_board()
    detail = page.evaluate("detail")
    seconds = detail.pop("seconds")
    assert 125 <= seconds < 180
    assert detail == {"board": "4/4/g6j4j2g4h", "hints": 1, "peeked": False}
    summary = f"Time 2:{seconds - 120:02}, with 1 hint."
    assert player.status == f"Solved! {summary}"
    player.press_buttons("Share result")
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Shikaku: Four rooms · 4×4 · Beginner",
        summary,
        "https://example.org/sample/puzzles/first-steps/1.html",
    ]


def test_adjacent_rooms_differ_in_colour_without_animation(open_player):
    player = open_player("puzzles/10x10-easy/1.html", reduced_motion="reduce")
    player.solve_board()
    assert player.page.evaluate("document.getAnimations().length") == 0
    rooms = player.page.locator(".pieces .room").evaluate_all("""rooms => rooms.map(
        room => [getComputedStyle(room, '::before').backgroundColor, room.getBoundingClientRect()])
    """)
    assert len(rooms) == len(player.corners)
    for number, (colour, a) in enumerate(rooms):
        for other, b in rooms[:number]:
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert colour != other or min(across, down) < -1 or max(across, down) < 1


def test_any_area_clue_accepts_any_room(site_directory, open_page):
    write_file(site_directory / "content/puzzles/own.txt", ANY_AREA)
    build_site(site_directory)
    name = "puzzles/own/1.html"
    player = Player(
        open_page(name, root=(site_directory / "output").as_uri() + "/"),
        read_catalog(site_directory)[name]["rooms"],
    )
    player.click_cells((1, 1), (2, 1), (2, 2), (2, 2))
    assert (len(player.ledger), player.is_won) == (2, False)
    player.drag_cells((1, 2), (2, 3))
    assert player.is_won


@pytest.mark.parametrize("language", LANGUAGES)
def test_player_script_is_within_size_limit(sample_site, language):
    page = (sample_site / "output/puzzles/10x10-expert/1.html").read_text()
    scripts = re.findall(r'<script[^>]* src="../../([^"]+)"', page)
    jobs = {
        target.path: target.job
        for target in create_asset_targets(Theme.load(language_code=language))
    }
    assert 2000 < sum(len(gzip.compress(jobs[name].render())) for name in scripts) <= 13_000

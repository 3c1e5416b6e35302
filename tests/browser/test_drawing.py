"""Drawing and removing rooms and pencil marks."""

from playwright.sync_api import expect

from player import SIX_ROOM, WRONG_FOUR_ROOM


def test_cancel_over_room_keeps_room(open_player):
    player = open_player()
    mouse = player.page.mouse
    player.click_cells(*SIX_ROOM, (4, 4))
    player.click_cells((1, 1), button="right")
    assert (player.edit_count, player.pressed_count) == (1, 0)
    for cancel in (
        lambda: player.page.keyboard.press("Escape"),
        lambda: (mouse.down(button="right"), mouse.up(button="right")),
    ):
        player.drag_cells((1, 4), (2, 2), release=False)
        cancel()
        mouse.up()
        assert (player.edit_count, player.pressed_count) == (1, 0)


def test_new_room_replaces_previous_room_in_one_edit(open_player):
    player = open_player()
    keyboard = player.page.keyboard
    player.drag_cells(*WRONG_FOUR_ROOM)
    old_ledger = player.ledger
    player.drag_cells((1, 3), (2, 4))
    assert player.page.locator(":focus-visible").count() == 0  # a focus ring resembles a corner
    new_ledger = ["2 × 2 from row 1, column 3 to row 2, column 4, area 4"]
    assert (player.edit_count, player.ledger) == (2, new_ledger)
    player.drag_cells((1, 3), (2, 4))
    assert (player.edit_count, player.status) == (2, "That is already there.")
    keyboard.press("Control+z")
    assert (player.edit_count, player.ledger) == (1, old_ledger)
    player.page.reload()
    keyboard.press("Control+Shift+Z")
    assert (player.edit_count, player.ledger) == (2, new_ledger)


def test_movement_below_drag_threshold_is_a_click(open_player):
    player = open_player()
    mouse, box = player.page.mouse, player.get_cell((1, 1)).bounding_box()
    x, y = box["x"] + box["width"], box["y"] + box["height"]
    mouse.move(x - 2, y - 2)
    mouse.down()
    mouse.move(x + 2, y + 2)
    mouse.up()
    assert player.status.startswith("First corner: row 1, column 1.")


def test_delete_removes_hovered_or_focused_room(open_player):
    player = open_player()
    keyboard = player.page.keyboard
    for corners in [SIX_ROOM, ((1, 3), (2, 4)), ((4, 1), (4, 4))]:
        player.drag_cells(*corners)
    player.page.mouse.move(**player.get_centre((1, 1)))
    keyboard.press("Delete")
    assert player.status.startswith("Removed the room 2 × 3")
    player.page.mouse.move(**player.get_centre((4, 1)))
    for key in ["ArrowUp", "ArrowUp", "Delete"]:
        keyboard.press(key)
    assert player.status.startswith("Removed the room 2 × 2")


def test_pencil_marks_merge_undo_and_persist(open_player):
    player = open_player()
    player.press_buttons("Pencil")
    player.drag_cells((1, 2), (2, 2))
    player.click_cells((2, 1), (2, 2))  # without a clue, so it extends the mark
    square = "2 × 2 from row 1, column 1 to row 2, column 2"
    assert player.notes == [player.status] == [f"Pencilled for the 6: {square}."]
    name = f"Row 2, column 1, empty, pencilled for the 6, {square}"
    assert player.page.get_by_role("button", name=name, exact=True).count() == 1
    for corners, reason in [
        ([(3, 1), (3, 2)], "no clue"),
        ([(3, 2), (3, 4)], "3 × 1 is 3, but the clue is 2"),
        ([(2, 2), (2, 3)], "overlaps a pencil mark"),
        ([(1, 2), (2, 3)], "has 2 clues"),
    ]:
        player.drag_cells(*corners)
        assert reason in player.status
    player.page.reload()
    assert (player.edit_count, len(player.notes), player.ledger) == (2, 1, [])
    player.press_buttons("Undo last edit")
    assert player.notes == ["Pencilled for the 6: 1 × 2 from row 1, column 2 to row 2, column 2."]
    player.solve_board()
    assert player.is_won


def test_pencil_mode_by_keyboard_and_shift(open_player):
    player = open_player()
    keyboard = player.page.keyboard
    player.get_cell((4, 2)).focus()
    for key in ["p", "Enter", "ArrowRight", "Enter", "p"]:
        keyboard.press(key)
    keyboard.down("Shift")
    player.drag_cells((1, 3), (2, 4))  # a whole room, but in pencil
    keyboard.up("Shift")
    assert (len(player.notes), player.ledger) == (2, [])
    player.drag_cells(*WRONG_FOUR_ROOM)  # overlaps another mark, and excludes its own
    assert (len(player.notes), len(player.ledger)) == (1, 1)
    player.click_cells((4, 2), button="right")
    assert (player.notes, len(player.ledger)) == ([], 1)
    keyboard.press("Shift+Tab")
    for coordinates in SIX_ROOM:  # a screen reader clicks without a key event
        player.get_cell(coordinates).focus()
        player.get_cell(coordinates).dispatch_event("click")
    assert (player.notes, len(player.ledger)) == ([], 2)


def test_pencil_mark_is_redrawn_smaller_or_elsewhere(open_player):
    player = open_player()
    player.press_buttons("Pencil")
    for corners, expected_box in [
        (((1, 1), (2, 2)), "2 × 2 from row 1, column 1 to row 2, column 2"),
        (((1, 2), (2, 2)), "1 × 2 from row 1, column 2 to row 2, column 2"),
        (((1, 2), (1, 4)), "3 × 1 from row 1, column 2 to row 1, column 4"),
    ]:
        player.drag_cells(*corners)
        assert player.notes == [f"Pencilled for the 6: {expected_box}."]


def test_correctly_pencilled_board_offers_to_finish(open_player):
    player = open_player()
    first, *others, last = player.corners
    player.drag_cells(*first)
    player.press_buttons("Pencil")
    for corners in [*others, ((4, 1), (4, 3))]:
        player.drag_cells(*corners)
    assert player.get_button("Finish the board").is_hidden()
    player.drag_cells(*last)
    assert player.status.endswith("Every room is pencilled.")
    player.press_buttons("Finish the board")
    assert (player.is_won, player.edit_count) == (True, 6)
    assert player.status.endswith("with no hints.")


def test_sliding_off_board_abandons_drag(open_player):
    player = open_player()
    mouse, board = player.page.mouse, player.page.get_by_role("grid").bounding_box()
    for overshoot, expected_count in [(80, 0), (10, 1)]:
        player.drag_cells((4, 1), (4, 4), release=False)
        mouse.move(board["x"] + board["width"] + overshoot, board["y"] + board["height"] - 5)
        assert player.page.locator(".draft").is_visible() == bool(expected_count)
        mouse.up()
        assert (player.edit_count, player.pressed_count) == (expected_count, 0)


def test_long_press_removes_room_then_mark(open_player):
    player = open_player(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 640})
    assert "Drag from corner to corner" in player.status
    player.press_buttons("Pencil")
    player.drag_cells((1, 1), (1, 2))
    player.press_buttons("Pencil")
    player.drag_cells(*SIX_ROOM)
    for expected_status in ["Removed the room", "Removed the pencil mark"]:
        player.send_touch("Start", player.get_centre((1, 1)))
        expect(player.page.get_by_role("status")).to_contain_text(expected_status)
        player.send_touch("End")
        assert player.pressed_count == 0
    assert (player.ledger, player.notes, player.edit_count) == ([], [], 4)


def test_tool_responds_to_tap_after_quick_drag(open_player):
    player = open_player(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 640})
    box = player.get_button("Undo last edit").bounding_box()
    start, *moves = player.get_centres([(4, 1), (4, 2), (4, 3), (4, 4)])
    player.page.evaluate("addEventListener('touchmove', (e) => (isCancelled = e.defaultPrevented))")
    player.send_touch("Start", start)
    for point in moves:
        player.send_touch("Move", point)
    player.send_touch("End")
    player.page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
    expect(player.page.get_by_role("status")).to_contain_text("Removed the room")
    assert player.page.evaluate("isCancelled")  # a fling needs a speed that a busy machine lacks

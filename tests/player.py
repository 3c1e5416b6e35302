"""A page object that uses roles and accessible names. Rows and columns count from 1."""

import re
from functools import cached_property

# Corners of two rooms on puzzles/first-steps/1.html.
SIX_ROOM = ((1, 1), (3, 2))
WRONG_FOUR_ROOM = ((1, 3), (4, 3))

BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw Error() }})"
GET_CELL_CENTRES = """(grid, names) => names.map((name) => {
    const box = grid.querySelector(`[aria-label^="${name}"]`).getBoundingClientRect()
    const frame = window.frameElement?.getBoundingClientRect() ?? {x: 0, y: 0}
    return {x: frame.x + box.x + box.width / 2, y: frame.y + box.y + box.height / 2}
})"""

GET_STATUS_TEXT = """(status, excludedSelector) => [...status.childNodes]
    .filter((node) => !node.matches?.(excludedSelector))
    .map((node) => node.textContent).join("").replaceAll("\\xa0", " ").trim()"""


class Player:
    def __init__(self, page, rooms=(), container=None):
        self.page = page
        self.root = container or page
        self.corners = [((y + 1, x + 1), (y + height, x + width)) for y, x, height, width in rooms]

    def get_cell(self, coordinates):
        return self.root.get_by_role(
            "button", name=f"Row {coordinates[0]}, column {coordinates[1]},"
        )

    def get_centre(self, coordinates):
        return self.get_centres([coordinates])[0]

    def get_centres(self, cells):
        # One query by aria-label for all cells, because a query by role is slow.
        names = [f"Row {row}, column {column}," for row, column in cells]
        return self.root.locator("[role=grid]:not([hidden])").evaluate(GET_CELL_CENTRES, names)

    def click_cells(self, *cells, button="left"):
        for point in self.get_centres(cells):
            self.page.mouse.click(**point, button=button)

    def drag_cells(self, first, last, release=True):
        start, end = self.get_centres([first, last])
        self.page.mouse.move(**start)
        self.page.mouse.down()
        self.page.mouse.move(**end)
        if release:
            self.page.mouse.up()

    def send_touch(self, kind, *points):
        """Send a touch event. `kind` is Start, Move, End or Cancel, and each finger has a point."""
        fingers = [point | {"id": number} for number, point in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": fingers}
        self._devtools_session.send("Input.dispatchTouchEvent", event)

    @cached_property
    def _devtools_session(self):
        return self.page.context.new_cdp_session(self.page)

    def solve_board(self):
        self.click_cells(*(corner for corners in self.corners for corner in corners))

    def get_button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press_buttons(self, *names):
        for name in names:
            self.get_button(name).click()

    @property
    def status(self):
        """The live region's text for a screen reader."""
        return self.root.get_by_role("status").evaluate(GET_STATUS_TEXT, "[aria-hidden]")

    @property
    def visible_status(self):
        return self.root.get_by_role("status").evaluate(GET_STATUS_TEXT, ".unseen")

    @property
    def is_won(self):
        return self.status.startswith("Solved!")

    @property
    def edit_count(self):
        return int(re.search(r"\d+", self.root.get_by_text("Edits:").text_content())[0])

    @property
    def ledger(self):
        return self.root.locator("[aria-label='Room ledger'] li").all_text_contents()

    @property
    def notes(self):
        return self.root.locator(".notes li:not([hidden])").all_text_contents()

    @property
    def pressed_count(self):
        return self.root.get_by_role("grid").get_by_role("button", pressed=True).count()

    @property
    def focused_name(self):
        return self.page.evaluate(
            "document.activeElement.ariaLabel ?? document.activeElement.innerText"
        )

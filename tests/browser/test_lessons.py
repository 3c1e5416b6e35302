"""The lessons are played on a live board, and the language switch keeps the visitor's place."""

import pytest

from player import SIX_ROOM, WRONG_FOUR_ROOM, Player
from support import SMALL_SITE, build_site, start_command, write_file

PHONE = {"viewport": {"width": 360, "height": 640}}
# The corners of the first dashed or shaded shape on the board, counting from 1.
GET_SHOWN_CORNERS = """(root) => {
    const shape = root.querySelector(".drawing .stranded") ? ".supposed" : ".gain"
    const { style } = root.querySelector(`.drawing ${shape}`)
    const [top, left, height, width] = ["top", "left", "height", "width"].map(
        (name) => +style.getPropertyValue(`--${name}`))
    return [[top + 1, left + 1], [top + height, left + width]]
}"""


def open_lesson(open_page, name, **options):
    page = open_page(f"learn/{name}.html", **options)
    return Player(page, container=page.locator(".lesson"))


def test_first_lesson_fits_first_screen_and_gives_feedback(open_page):
    lesson = open_lesson(open_page, "index", **PHONE)
    board = lesson.root.get_by_role("grid").bounding_box()
    assert board["y"] + board["height"] <= 640
    assert lesson.status.startswith("The ringed 6 fits only one way.")
    lesson.drag_cells(*WRONG_FOUR_ROOM)
    assert (lesson.status[:10], lesson.ledger) == ("Not quite.", [])
    lesson.drag_cells(*SIX_ROOM)
    assert (lesson.status[:6], len(lesson.ledger)) == ("Right!", 1)
    assert lesson.page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize(
    ("name", "number", "expected_prompt"),
    [
        ("shared-cells", 2, "cells that they share"),
        ("sole-reach", 3, "can reach the ringed cell"),
        ("squeeze", 4, "dashed shape"),
        ("what-if", 5, "Suppose"),
    ],
)
def test_lesson_prompts_its_technique_and_ends_solved(
    open_page, catalog, name, number, expected_prompt
):
    lesson, prompts = open_lesson(open_page, name), []
    while "solved it" not in lesson.status:
        prompts.append(lesson.status)
        assert len(prompts) < 30
        if lesson.get_button("Next step").is_visible():
            lesson.press_buttons("Next step")
            continue
        if lesson.get_button("Show me").is_visible():
            lesson.press_buttons("Show me")
        lesson.drag_cells(*lesson.root.evaluate(GET_SHOWN_CORNERS))
        assert lesson.status.startswith("Right!")
    assert any(expected_prompt in prompt for prompt in prompts[:6])
    assert len(lesson.ledger) == len(catalog[f"puzzles/lessons/{number}.html"]["rooms"])


def test_language_switch_keeps_puzzle_and_404_page_follows_language(site_directory, browser):
    config = SMALL_SITE.replace("count = 3", "count = 3\npages = 1")
    write_file(site_directory / "content/site.toml", f'languages = ["en", "de"]{config}')
    build_site(site_directory)
    with start_command("serve", site_directory, "--port", 0, "--clean-urls") as server:
        try:
            url = next(line for line in server.stderr if line.startswith("Serving")).split()[2]
            page = browser.new_page()
            page.goto(f"{url}puzzles/easy/play.html?n=3")
            page.get_by_role("link", name="Deutsch").click()
            page.get_by_role("heading", name="Nr. 3").wait_for()
            assert page.url == f"{url}de/puzzles/easy/play?n=3"
            # GitHub Pages serves only the root's 404 page, whose script loads the German one.
            error_page = site_directory / "output/404.html"
            page.route("**/such/page", lambda route: route.fulfill(status=404, path=error_page))
            page.goto(f"{url}de/no/such/page")
            page.locator("html[lang=de]").wait_for()
            assert "room" not in page.get_by_role("heading").text_content()
            assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
            page.close()
        finally:
            server.terminate()

"""The main tasks of a visitor, in Firefox and WebKit. Run them with `make test-browsers`."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support import SMALL_SITE, build_site, read_records, write_file

STATUS = "document.querySelector('.status')?.textContent"


@pytest.fixture(scope="module")
def built_site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    config = SMALL_SITE.replace("count = 3", "count = 30\npages = 2")
    write_file(directory / "content/site.toml", f"lessons = true{config}")
    build_site(directory)
    return directory


@pytest.fixture(scope="module")
def root_url(built_site):
    handler = partial(SimpleHTTPRequestHandler, directory=built_site / "output")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def draw_room(browser, top, left, height, width):
    corners = [(top + 1, left + 1), (top + height, left + width)]
    browser.drag_mouse(*(f'[aria-label^="Row {row}, column {column},"]' for row, column in corners))


@pytest.mark.parametrize(("number", "path"), [(1, "1.html"), (20, "play.html?n=20")])
def test_board_is_solved_and_stays_solved_after_reload(browser, built_site, root_url, number, path):
    section = (built_site / "puzzles.lock").read_text().partition("[easy]")[2]
    game_id = section.partition(f"\n{number} ")[2].split()[0]
    browser.open_url(f"{root_url}puzzles/easy/{path}")
    for room in read_records("check", game_id)[0]["rooms"]:
        draw_room(browser, *room)
    assert browser.evaluate_script(STATUS).startswith("Solved!")
    browser.open_url(f"{root_url}puzzles/index.html")
    browser.open_url(f"{root_url}puzzles/easy/{path}")
    assert browser.wait_for_script(STATUS).startswith("Solved!")


def test_new_sheet_has_other_boards(browser, root_url):
    sheet_text = (
        "document.querySelector('.sheet svg') && document.querySelector('.sheet').textContent"
    )
    browser.open_url(f"{root_url}sheets.html")
    first_text = browser.wait_for_script(sheet_text)
    browser.drag_mouse("#deal", "#deal")
    browser.wait_for_script(f"({sheet_text}) !== {first_text!r}")
    assert browser.evaluate_script("document.querySelectorAll('.sheet svg').length") >= 2


def test_lesson_accepts_move_and_service_worker_stores_site(browser, root_url):
    browser.open_url(f"{root_url}learn/index.html")
    draw_room(browser, 0, 0, 3, 2)
    assert browser.evaluate_script(STATUS).startswith("Right!")
    assert browser.wait_for_script("document.documentElement.dataset.offline") == "ready"

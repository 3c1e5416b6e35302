"""progress.html: its statistics, its path, and the export and import of saved games."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from player import SIX_ROOM, WRONG_FOUR_ROOM, Player
from support import ROOT, SMALL_SITE, build_site, write_file

BOARD_PAGE = "puzzles/first-steps/1.html"
# An exported file of format version 1, with games of versions 1 and 2.
EXPORT_PATH = ROOT / "tests/fixtures/progress-1.json"
LIMIT_WRITES = """() => {
    const { setItem } = Storage.prototype
    let writeCount = 0
    Storage.prototype.setItem = function (...values) {
        if (++writeCount === 3) throw new DOMException("", "QuotaExceededError")
        setItem.apply(this, values)
    }
}"""


@pytest.fixture
def navigate(sample_site):
    return lambda page, name: page.goto(f"{(sample_site / 'output').as_uri()}/{name}")


def read_storage(page):
    storage = page.evaluate("({...localStorage})")
    storage.pop("shikaku-press:persistence-requested", None)
    return {name.removeprefix("shikaku-press:"): json.loads(text) for name, text in storage.items()}


def export_progress(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export progress").click()
    assert download.value.suggested_filename == "shikaku-progress-2027-03-10.json"
    return Path(download.value.path()).read_text()


def import_progress(page, text):
    """Return the resulting message."""
    status = page.get_by_role("status")
    status.evaluate("(status) => status.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import progress").click()
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": text.encode()}
    chooser.value.set_files(file)
    expect(status).not_to_be_empty()
    return status.text_content()


def read_figures(container):
    texts = container.locator("dt, dd").filter(visible=True).all_text_contents()
    return dict(zip(texts[::2], texts[1::2], strict=True))


def test_page_shows_counts_times_and_streaks(open_page, create_storage_script):
    results = {f"daily/2027-03-0{day}.html": {"seconds": 60 * day} for day in (1, 2, 3, 8, 9)}
    results["daily/2027-03-04.html"] = {"seconds": 5, "hints": 3, "day": "2027-03-09"}
    script = create_storage_script(results, ["puzzles/7x7-easy/2.html"])
    page = open_page("puzzles/index.html", script=script)
    page.get_by_role("main").get_by_role("link", name="Your progress").click()
    sections = page.locator(".records section").filter(visible=True)
    expect(sections.get_by_role("heading")).to_have_text(["Daily puzzles", "7×7 Easy"])
    totals = {"Solved": "6", "Solved without hints": "5", "Begun": "1"}
    assert read_figures(page.locator("#totals")) == totals
    assert read_figures(sections.first) == {
        "Current streak": "2 days in a row",
        "Longest streak": "3 days in a row",
        "Solved": "6",
        "Best time": "1:00",
        "Median time": "3:00",
        "Best time with hints": "0:05",
    }


def test_stored_export_imports_completely_and_exports_again(open_page, navigate):
    page = open_page("progress.html", timezone_id="UTC")
    assert page.get_by_text("not played in this browser").is_visible()
    text = EXPORT_PATH.read_text()
    assert import_progress(page, text) == "Imported. Puzzles with new progress: 3."
    records = json.loads(text)["records"]
    expect(page.get_by_role("heading", name="First steps")).to_be_visible()
    assert records.items() <= read_storage(page).items()  # which adds a location for version 1
    assert json.loads(export_progress(page))["records"] == read_storage(page)
    assert import_progress(page, text) == "Imported. Puzzles with new progress: 0."
    navigate(page, BOARD_PAGE)
    assert len(Player(page).ledger) == 2


def test_import_keeps_both_attempts_and_wins(open_player, navigate):
    players = [open_player(timezone_id="UTC"), open_player(timezone_id="UTC")]
    players[0].solve_board()
    players[1].drag_cells(*WRONG_FOUR_ROOM)
    for player in players:
        navigate(player.page, "progress.html")
    texts = [export_progress(player.page) for player in players]
    for player, text in zip(players, reversed(texts), strict=True):
        assert import_progress(player.page, text).endswith("new progress: 1.")
        assert import_progress(player.page, text).endswith("new progress: 0.")
        assert read_figures(player.page.locator("#totals"))["Solved"] == "1"
        navigate(player.page, BOARD_PAGE)
        edit_count = player.edit_count
        player.press_buttons("Bring back my attempt")
        assert {edit_count, player.edit_count} == {1, 4}


def test_import_of_earlier_state_keeps_continued_game(open_player, navigate):
    player = open_player(timezone_id="UTC")
    player.drag_cells(*SIX_ROOM)
    navigate(player.page, "progress.html")
    text = export_progress(player.page)
    navigate(player.page, BOARD_PAGE)
    player.drag_cells((4, 1), (4, 4))
    navigate(player.page, "progress.html")
    expected_storage = read_storage(player.page)
    assert import_progress(player.page, text).endswith("new progress: 0.")
    assert read_storage(player.page) == expected_storage


def test_import_keeps_better_time_and_earlier_day(open_page):
    page = open_page("progress.html")
    text, name = EXPORT_PATH.read_text(), "solved:2/2/2g2g"
    imported = {"seconds": 40, "hints": 0, "peeked": False, "day": "2027-03-05"}
    assert json.loads(text)["records"][name] == imported
    for stored, expected in [
        ({"seconds": 9, "hints": 2, "day": "2027-03-01"}, imported | {"day": "2027-03-01"}),
        ({"seconds": 30, "day": "2027-03-09"}, {"seconds": 30, "day": "2027-03-05"}),
        (True, {"seconds": 40, "hints": 0, "peeked": False}),
    ]:
        page.evaluate(f"localStorage['shikaku-press:{name}'] = '{json.dumps(stored)}'")
        import_progress(page, text)
        assert read_storage(page)[name] == expected


def test_failed_import_changes_nothing_and_gives_reason(open_player, navigate):
    player = open_player()
    page, text = player.page, EXPORT_PATH.read_text()
    player.drag_cells(*WRONG_FOUR_ROOM)
    navigate(page, "progress.html")
    expected_storage = read_storage(page)
    page.evaluate(LIMIT_WRITES)
    for file_text, reason in [
        ("", "cannot be read as JSON"),
        (text[:200], "cannot be read as JSON"),
        ("null", "does not come from"),
        ('{"puzzles": []}', "does not come from"),
        (json.dumps(json.loads(text) | {"version": 2}), "newer version"),
        (json.dumps(json.loads(text) | {"records": None}), "damaged"),
        (text.replace("40", "41"), "damaged"),
        (text, "storage is full"),
    ]:
        message = import_progress(page, file_text)
        assert reason in message
        assert message.endswith("Nothing was changed.")
        assert read_storage(page) == expected_storage


@pytest.mark.parametrize("own_path", ["pages/progress.md", "static/progress.html"])
def test_owner_page_keeps_its_path(site_directory, open_page, own_path):
    write_file(site_directory / "content/site.toml", f'languages = ["en", "de"]{SMALL_SITE}')
    write_file(site_directory / "content" / own_path, "# Building works")
    build_site(site_directory)
    assert "Building works" in (site_directory / "output/progress.html").read_text()
    page = open_page("de/index.html", root=(site_directory / "output").as_uri() + "/")
    page.get_by_role("main").get_by_role("link", name="Ihr Fortschritt").click()
    expect(page.get_by_role("button", name="Fortschritt exportieren")).to_be_visible()
    assert page.url.endswith("/de/progress-2.html")

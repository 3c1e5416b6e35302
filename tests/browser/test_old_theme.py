"""A site that overrides every page template and style sheet with its copy from version 0.2."""

import json
import shutil

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from playwright.sync_api import expect

from player import Player
from support import BOOKLET, ROOT, SMALL_SITE, build_site, read_catalog, write_file

THEME_DIRECTORY = ROOT / "tests/fixtures/theme-0.2"
SITE_SETTINGS = """
base_url = "https://example.org/"
daily = { size = "6x6", days_ahead = 1 }
"""


@pytest.fixture(scope="module")
def old_site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("old-theme")
    shutil.copytree(THEME_DIRECTORY, directory / "templates")
    with (directory / "templates/parts/footer.html").open("a") as file:
        file.write("<!-- overridden -->")
    write_file(
        directory / "content/site.toml", SITE_SETTINGS + SMALL_SITE + "pages = 2\n" + BOOKLET
    )
    write_file(directory / "content/pages/about.md", "# About\n\n[[play easy/2]]\n")
    build_site(directory)
    return directory


@pytest.fixture
def open_old_page(open_page, old_site):
    return lambda path, **options: open_page(path, (old_site / "output").as_uri() + "/", **options)


def test_old_theme_builds_pages_and_booklet(old_site):
    for path in ["index", "about", "sheets", "downloads", "daily/index", "puzzles/easy/1"]:
        assert "<!-- overridden -->" in (old_site / f"output/{path}.html").read_text()
    assert next(old_site.glob("output/**/all*.pdf")).read_bytes().startswith(b"%PDF-")


def test_old_theme_plays_and_shows_progress(open_old_page, old_site):
    catalog = read_catalog(old_site)
    page = open_old_page("index.html")
    Player(page, catalog["daily/2027-03-10.html"]["rooms"]).solve_board()
    expect(page.locator(".schedules li")).to_contain_text("1 day in a row")
    expect(page.get_by_role("status")).to_contain_text("1 day in a row")
    page.get_by_role("link", name="Your progress").last.click()
    expect(page.get_by_text("1 day in a row")).to_have_count(2)
    page.get_by_role("link", name="About").click()
    player = Player(page, catalog["puzzles/easy/2.html"]["rooms"])
    player.press_buttons("Hint")
    player.solve_board()
    assert player.is_won
    page.get_by_role("link", name="Puzzles", exact=True).click()
    page.get_by_text("1 solved").click()
    expect(page.get_by_text("You have solved 1 of 3.")).to_be_visible()


def test_old_theme_gets_new_controls_and_styles(open_old_page):
    player = Player(open_old_page("puzzles/easy/1.html"))
    player.press_buttons("Hint", "Show time", "Retry this board")
    expect(player.page.get_by_role("timer")).to_have_css("font-weight", "700")
    assert player.page.locator(".message").get_by_text("Bring back my attempt").is_visible()


def test_old_theme_makes_sheet_with_solutions(open_old_page):
    page = open_old_page("sheets.html")
    expect(page.get_by_role("img", name="clues")).to_have_count(2)
    page.get_by_label("Number of puzzles").fill("3")
    page.get_by_label("Title or class").fill("Class 4")
    page.get_by_role("button", name="Show solutions").click()
    expect(page.get_by_role("img", name="with the answer")).to_have_count(3)
    expect(page.get_by_text("Class 4")).to_have_count(2)


def test_old_theme_plays_puzzle_without_page(open_old_page):
    page = open_old_page("puzzles/easy/2.html")
    page.get_by_role("link", name="New puzzle").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("6×5 Easy, no. 3")
    assert "/puzzles/easy/play.html?n=3&embed" in page.locator(".snippet").text_content()
    Player(page, json.loads(page.locator(".player script").text_content())["answer"]).solve_board()
    page.get_by_role("link", name="6×5 Easy").click()
    expect(page.get_by_role("link", name="3 Solved", exact=True)).to_be_visible()


def test_old_theme_messages_stay_in_catalog():
    with (ROOT / "templates/languages/messages.pot").open("rb") as file:
        catalog = read_po(file)
    extractors = [("static/**", "ignore"), ("**", "jinja2.ext:babel_extract")]
    messages = {item[2] for item in extract_from_dir(THEME_DIRECTORY, extractors)}
    assert len(messages) > 100
    # Scripts replace the button with the first text, and never show the notice with the second.
    assert {message for message in messages if message not in catalog} == {
        "Deal only the new ones",
        "It is a new day. This board will wait in the archive.",
    }

from io import BytesIO
from xml.etree import ElementTree

import pdfplumber
import pytest
from axe_playwright_python.sync_playwright import Axe

from support import MARKUP_TEXT, build_site, write_file

PAGE_PATHS = [
    "index.html",
    "puzzles/index.html",
    "puzzles/7x7-easy/index.html",
    "puzzles/7x7-expert/1.html",
    "puzzles/7x7-medium/index.html",
    "puzzles/7x7-medium/play.html?n=4",
    "daily/index.html",
    "progress.html",
    "learn/what-if.html",
    "placement-study.html",
    "sheets.html?solutions",
    "downloads.html",
    "404.html",
]
FIND_VIOLATIONS = """async () => {
    const {violations} = await axe.run({preload: false, resultTypes: ['violations']})
    return violations.map(({id, nodes}) => [id, nodes.map((node) => node.html)])
}"""


def print_page_texts(page, paper):
    with pdfplumber.open(BytesIO(page.pdf(format=paper))) as document:
        return [sheet.extract_text() for sheet in document.pages]


@pytest.mark.parametrize("name", PAGE_PATHS)
def test_page_passes_axe_and_fits_viewport(open_page, server_url, name):
    page = open_page(name, root=server_url)
    page.get_by_role("heading", level=1).wait_for()
    if "expert" in name:
        for _ in range(5):
            page.locator("[data-do=hint]").dispatch_event("click")
    page.evaluate(Axe().axe_script)
    for scheme, width in [("light", 1280), ("dark", 320)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate(FIND_VIOLATIONS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_forced_colours_show_walls_and_clues(open_player):
    player = open_player(forced_colors="active", color_scheme="dark")
    player.click_cells((1, 1), (3, 2))
    paper, clue, wall = player.page.evaluate("""[
        getComputedStyle(document.querySelector('.board')).backgroundColor,
        getComputedStyle(document.querySelector('.clues')).fill,
        getComputedStyle(document.querySelector('.pieces .room'), '::after').borderTopColor]""")
    assert (paper, clue, wall) == ("rgb(0, 0, 0)", "rgb(255, 255, 255)", "rgb(255, 255, 255)")


def test_board_is_visible_without_javascript(open_page):
    page = open_page("puzzles/first-steps/1.html", java_script_enabled=False)
    assert page.get_by_role("img", name="Shikaku board, 4×4").text_content() == "6424"
    assert page.get_by_role("button").count() == 0


def test_puzzle_page_prints_on_one_sheet(site_directory, open_page):
    tall = "6x50\n" + "6 . . . . .\n" * 50
    wide = "5 " * 50 + ("\n" + ". " * 50) * 4
    boards = ["4 . . .\n" * 4, tall, wide]
    write_file(site_directory / "content/puzzles/own.txt", "\n".join(boards))
    build_site(site_directory)
    root = (site_directory / "output").as_uri() + "/"
    page = open_page("404.html", root=root)
    for number in (1, 2, 3):
        page.goto(f"{root}puzzles/own/{number}.html")
        for paper in ("A4", "Letter"):
            (text,) = print_page_texts(page, paper)
            assert f"no. {number}" in text
            assert "Hint" not in text


def test_zoomed_board_prints_every_clue(open_player):
    player = open_player("puzzles/20x20-easy/1.html", viewport={"width": 360, "height": 640})
    expected_texts = print_page_texts(player.page, "A4")
    player.press_buttons("Zoom")
    assert print_page_texts(player.page, "A4") == expected_texts
    player.page.emulate_media(media="print")
    assert player.page.locator(".stage").evaluate("s => s.scrollHeight - s.clientHeight") == 0


@pytest.mark.parametrize(
    ("name", "expected_text"),
    [
        ("puzzles/7x7-easy/1.html", "7×7 Easy, no. 1"),
        ("puzzles/7x7-medium/play.html?n=4", "7×7 Medium, no. 4"),
        ("puzzles/short/2027-03-09.html", "Tuesday, 9 March 2027 The short daily Easy 5×5"),
    ],
)
def test_heading_states_each_fact_once(open_page, name, expected_text):
    about = open_page(name).locator(".about")
    assert " ".join(about.text_content().split()) == expected_text


def test_site_settings_are_applied_and_escaped(site_directory, open_page):
    text = f"'''{MARKUP_TEXT}'''"
    settings = f"""
        title = {text}
        description = {text}
        footer = {text}
        logo = "my logo.svg"
        base_url = "https://example.org/a&b"
        navigation = [{{ title = {text}, link = "sheets.html" }}]
        colours.accent = "#123456"
        daily = {{ size = "6x6", days_ahead = 1 }}
        collections = [{{ slug = "a", size = "5x5", count = 2, title = {text}, author = {text} }}]
    """
    write_file(site_directory / "content/site.toml", settings)
    write_file(
        site_directory / "content/static/my logo.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>'
    )
    build_site(site_directory)
    root = (site_directory / "output").as_uri() + "/"
    page = open_page("puzzles/a/1.html", root=root)
    assert page.title() == f"Shikaku: {MARKUP_TEXT}, no. 1 · {MARKUP_TEXT}"
    assert (
        page.get_by_text(MARKUP_TEXT, exact=True).count() == 5
    )  # brand, link, collection, embed credit and footer
    assert page.locator(".novice a").evaluate("a => getComputedStyle(a).color") == "rgb(18, 52, 86)"
    assert page.locator(".brand img").get_attribute("src") == "../../my%20logo.svg"
    feed = ElementTree.parse(site_directory / "output/feed.xml")
    assert feed.find("{*}title").text == f"{MARKUP_TEXT} · Daily puzzles"
    assert feed.find("{*}entry/{*}id").text == "https://example.org/a&b/daily/2027-03-10.html"

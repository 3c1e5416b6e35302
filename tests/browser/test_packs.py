"""Puzzles that are played from packs, and progress through large collections."""

import gzip
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from player import Player
from shikaku_press import check, read
from shikaku_press.formats.puzz_link import format_link_body
from support import MARKUP_TEXT, build_site, read_catalog, write_file

SETTINGS = f"""
title = "Packs"
base_url = "https://example.org/"
beginner_board = "many/300"
collections = [
    {{ slug = "many", size = "6x6", grade = "beginner", count = 401, pages = 2 }},
    {{ slug = "expert", size = "9x8", grade = "expert", count = 3, title = '''{MARKUP_TEXT}''' }},
    {{ slug = "large", size = "17x16", placement = "middle", areas = [2, 6, 18, 20], count = 2 }},
    {{ slug = "mixed", size = "8x8", symmetry = "none", count = 6 }},
    {{ slug = "shapes", pattern = "shapes.txt", count = 5 }},
    {{ slug = "more-shapes", pattern = "shapes.txt", count = 9, pages = 1 }},
]
"""
PATTERNS = f"""
# title: {MARKUP_TEXT}
# author: Zoë
? . . . . ?
. . ? ? . .
. ? . . ? .
. . ? ? . .
? . . . . ?

. ? . . . ? .
? . . ? . . ?
. . ? . ? . .
. ? . . . ? .
. . ? . ? . .
? . . ? . . ?
"""
# Everything that depends on the puzzle. The order of rooms is not significant.
DESCRIBE_PLAYER = """() => {
    const root = document.querySelector('.player').cloneNode(true)
    const {digest, grade, ...board} = JSON.parse(root.querySelector('script').textContent)
    const drawings = [...root.querySelectorAll('svg')].map((svg) => [
        ...['viewBox', 'aria-label'].map((name) => svg.getAttribute(name)),
        [...svg.textContent].sort(),
        [...svg.querySelectorAll('path')].flatMap((path) => path.getAttribute('d').split(/(?=M)/)
            .map((outline) => `${path.classList} ${outline}`)).sort(),
    ])
    root.querySelectorAll('script, svg, noscript, .next').forEach((element) => element.remove())
    return [document.title, {...board, answer: board.answer.sort()}, drawings, root.outerHTML]
}"""


@pytest.fixture(scope="module")
def pack_site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("packs")
    write_file(directory / "content/site.toml", SETTINGS)
    write_file(directory / "content/shapes.txt", PATTERNS)
    build_site(directory)
    return directory


@pytest.fixture
def open_pack_page(open_page, pack_site):
    return lambda path, **options: open_page(path, (pack_site / "output").as_uri() + "/", **options)


def read_locked_board(site_directory, slug, number):
    section = (site_directory / "puzzles.lock").read_text().partition(f"[{slug}]")[2]
    return read(section.partition(f"\n{number} ")[2].split()[0])[0]


def get_heading(page):
    return page.get_by_role("heading", level=1)


def list_data_scripts(page):
    sources = page.locator("script[src]").evaluate_all("scripts => scripts.map(({src}) => src)")
    paths = (urlsplit(source).path.partition("/output/")[2] for source in sources)
    return sorted(path for path in paths if not path.startswith("static/"))


def test_play_page_equals_static_page(open_pack_page, pack_site):
    page = open_pack_page("404.html")
    catalog = read_catalog(pack_site)
    assert len({entry["grade"] for path, entry in catalog.items() if "mixed" in path}) > 1
    for path in catalog:
        directory, _, name = path.rpartition("/")
        descriptions = []
        for url in (path, f"{directory}/play.html?n={name.removesuffix('.html')}"):
            page.goto(f"{(pack_site / 'output').as_uri()}/{url}")
            page.locator(".controls").wait_for()
            descriptions.append(page.evaluate(DESCRIBE_PLAYER))
        assert descriptions[1] == descriptions[0]


def test_puzzle_without_page_is_saved_solved_shared_and_counted(open_pack_page, pack_site):
    page = open_pack_page("puzzles/many/play.html?n=401")
    player = Player(page, check(read_locked_board(pack_site, "many", 401)).puzzle.rooms)
    player.press_buttons("Hint")
    assert list_data_scripts(page) == ["packs/many/401.js"]
    snippet = page.locator(".snippet").text_content()
    assert 'src="https://example.org/puzzles/many/play.html?n=401&embed"' in snippet
    page.get_by_role("link", name="Packs").click()
    page.get_by_role("link", name="6×6 Beginner, no. 401").click()
    assert player.edit_count == 1
    player.solve_board()
    player.press_buttons("Share result")
    assert "https://example.org/puzzles/many/play.html?n=401" in player.status
    page.get_by_role("link", name="6×6 Beginner").click()
    expect(page.get_by_text("You have solved 1 of 401.")).to_be_visible()
    assert page.locator("main a").count() < 70
    page.get_by_label("Puzzles", exact=True).select_option(label="401 to 401 · 1 solved")
    expect(page.get_by_role("link", name="401 Solved")).to_be_visible()
    assert list_data_scripts(page) == []
    page.get_by_label("Puzzle number").fill("77")
    page.keyboard.press("Enter")
    expect(get_heading(page)).to_have_text("6×6 Beginner, no. 77")


def test_pattern_puzzle_without_page_has_size_and_credit_of_its_pattern(open_pack_page, pack_site):
    page = open_pack_page("puzzles/more-shapes/1.html")
    page.get_by_role("link", name="New puzzle").click()
    expect(get_heading(page)).to_have_text("More shapes, no. 2")
    expect(page.locator(".facts")).to_contain_text("7×6")
    expect(page.locator(".facts")).not_to_contain_text("Zoë")
    page.get_by_role("link", name="New puzzle").click()
    expect(get_heading(page)).to_have_text(MARKUP_TEXT)
    expect(page.locator(".facts")).to_contain_text("by Zoë")
    assert page.url.endswith("play.html?n=3")
    Player(page, check(read_locked_board(pack_site, "more-shapes", 3)).puzzle.rooms).solve_board()
    page.get_by_role("link", name="More shapes").click()
    expect(page.get_by_text("You have solved 1 of 9.")).to_be_visible()


def test_new_puzzle_crosses_pages_and_packs_and_wraps(open_pack_page, pack_site):
    page = open_pack_page("puzzles/many/1.html")
    for number in (1, 3, 200, 201):
        key = format_link_body(read_locked_board(pack_site, "many", number))
        page.evaluate("(key) => localStorage[`shikaku-press:solved:${key}`] = true", key)
    directory_url = page.url.removesuffix("1.html")
    for start, expected_page in [
        ("2.html", "play.html?n=4"),
        ("play.html?n=199", "play.html?n=202"),
        ("play.html?n=401", "2.html"),
    ]:
        page.goto(directory_url + start)
        page.get_by_role("link", name="New puzzle").click()
        expect(page).to_have_url(directory_url + expected_page)
    page.goto(directory_url + "play.html")
    expect(get_heading(page)).to_have_text("6×6 Beginner, no. 2")


def test_practice_link_and_embed_keep_number(open_pack_page):
    page = open_pack_page("puzzles/many/1.html")
    page.get_by_role("link", name="Load beginner board").click()
    expect(get_heading(page)).to_have_text("6×6 Beginner, no. 300")
    assert page.url.endswith("play.html?n=300")
    page.goto(page.url + "&embed")
    expect(page.get_by_role("grid")).to_be_visible()
    credit = page.get_by_role("link", name="Packs")  # the only link in an embed
    assert credit.get_attribute("href").endswith("/many/play.html?n=300")


def test_invalid_number_and_damaged_pack_are_reported(open_page, pack_site, tmp_path):
    shutil.copytree(pack_site / "output", tmp_path, dirs_exist_ok=True)
    write_file(tmp_path / "packs/many/201.js", "")
    page = open_page("404.html", tmp_path.as_uri() + "/")
    play_url = f"{tmp_path.as_uri()}/puzzles/many/play.html"
    for number in ["0", "402", "-1", "1.5", "1e1", "x", ""]:
        page.goto(f"{play_url}?n={number}")
        expect(page.get_by_text("numbers run from 1 to 401")).to_be_visible()
        assert page.locator(".player").count() == 0
    page.goto(f"{play_url}?n=201")
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    shutil.copy(pack_site / "output/packs/many/201.js", tmp_path / "packs/many")
    page.get_by_role("button", name="Try again").click()
    expect(get_heading(page)).to_have_text("6×6 Beginner, no. 201")


def test_game_without_location_loads_matching_index_once(open_pack_page, pack_site):
    page = open_pack_page("index.html")
    key = format_link_body(read_locked_board(pack_site, "many", 2))
    for stored_key in (key, "6/6/of-another-site"):
        page.evaluate("(key) => localStorage[`shikaku-press:solved:${key}`] = true", stored_key)
    for expected_scripts in (["puzzles/many/boards.js"], []):
        page.reload()
        expect(page.get_by_text("1 solved")).to_be_visible()
        assert list_data_scripts(page) == expected_scripts


def test_discarded_collection_loses_its_counts(open_page, site_directory):
    build_site(site_directory)
    page = open_page("puzzles/easy/1.html", (site_directory / "output").as_uri() + "/")
    Player(page, read_catalog(site_directory)["puzzles/easy/1.html"]["rooms"]).solve_board()
    page.get_by_role("link", name="Small").click()
    expect(page.locator("[data-collection]")).to_have_text("1 solved")
    config_path = site_directory / "content/site.toml"
    write_file(config_path, config_path.read_text().replace('seed = "small"', 'seed = "other"'))
    build_site(site_directory, "--discard", "easy")
    page.reload()
    assert page.locator("[data-collection]").text_content() == ""


def test_picker_fits_phone_and_switches_size(open_page):
    page = open_page("puzzles/index.html", viewport={"width": 360, "height": 640})
    expect(page.locator(".picker")).to_be_in_viewport(ratio=1)
    assert page.locator(".picker").get_by_role("link").count() == 8
    page.get_by_text("7×7", exact=True).first.click()
    page.get_by_role("link", name="7×7 Medium 4 boards").click()
    expect(get_heading(page)).to_have_text("7×7 Medium")


def test_home_page_data_does_not_grow_with_schedule(site_directory):
    sizes = []
    for days_ahead in (1, 120):
        settings = f'title = "A"\ndaily = {{ size = "6x6", days_ahead = {days_ahead} }}'
        write_file(site_directory / "content/site.toml", settings)
        build_site(site_directory)
        sizes.append(len(gzip.compress((site_directory / "output/static/boards.js").read_bytes())))
    assert sizes[1] - sizes[0] < 120

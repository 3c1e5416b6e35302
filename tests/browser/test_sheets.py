"""The sheet maker: selection, history, codes, URLs and printed pages."""

import re
import shutil

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import ImageChops
from playwright.sync_api import expect

from player import BLOCK_STORAGE
from support import MARKUP_TEXT, build_site, read_catalog, replace_in_file, write_file

SETTINGS = f"""
title = "School"
seed = "school"
base_url = "https://example.org/school/"
collections = [
    {{ slug = "class", size = "6x6", grade = "beginner", count = 410, pages = 3 }},
    {{ slug = "medium", size = "6x6", grade = "medium", count = 4, description = "Harder." }},
    {{ slug = "easy", size = "6x6", grade = "easy", count = 4 }},
    {{ slug = "corner", size = "6x6", placement = "corner", count = 5 }},
    {{ slug = "large", size = "14x14", grade = "easy", count = 7 }},
    {{ slug = "tall", size = "4x20", count = 2, title = '''{MARKUP_TEXT}''' }},
]
booklets = [{{ slug = "book", title = "Book", collections = ["class"], count = 50 }}]
"""
OLD_SETTINGS = """
title = "Old"
collections = [{ slug = "easy", size = "6x5", grade = "easy", count = 4 }]
"""
OLD_LOCK = """shikaku-press lock 1

[easy] size=6x5 grade=easy symmetry=rotational placement=anywhere
1 6x5:b4_4g8f8g3_3b
2 6x5:5b3f6h4f8b4
3 6x5:c8a6a6n2a4a4c
4 6x5:8d4g2b4g8d4

end
"""
OLD_CODE = "B763-346M-X6W9"  # as version 0.2 printed it, for boards 4, 1 and 2
OLD_HISTORY = '["947b9b79ff", "332617aed9"]'  # as version 0.2 stored it, for boards 2 and 4
STORE_HISTORY = "if (location.search) localStorage['shikaku-press:dealt:{}'] ??= '{}'"
CORRUPT_HISTORY = STORE_HISTORY.format("corner", "{}")
COUNT_PRINTS = "window.printCount = 0; window.print = () => printCount++"
MARK_LOADED_SCRIPTS = "document.addEventListener('load', (e) => (e.target.isLoaded = true), true)"
HAS_LOADED_PACKS = "() => [...document.querySelectorAll('[src*=packs]')].every((s) => s.isLoaded)"
MILLIMETRE = 72 / 25.4


class SheetMaker:
    """A page object that uses labels and roles."""

    def __init__(self, page):
        self.page = page
        self.warning = page.get_by_role("alert")
        self.status = page.get_by_role("status")
        self.wait_for_packs()

    def wait_for_packs(self):
        self.page.wait_for_function(HAS_LOADED_PACKS, polling=10)

    def press_button(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait_for_packs()

    def select_option(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)
        self.wait_for_packs()

    def enter_text(self, label, text):
        self.page.get_by_label(label).fill(str(text))
        self.page.keyboard.press("Enter")
        self.wait_for_packs()

    def navigate_to(self, query):
        self.page.goto(self.page.url.partition("?")[0] + query)
        self.wait_for_packs()

    def navigate_back(self, expected_code):
        self.page.go_back()
        expect(self.status).to_contain_text(expected_code)

    def print_pages(self, **options):
        return list(pypdfium2.PdfDocument(self.page.pdf(**options)))

    @property
    def captions(self):
        return self.page.locator("figcaption").all_text_contents()

    @property
    def numbers(self):
        return [int(re.search(r"no\. (\d+)", caption)[1]) for caption in self.captions]

    @property
    def code(self):
        return self.page.locator(".foot .code").first.text_content().removeprefix("Code ")

    @property
    def clues(self):
        return self.page.locator(".puzzle svg").all_text_contents()


@pytest.fixture(scope="module")
def school_site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("school")
    write_file(directory / "content/site.toml", SETTINGS)
    build_site(directory, "--no-pdf")
    return directory


@pytest.fixture
def old_site(tmp_path):
    write_file(tmp_path / "content/site.toml", OLD_SETTINGS)
    write_file(tmp_path / "puzzles.lock", OLD_LOCK)
    build_site(tmp_path)
    return tmp_path


@pytest.fixture
def open_maker(open_page, school_site):
    """Each call has its own storage."""

    def open_maker(query="", site=school_site, script="", **options):
        root = (site / "output").as_uri() + "/"
        script = ";".join([MARK_LOADED_SCRIPTS, COUNT_PRINTS, script])
        return SheetMaker(open_page(f"sheets.html{query}", root, script=script, **options))

    return open_maker


def extract_text(pdf_page):
    return " ".join(pdf_page.get_textpage().get_text_range().split())


def parse_rooms(walls):
    boxes = re.findall(r"M(\d+) (\d+)H(\d+)V(\d+)", walls.get_attribute("d"))
    corners = [[int(number) // 40 for number in box] for box in boxes]
    return sorted([top, left, bottom - top, right - left] for left, top, right, bottom in corners)


def test_class_set_prints_with_title_footer_and_key(open_maker):
    sheet = open_maker()
    sheet.enter_text("Number of pages", 15)
    sheet.enter_text("Title or class", "<b>4B</b> & co")
    sheet.select_option("Where solutions go", "On their own pages")
    sheet.page.get_by_label("Rules").check()
    sheet.page.get_by_label("Name line").check()
    numbers = sheet.numbers[:30]
    sheet.page.reload()
    expect(sheet.status).to_contain_text("It prints on 18 pages.")
    texts = [extract_text(page) for page in sheet.print_pages(format="A4")]
    assert (len(texts), len(set(numbers))) == (18, 30)
    printed_pages = [
        (number, str(page_number))
        for page_number, text in enumerate(texts[:15], 1)
        for number in re.findall(r"no\. (\d+)", text)
    ]
    assert [int(number) for number, _ in printed_pages] == numbers
    assert re.findall(r"no\. (\d+) on page (\d+)", "".join(texts[15:])) == printed_pages
    for text in texts[:15]:
        assert text.startswith("<b>4B</b> & co Name Date Cut the grid")
        assert "For the solutions, enter the code at example.org/school/sheets.html" in text
    assert all(text.startswith("<b>4B</b> & co Solutions") for text in texts[15:])
    assert all(sheet.code in text for text in texts)
    assert not re.search("maker|browser|Nikoli", "".join(texts))
    assert sheet.page.locator(".puzzle .walls").count() == 0


def test_key_prints_without_colour(open_maker):
    (page,) = open_maker("?from=class&boards=1-2&solutions=alone").print_pages(
        print_background=True
    )
    red, green, blue = page.render().to_pil().convert("RGB").split()
    assert red.getextrema() == (0, 255)
    for channel in (green, blue):
        assert ImageChops.difference(red, channel).getextrema()[1] < 16


def test_twelve_weekly_sheets_use_every_puzzle_outside_booklet_once(open_maker):
    sheet, numbers = open_maker(), []
    for _ in range(12):
        sheet.navigate_to("")
        sheet.enter_text("Number of puzzles", 30)
        sheet.press_button("Print")
        numbers += sheet.numbers
    assert sorted(numbers) == list(range(51, 411))
    sheet.press_button("New sheet")
    expect(sheet.warning).to_contain_text("would repeat 30 puzzles from this site’s booklets")


def test_small_sheet_loads_only_its_pack(open_maker):
    sheet = open_maker("?from=class&boards=201-400")
    sources = sheet.page.locator("script[src*=packs]").evaluate_all("s => s.map((e) => e.src)")
    assert [re.search(r"packs/(.*)\.js", source)[1] for source in sources] == ["class/201"]


def test_code_finds_key_in_another_browser(open_maker, school_site):
    first = open_maker("?from=class&boards=2-3-1-409-410-17")
    other = open_maker("?from=large")
    spaced_code = first.code.lower().replace("-", " ")
    for text in [
        first.code,
        f" {spaced_code}",
        f"Code {first.code}",
        f"código: {spaced_code}",
        "コード " + "".join(chr(ord(character) + 0xFEE0) for character in first.code),
        first.page.locator(".foot").first.inner_text().replace("\n", " "),
    ]:
        other.press_button("New sheet")
        assert other.clues
        other.enter_text("Code from a printed sheet", text)
        assert (other.numbers, other.clues) == ([2, 3, 1, 409, 410, 17], []), text
    catalog = read_catalog(school_site)
    assert [parse_rooms(walls) for walls in other.page.locator(".walls").all()[:3]] == [
        sorted(catalog[f"puzzles/class/{number}.html"]["rooms"]) for number in (2, 3, 1)
    ]


def test_single_typing_error_never_finds_key(open_maker):
    sheet = open_maker("?from=class&boards=39-40-1-2-17")
    code = sheet.code.replace("-", "")
    typos = set()
    for index in range(len(code)):
        head, tail = code[:index], code[index:]
        typos |= {head, head + tail[1:], head + tail[:2][::-1] + tail[2:]}
        for character in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ":
            typos |= {head + character + tail[1:], head + character + tail}
    filter_valid = """async (texts) => {
        const codes = texts.map((text) => Shikaku.parseCode(text));
        const results = await Promise.all(
            codes.map((code) => code && Shikaku.resolveCode(code, Shikaku.pools)));
        return texts.filter((_, index) => results[index]);
    }"""
    assert sheet.page.evaluate(filter_valid, sorted(typos | {code})) == [code]


def test_wrong_code_keeps_sheet(open_maker):
    sheet = open_maker()
    expected = (sheet.clues, sheet.page.url)
    for text, message in [("ABC", "not a sheet’s code"), (OLD_CODE, "does not have")]:
        sheet.enter_text("Code from a printed sheet", text)
        expect(sheet.warning).to_contain_text(message)
        assert (sheet.clues, sheet.page.url) == expected


def test_old_code_survives_growth_and_renaming_but_not_replacement(open_maker, old_site):
    assert open_maker("?from=easy&boards=4-1-2", old_site).code == OLD_CODE
    config_path = old_site / "content/site.toml"
    replace_in_file(config_path, "count = 4", "count = 6")
    replace_in_file(config_path, 'slug = "easy"', 'slug = "new", formerly = "easy"')
    build_site(old_site)
    assert open_maker(f"?code={OLD_CODE}", old_site).clues == ["842484", "448833", "536484"]
    (old_site / "puzzles.lock").unlink()
    shutil.rmtree(old_site / "output")
    write_file(config_path, OLD_SETTINGS)
    build_site(old_site)
    sheet = open_maker(f"?code={OLD_CODE}", old_site)
    expect(sheet.warning).to_contain_text("replaced")
    assert sheet.numbers == []


def test_old_history_excludes_its_puzzles(open_maker, old_site):
    sheet = open_maker("?from=easy", old_site, STORE_HISTORY.format("easy", OLD_HISTORY))
    assert sorted(sheet.numbers) == [1, 3]
    expect(sheet.status).to_contain_text("2 of 4 printed")


def test_url_with_numbers_opens_sheet(open_maker, old_site):
    sheet = open_maker("?from=easy&per=4&boards=3-1-4-2&solutions", old_site)
    assert sheet.clues == ["866244", "448833", "842484", "536484"]
    assert [extract_text(page).count("no.") for page in sheet.print_pages()] == [2, 2]
    puzzle, answer = (svg.bounding_box() for svg in sheet.page.locator("figure svg").all()[:2])
    assert answer["y"] > puzzle["y"] + puzzle["height"]


def test_invalid_url_reports_error_and_shows_no_sheet(open_maker):
    sheet = open_maker()
    code = sheet.code
    for query in [
        f"code={code[:5]}",
        f"code={code}&per=9",
        f"code={code}&solutions=aft",
        "code",
        "from=<b>&boards=1-2",
        "from=class&boards=1-411",
        "from=class&boards=1-",
        "from=class&boards=1-x",
        "from=class&boards=1-1",
        "boards=1-2",
    ]:
        sheet.navigate_to(f"?{query}")
        expect(sheet.warning).to_contain_text("damaged")
        assert sheet.numbers == []
    expect(sheet.page.get_by_role("button", name="Print", exact=True)).to_be_disabled()
    sheet.press_button("New sheet")
    assert len(sheet.numbers) == 2
    expect(sheet.warning).to_be_empty()


def test_failed_load_is_reported_and_can_be_retried(open_maker, school_site, tmp_path):
    shutil.copytree(school_site / "output", tmp_path / "output")
    write_file(tmp_path / "output/packs/corner/1.js", "")
    sheet = open_maker(site=tmp_path)
    sheet.select_option("Clue placement", "Corner clues")
    expect(sheet.warning).to_contain_text("could not be loaded")
    expect(sheet.page.get_by_label("Clue placement")).to_have_value("Standard")
    shutil.copy(school_site / "output/packs/corner/1.js", tmp_path / "output/packs/corner")
    sheet.select_option("Clue placement", "Corner clues")
    assert "Corner clues" in sheet.captions[0]


def test_slow_load_does_not_replace_later_selection(open_maker):
    sheet = open_maker("?from=easy")
    sheet.page.evaluate("""() => {
        const difficulty = document.querySelector("#difficulty");
        for (difficulty.value of ["medium", "easy"]) difficulty.dispatchEvent(new Event("change"));
    }""")
    sheet.wait_for_packs()
    assert sheet.page.locator("script[src*='packs/medium']").count() == 1
    assert "Easy" in sheet.captions[0]


def test_repeat_needs_confirmation_and_blocks_printing(open_maker):
    sheet, printed = open_maker("?from=corner"), []
    for _ in range(2):
        sheet.press_button("Print")
        printed.append(sheet.numbers)
        sheet.page.reload()
        sheet.press_button("New sheet")
    expect(sheet.warning).to_contain_text("would repeat 1 puzzle that")
    sheet.page.get_by_role("button", name="Print", exact=True).dispatch_event("click")
    assert sheet.page.evaluate("printCount") == 0
    assert [extract_text(page) for page in sheet.print_pages()] == [""]
    sheet.press_button("Use only the new ones")
    assert sorted(printed[0] + printed[1] + sheet.numbers) == [1, 2, 3, 4, 5]
    sheet.press_button("Print")
    assert sheet.page.evaluate("printCount") == 1

    sheet.enter_text("Number of puzzles", 3)
    sheet.press_button("Keep this sheet")
    assert len(sheet.numbers) == 1
    sheet.enter_text("Number of puzzles", 3)
    sheet.press_button("Allow repeats")
    assert sheet.numbers[1:] == printed[0]


def test_clearing_history_needs_confirmation(open_maker):
    sheet = open_maker("?from=corner")
    sheet.press_button("Print")
    for reply, expected_count in [("Cancel", 2), ("Forget them", 0)]:
        sheet.press_button("Start afresh")
        sheet.press_button(reply)
        sheet.page.reload()
        expect(sheet.status).to_contain_text(f": {expected_count} of 5 printed")


@pytest.mark.parametrize("script", [BLOCK_STORAGE, CORRUPT_HISTORY], ids=["blocked", "corrupt"])
def test_history_works_without_valid_storage(open_maker, script):
    sheet = open_maker("?from=corner", script=script)
    for _ in range(2):
        sheet.press_button("Print")
        sheet.press_button("New sheet")
    expect(sheet.warning).to_contain_text("would repeat 1 puzzle")
    assert ("stores nothing" in sheet.status.text_content()) == (script == BLOCK_STORAGE)


def test_only_printing_adds_to_history(open_maker):
    sheet = open_maker()
    sheet.enter_text("Number of pages", 50)
    sheet.page.get_by_label("Number of pages").fill("15")
    sheet.press_button("New sheet")
    for invalid_count in (0, 1500, 1.5):
        sheet.enter_text("Number of pages", invalid_count)
        expect(sheet.warning).to_contain_text("whole number")
    sheet.page.reload()
    expect(sheet.status).to_contain_text(": 0 of 410 printed")
    sheet.print_pages(page_ranges="1")
    expect(sheet.status).to_contain_text(": 30 of 410 printed")
    sheet.select_option("Size", "14×14")
    expect(sheet.warning).to_have_text("Only 7 such puzzles are available.")


def test_layout_change_keeps_puzzles_and_code(open_maker):
    sheet = open_maker()
    sheet.enter_text("Number of puzzles", 5)
    five_numbers, code = sheet.numbers, sheet.code
    sheet.enter_text("Number of pages", 1)
    assert sheet.numbers == five_numbers[:2]
    sheet.enter_text("Number of puzzles", 5)
    for per_page, page_count in [("One", "5"), ("Six", "1"), ("Four", "2")]:
        sheet.select_option("Puzzles to a page", per_page)
        sheet.press_button("Show solutions")
        sheet.press_button("Hide solutions")
        assert (sheet.numbers, sheet.code) == (five_numbers, code)
        expect(sheet.page.get_by_label("Number of pages")).to_have_value(page_count)


def test_mixed_sheet_rises_in_grade_and_has_one_code(open_maker):
    sheet = open_maker()
    difficulties = sheet.page.get_by_label("Difficulty").locator("option").all_text_contents()
    assert difficulties == ["Beginner", "Medium", "Easy"]
    sheet.select_option("Rising to", "Medium")
    sheet.enter_text("Number of puzzles", 7)
    grades = [caption.split()[1].rstrip(",") for caption in sheet.captions]
    assert grades == ["Beginner"] * 3 + ["Easy"] * 2 + ["Medium"] * 2
    other = open_maker(f"?code={sheet.code}")
    assert (other.captions, other.clues) == (sheet.captions, sheet.clues)
    expect(other.page.get_by_label("Rising to")).to_have_value("medium")


def test_back_restores_previous_sheet(open_maker):
    sheet = open_maker()
    sheet.press_button("Show solutions")
    first_code, numbers = sheet.code, sheet.numbers
    sheet.press_button("New sheet")
    sheet.press_button("Hide solutions")
    second_code = sheet.code
    sheet.select_option("Size", "14×14")
    sheet.navigate_back(second_code)
    expect(sheet.page.get_by_label("Size")).to_have_value("6×6")
    sheet.navigate_back(first_code)
    assert sheet.numbers == numbers
    expect(sheet.page.get_by_role("img", name="with the answer")).to_have_count(2)


@pytest.mark.parametrize(
    ("query", "boards", "min_side"),  # boards per page; longer side in millimetres
    [
        ("large&per=1&boards=1-2", [1, 1], 155),
        ("large&per=2&boards=1-2-3&rules&name", [2, 1], 95),
        ("large&per=4&boards=1-2-3-4", [4], 72),
        ("large&per=6&boards=1-2-3-4-5-6-7&solutions=after", [6, 1, 6, 1], 65),
        ("large&per=2&boards=1-2&solutions&rules&name", [4], 65),
        ("tall&per=2&boards=1-2", [2], 155),
    ],
)
def test_boards_fill_pages_without_clipping(open_maker, query, boards, min_side):
    sheet = open_maker(f"?from={query}", color_scheme="dark")
    for paper in ("A4", "Letter"):
        for landscape in (False, True):
            pages = sheet.print_pages(format=paper, landscape=landscape)
            assert [len(list_board_bounds(page)) for page in pages] == boards
            for page in pages:
                width, height = page.get_size()
                for left, bottom, right, top in list_board_bounds(page):
                    assert min(left, width - right, height - top) > 13 * MILLIMETRE
                    assert bottom > 19 * MILLIMETRE  # the margin and the foot
                    assert max(right - left, top - bottom) > min_side * MILLIMETRE


def list_board_bounds(page):
    """Return the bounds of the printed paths that lie within no other."""
    bounds = [path.get_bounds() for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    boxes = {box for box in bounds if box[3] - box[1] > 5 * MILLIMETRE}  # except ruled lines

    def is_within(box, other):
        return min(box[0] - other[0], box[1] - other[1], other[2] - box[2], other[3] - box[3]) >= 0

    return [box for box in boxes if not any(is_within(box, other) for other in boxes - {box})]


def test_selection_shows_description_and_escapes_title(open_maker):
    sheet = open_maker()
    difficulty = sheet.page.get_by_label("Difficulty")
    sheet.select_option("Difficulty", "Medium")
    expect(difficulty).to_have_accessible_description("Harder.")
    sheet.select_option("Clue placement", "Corner clues")
    expect(difficulty).to_have_accessible_description(re.compile("top-left corner"))
    sheet.select_option("Size", "4×20")
    assert sheet.captions[0].startswith(MARKUP_TEXT)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_question_takes_focus_and_passes_axe(open_maker, scheme, width):
    query = "?from=corner&boards=1-2-3-4&solutions=after&rules&name"
    sheet = open_maker(query, color_scheme=scheme, viewport={"width": width, "height": 700})
    sheet.press_button("Print")
    new_sheet_button = sheet.page.get_by_role("button", name="New sheet")
    new_sheet_button.press("Enter")
    expect(sheet.page.get_by_role("group", name="would repeat 3")).to_be_focused()
    results = Axe().run(sheet.page, options={"preload": False})
    assert results.violations_count == 0, results.generate_report()
    assert sheet.page.evaluate("document.documentElement.scrollWidth") <= width
    sheet.page.keyboard.press("Tab")
    sheet.page.keyboard.press("Enter")
    expect(new_sheet_button).to_be_focused()
    assert sheet.numbers[:4] == [5, 1, 2, 3]

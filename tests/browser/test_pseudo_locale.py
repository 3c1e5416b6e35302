"""A site in a pseudo-locale, whose messages are transliterated to Cyrillic, shows no English."""

import re
import shutil
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from babel.messages.pofile import read_po, write_po
from pypdf import PdfReader

from shikaku_press.sources.lessons import EXAMPLE_BOARDS
from support import ROOT, build_site, write_file

LATIN = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = "".join(chr(0x430 + number) for number in range(26))
LETTERS = str.maketrans(LATIN + LATIN.upper(), CYRILLIC + CYRILLIC.upper())
# URLs, paper sizes, the ISBN label and sheet codes.
UNTRANSLATABLE = re.compile(
    r"(https?://|example\.org/)\S+|\bA[45]\b|ISBN|\b[A-Z\d]{3,5}(-[A-Z\d]{3,5})+\b"
)
TEXT_ATTRIBUTES = {
    "alt",
    "aria-label",
    "title",
    "placeholder",
    "data-empty",
    "data-loading",
    "data-title",
    "data-says",
}
SETTINGS = """
title = "1"
language = "ru"
base_url = "https://example.org/"
daily = { size = "6x6", grade = "easy", days_ahead = 1 }
puzzles.2 = { formerly = "old" }
collections = [
    { slug = "3", size = "7x7", grade = "expert", count = 2 },
    { slug = "4", size = "6x6", count = 24, pages = 20 },
    { slug = "5", size = "6x6", placement = "corner", count = 2 },
    { slug = "6", size = "6x6", schedule = "weekly", days_ahead = 1, worksheet = "letter" },
]

[[booklets]]
slug = "book"
title = "7"
author = "8"
volume = 2
copyright = 2027
isbn = "9780306406157"
collections = ["2", "3", "4"]
preset = "kdp-6x9"
cover = true

[[booklets]]
slug = "home"
title = "9"
collections = ["2"]
sections = true

[[booklets]]
slug = "folded"
title = "9"
collections = ["3"]
preset = "folded"
large_print = true

[[booklets]]
slug = "class"
title = "10"
collections = ["5"]
key = true
"""
SHORTCODES = [
    "board 2/1",
    "answer 2/1",
    "controls 2/1",
    "practice 2/1",
    "play 2/1",
    "study study.json",
]
SHORTCODES += [
    f"step 2/{level} {name}"
    for level, name in enumerate(
        ["only fit", "shared cells", "sole reach", "squeeze", "what if"], 1
    )
]


def find_english(text):
    return re.findall("[A-Za-z]{2,}", UNTRANSLATABLE.sub("", text))


def translate_message(message):
    parts = re.split(r"(%\(\w+\)s)", message)
    return "".join(part if part.startswith("%(") else part.translate(LETTERS) for part in parts)


class TextExtractor(HTMLParser):
    """Collects a page's visible and accessible text, except code."""

    def __init__(self, html):
        super().__init__()
        self.found, self.is_code = [], False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.is_code = tag in ("script", "style", "code")
        values = dict(attrs)
        self.found += [values[name] or "" for name in TEXT_ATTRIBUTES & values.keys()]
        if re.search("description|title|alt", values.get("name") or values.get("property") or ""):
            self.found.append(values.get("content", ""))

    def handle_endtag(self, tag):
        self.is_code = False

    def handle_data(self, data):
        self.found += [] if self.is_code else [data]

    @property
    def english(self):
        return find_english(" ".join(self.found))


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    site_directory = tmp_path_factory.mktemp("made-up")
    with (ROOT / "templates/languages/messages.pot").open("rb") as file:
        message_catalog = read_po(file, "ru")
    for message in list(message_catalog)[1:]:
        plural = message.pluralizable
        message.string = (
            (translate_message(message.id[1]),) * 3 if plural else translate_message(message.id)
        )
    with write_file(site_directory / "templates/languages/ru.po", "").open("wb") as file:
        write_po(file, message_catalog)
    lessons = "\n".join([*EXAMPLE_BOARDS, ""])
    write_file(site_directory / "content/puzzles/2.txt", f"{lessons}\nauthor: 11\n2 . .\n. ? .\n")
    write_file(site_directory / "content/site.toml", SETTINGS)
    write_file(
        site_directory / "content/pages/12.md", "\n\n".join(f"[[{text}]]" for text in SHORTCODES)
    )
    shutil.copy(ROOT / "content/data/placement-study.json", site_directory / "content/study.json")
    build_site(site_directory)
    return site_directory / "output"


def test_pseudo_locale_site_contains_no_english(output, open_page):
    """One test, so that one process builds the site."""
    english_by_source = {
        page.name: TextExtractor(page.read_text()).english for page in output.rglob("*.html")
    }
    for feed in output.rglob("feed.xml"):
        texts = (
            each.text or ""
            for each in ElementTree.parse(feed).iter()
            if each.tag.endswith(("title", "summary"))
        )
        english_by_source[feed.name] = find_english(" ".join(texts))
    for pdf in output.rglob("*.pdf"):
        english_by_source[pdf.name] = find_english(" ".join(iter_pdf_texts(PdfReader(pdf))))
    for sheet in output.rglob("*.css"):
        english_by_source[sheet.name] = find_english(
            " ".join(re.findall(r'content:\s*"([^"]*)"', sheet.read_text()))
        )
    english_by_source |= collect_script_texts(
        lambda name: open_page(name, root=output.as_uri() + "/")
    )
    assert len(english_by_source) > 50
    assert {name: text for name, text in english_by_source.items() if text} == {}


def iter_pdf_texts(pdf):
    """Yield the text of the pages, the bookmarks and the image descriptions."""
    yield from (page.extract_text() for page in pdf.pages)
    pending = [pdf.trailer["/Root"].get("/StructTreeRoot"), *pdf.outline]
    while pending:
        item = pending.pop()
        item = item.get_object() if hasattr(item, "get_object") else item
        if isinstance(item, list):
            pending += item
        elif isinstance(item, dict):
            yield f"{item.get('/Alt', '')} {item.get('/Title', '')}"
            pending.append(item.get("/K"))


def collect_script_texts(open_page):
    """Return the English words that scripts display during a game and on the other pages."""
    english_by_source = {}

    def record_page(name):
        english_by_source.setdefault(name, []).extend(TextExtractor(page.content()).english)

    def click_buttons(*actions):
        for action in actions:
            page.locator(f"[data-do={action}]").dispatch_event("click")
            record_page(action)

    page = open_page("puzzles/2/5.html")
    cells = page.locator("[role=grid] button")
    for corners in [(0, 0), (0, 1), (0, cells.count() - 1)]:
        for corner in corners:
            cells.nth(corner).click()
            record_page("a refusal")
    click_buttons("pencil", "pencil", "remove", "remove", "solution", "solution", "time")
    for _ in range(60):
        click_buttons("hint")
    click_buttons("undo", "redo", "retry", "back")
    for name in (
        "index.html",
        "puzzles/index.html",
        "puzzles/2/index.html",
        "daily/index.html",
        "puzzles/4/index.html?exhausted",
        "puzzles/4/play.html?n=22",
        "progress.html",
        "sheets.html",
    ):
        page.goto(page.url.partition("/output/")[0] + f"/output/{name}")
        page.locator("h1:visible").wait_for()
        record_page(name)
    page.wait_for_selector(".sheet .page")
    page.locator("#where").select_option("after")
    page.locator("#afresh").click()
    record_page("sheets")
    return {f"played: {name}": text for name, text in english_by_source.items()}

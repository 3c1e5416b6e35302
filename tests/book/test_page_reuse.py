"""A PDF with copied pages must equal one in which WeasyPrint lays out every page."""

import pypdfium2
import pytest
from pypdf import PdfReader

from paper import generate_boards
from shikaku_press.book import page_copy, render
from support import write_file

NAMES = ["Ada", "Zoë <b>O'Neil & Co", "Ben", "Wilhelmina " * 6, "四角", "Cy  Lee", "Dev", "Eve"]


def describe_tags(element):
    children = [child.get_object() for child in element["/K"] if not isinstance(child, int)]
    tags = [describe_tags(child) for child in children if "/S" in child]
    return element.get("/S"), element.get("/Alt"), tags


def describe_outline(reader, items):
    return [
        describe_outline(reader, item)
        if isinstance(item, list)
        else (item.title, reader.get_destination_page_number(item))
        for item in items
    ]


def describe_pdf(file):
    reader = PdfReader(file)
    with pypdfium2.PdfDocument(file.getvalue()) as document:
        texts = [page.get_textpage().get_text_bounded() for page in document]
        bounds = [[*item.get_bounds() for item in page.get_objects()] for page in document]
    links = [*(page.annotations or []) for page in reader.pages]
    tag_root = reader.root_object.get("/StructTreeRoot")
    structure = {
        "texts": texts,
        "links": [link.get_object()["/Dest"] for link in links],
        "destinations": describe_outline(reader, reader.named_destinations.values()),
        "outline": describe_outline(reader, reader.outline),
        "tags": tag_root and describe_tags(tag_root),
    }
    return structure, [*page for page in bounds] + [*link.get_object()["/Rect"] for link in links]


@pytest.mark.parametrize(
    "options",
    [
        "--preset a4 --language es",
        "--preset tablet --language de",
        "--preset kdp-5x8 --order given --count 21",
        "--per-page 4 --sections --order given --language ja",
        "--names names.txt --count 16 --order given",
    ],
)
def test_copied_pages_equal_laid_out_pages(book, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    write_file(tmp_path / "names.txt", "\n".join(NAMES))
    boards = generate_boards("6x6", 30, "--symmetry", "none")
    if "given" in options and "names" not in options:
        boards = generate_boards("6x6", 30, "--grade", "easy")
    copies = []

    def record_copy(*arguments, copy_page=page_copy.PageCopier.copy_page):
        copies.append(copy_page(*arguments))
        return copies[-1]

    monkeypatch.setattr(
        page_copy.PageCopier,
        "copy_page",
        record_copy,
    )
    structure, coordinates = describe_pdf(book(boards, *options.split()))
    assert len(copies) >= 2
    monkeypatch.setattr(render, "_can_reuse_pages", lambda _: False)
    expected_structure, expected_coordinates = describe_pdf(book(boards, *options.split()))
    assert structure == expected_structure
    assert coordinates == pytest.approx(expected_coordinates, abs=0.01)


def test_override_can_style_one_page_of_many(book, tmp_path):
    css = '{% include "bundled/print/booklet.css" %} [id="puzzle.9"] { visibility: hidden }'
    write_file(tmp_path / "own/print/booklet.css", css)
    boards = generate_boards("6x6", 10, "--grade", "easy")
    text = PdfReader(book(boards, "--templates", tmp_path / "own")).pages[6].extract_text()
    assert "10 Easy" in text.replace("\n", " ")
    assert "9 Easy" not in text.replace("\n", " ")

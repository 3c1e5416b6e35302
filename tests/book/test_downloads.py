import re

import pdfplumber
import segno

import paper
from shikaku_press.book import render
from support import SMALL_SITE, build_site, read_catalog, replace_in_file, write_file

SITE = (
    'base_url = "https://example.org/"\ncolours.accent = "#0000ff"'
    + SMALL_SITE.replace("count = 3", "count = 6")
    + """
[[booklets]]
slug = "one"
title = "One"
collections = ["easy"]
count = 2
key = true
audience = "For Ann."

[[booklets]]
slug = "two"
title = "Two"
collections = ["easy"]
count = 2
after = "one"

[[booklets]]
slug = "three"
title = "Three"
collections = ["easy"]
after = "two"
"""
)
PAPERBACK = """
[[booklets]]
slug = "novel"
title = "Novel"
collections = ["easy"]
preset = "kdp-6x9"
key = true
cover = true
"""


def test_after_key_excludes_earlier_booklets_puzzles(site_directory):
    write_file(site_directory / "content/site.toml", SITE)
    assert "share" not in build_site(site_directory).stderr
    published = read_catalog(site_directory)
    for index, name in enumerate(["one", "two", "three"]):
        with pdfplumber.open(site_directory / f"output/downloads/{name}.pdf") as document:
            assert paper.extract_text(document.pages[0]).endswith("\nhttps://example.org")
            page = document.pages[2]
            pages = [link["uri"].removeprefix("https://example.org/") for link in page.hyperlinks]
            pages = list(dict.fromkeys(pages))
            assert set(pages) == {f"puzzles/easy/{2 * index + n}.html" for n in (1, 2)}
            assert [printed.rows for printed in paper.read_boards(page)] == [
                published[p]["rows"] for p in pages
            ]
            assert page.search("Puzzles")[0]["chars"][0]["non_stroking_color"] == (0, 0, 1)
            check_qr_code(page, page.hyperlinks[0])
    with pdfplumber.open(site_directory / "output/downloads/one-key.pdf") as key:
        assert paper.extract_text(key.pages[0]).endswith("\nhttps://example.org · 1")
    downloads_page = (site_directory / "output/downloads.html").read_text()
    for text in ["For Ann.", "new to Shikaku", "6×5", "downloads/one-key.pdf"]:
        assert text in downloads_page


def test_build_reports_shared_puzzles(site_directory):
    write_file(site_directory / "content/site.toml", SITE.replace('after = "two"', "skip = 3"))
    assert re.search("two.* three.* 1 puzzle", build_site(site_directory, "--no-pdf").stderr)
    replace_in_file(site_directory / "content/site.toml", 'after = "one"', 'after = "three"')
    assert (
        "booklets[2].after: no booklet above"
        in build_site(site_directory, "--no-pdf", status=2).stderr
    )


def test_interior_key_and_cover_share_one_pagination_and_are_cached_together(
    site_directory, monkeypatch
):
    paginated_parts = []

    def record_pagination(booklet, renderer, paginate=render.paginate_booklet):
        paginated_parts.append(booklet.preset.parts)
        return paginate(booklet, renderer)

    monkeypatch.setattr(render, "paginate_booklet", record_pagination)
    write_file(
        site_directory / "content/site.toml",
        SMALL_SITE.replace("count = 3", "count = 20") + PAPERBACK,
    )
    assert "3 PDFs" in build_site(site_directory).stderr
    assert paginated_parts[1:] == [("key",)]
    directory = site_directory / "output/downloads"
    expected_files = {path.name: path.read_bytes() for path in directory.glob("*.pdf")}
    assert set(expected_files) == {"novel.pdf", "novel-key.pdf", "novel-cover.pdf"}
    with pdfplumber.open(directory / "novel-key.pdf") as key:
        assert sum(len(paper.read_boards(page)) for page in key.pages) == 20

    build_site(site_directory)
    build_site(site_directory, "--no-pdf")
    assert len(paginated_parts) == 2
    (directory / "novel-cover.pdf").unlink()
    build_site(site_directory)
    assert {path.name: path.read_bytes() for path in directory.glob("*.pdf")} == expected_files


def test_booklet_named_like_another_booklets_key_is_rejected(site_directory):
    write_file(site_directory / "content/site.toml", SITE.replace('"three"', '"one-key"'))
    assert "downloads/one-key.pdf" in build_site(site_directory, status=2).stderr


def check_qr_code(page, link):
    modules = segno.make_qr(link["uri"], mask=2).matrix
    picture = (
        page.crop((link["x0"], link["top"], link["x1"], link["bottom"])).to_image(600).original
    )
    picture = picture.convert("L").resize((len(modules),) * 2, resample=0)
    dark = [bool(module) for row in modules for module in row]
    assert [shade < 128 for shade in picture.tobytes()] == dark

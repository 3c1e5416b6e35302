import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import oracles
from shikaku_press.book import pdf_renderer
from support import BOOKLET, SMALL_SITE, build_site, read_catalog, write_file

GRADES = ["beginner", "easy", "medium", "hard", "expert"]


def test_stock_collections_have_expected_counts_and_grades(stock_directory):
    pages = read_catalog(stock_directory).values()
    counts = Counter(entry["collection"] for entry in pages)
    for size in ("7x7", "10x10", "12x12", "14x14"):
        assert [counts[f"{size}-{grade}"] for grade in GRADES] == [40] * 5
        assert [counts[f"{size}-{item}"] for item in ("corner", "middle", "anywhere")] == [25] * 3
    assert counts["first-steps"] == 7
    assert [counts[slug] for slug in ("daily", "daily-short", "daily-long", "weekly")] == [
        2,
        2,
        2,
        1,
    ]
    assert counts["pictures"] == 12
    assert len({oracles.get_transforms(entry["rows"]) for entry in pages}) == len(pages)
    for entry in pages:
        assert (stock_directory / "output" / entry["page"]).is_file()
        if (level := entry["collection"].partition("-")[2]) in GRADES:
            assert entry["grade"] == level


def test_stock_packs_hold_hundreds_of_each_kind(stock_directory):
    sections = (stock_directory / "puzzles.lock").read_text().split("\n[")[1:]
    counts = {text.partition("]")[0]: len(re.findall(r"(?m)^\d+ ", text)) for text in sections}
    assert {counts[f"{size}-{grade}"] for size in ("7x7", "10x10") for grade in GRADES[:3]} == {
        1000
    }
    sized_counts = [count for slug, count in counts.items() if slug[0].isdigit()]
    assert (len(sized_counts), min(sized_counts)) == (34, 400)


def test_lesson_boards_have_their_technique_grade(stock_directory):
    pages = read_catalog(stock_directory)
    for slug in ("lessons", "practice"):
        assert [pages[f"puzzles/{slug}/{number}.html"]["grade"] for number in range(1, 6)] == GRADES


def test_downloads_page_states_actual_sizes(stock_directory):
    page = (stock_directory / "output/downloads.html").read_text()
    downloads = re.findall(r'href="(downloads/[^"]+)".*?(\d+) pages?, ([\d,]+) kB', page)
    assert len(downloads) == 20
    for name, pages, kilobytes in downloads:
        path = stock_directory / "output" / name
        assert len(PdfReader(path).pages) == int(pages)
        assert path.stat().st_size / 1000 == pytest.approx(int(kilobytes.replace(",", "")), abs=0.5)


def test_stock_booklets_share_no_puzzle(stock_directory):
    assert "share" not in (stock_directory / "report.txt").read_text()


@pytest.mark.parametrize("name", ["catalog.json", "sitemap.xml", "feed.xml", "daily/index.html"])
def test_future_days_are_not_listed(stock_directory, name):
    days = set(re.findall(r"daily/([\d-]+)\.html", (stock_directory / "output" / name).read_text()))
    assert days == {"2027-03-09", "2027-03-10"}


def test_pages_have_title_description_and_canonical_link(stock_directory):
    sitemap = ElementTree.parse(stock_directory / "output/sitemap.xml")
    urls = [item.text for item in sitemap.findall(".//{*}loc")]
    assert len(urls) > 1100
    descriptions = Counter()
    for url in urls:
        name = url.removeprefix("https://example.org/stock/") or "index.html"
        page = (stock_directory / "output" / name).read_text()
        assert f'<link rel="canonical" href="{url}">' in page
        assert re.search(r'<title>\w.+</title>\n<meta name="description" content="\w', page)
        descriptions[re.search('name="description" content="(.*)"', page)[1]] += 1
    assert [text for text, count in descriptions.items() if count > 1] == []


def test_markdown_page_has_title_links_and_shortcodes(site_directory):
    text = "# A & B\n\n[home](/) [b](../b.md#part)\n[[answer easy/2]]\nAfter\n\n"
    text += "```\n[[board x]]\n```\n"
    write_file(site_directory / "content/pages/guide/a.md", text)
    write_file(site_directory / "content/pages/b.md", "## Part\n\n[[step easy/1 shared cells]]")
    build_site(site_directory)
    page = (site_directory / "output/guide/a.html").read_text()
    assert "<title>A &amp; B · Small</title>" in page
    assert '<a href="../index.html">home</a> <a href="../b.html#part">b</a>' in page
    assert re.search(r'class="walls".*<p>After</p>.*<code>\[\[board x\]\]', page, re.DOTALL)
    assert "Every way to draw the" in (site_directory / "output/b.html").read_text()


def test_override_can_extend_bundled_template(site_directory):
    override = '{% extends "bundled/puzzle.html" %}{% block title %}Mine{% endblock %}'
    write_file(site_directory / "templates/puzzle.html", override)
    build_site(site_directory)
    assert (
        "<title>Mine · Small</title>" in (site_directory / "output/puzzles/easy/1.html").read_text()
    )


def test_missing_pango_fails_only_pdfs(site_directory, monkeypatch):
    def import_without_pango(name, *arguments, real=__import__):
        if name == "weasyprint":
            raise OSError("cannot load library 'libpango-1.0-0'")
        return real(name, *arguments)

    write_file(site_directory / "content/site.toml", SMALL_SITE + BOOKLET)
    pdf_renderer.import_weasyprint.cache_clear()
    monkeypatch.setattr("builtins.__import__", import_without_pango)
    assert "libpango-1.0-0" in build_site(site_directory, status=2).stderr
    build_site(site_directory, "--no-pdf")
    assert "left the PDFs out" in (site_directory / "output/downloads.html").read_text()

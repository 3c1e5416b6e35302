"""Markdown as people type it. markdown-it-py, a CommonMark parser, is the oracle for lists."""

import re

import pytest
from markdown_it import MarkdownIt

from shikaku_press.theme.markdown import create_markdown_converter
from support import SMALL_SITE, build_site, write_file


def convert_markdown(text):
    return create_markdown_converter(lambda attribute, url: url).convert(text)


def extract_structure(html):
    return re.findall(r"</?(?:ul|ol|li|pre|blockquote)\b[^>]*>|(?<![</\w])\w+(?![\w>])", html)


@pytest.mark.parametrize(
    "text",
    [
        "1. Count\n2. Draw\n   - tall\n   - wide\n3. Check",
        "- a\n  - b\n    - c\n  - d\n- e",
        "- a\n    - b\n        - c\n    - d\n- e",
        "- a\n\t- b\n- e",
        "* a\n   1. b\n      + c\n   2. d\n\nafter",
        "- a\n\n  second paragraph\n\n- b",
        "1. a\n   wrapped\n   - b\n     wrapped\n2. c",
        " - a\n   - b\n - c",
        "> - a\n>   - b\n> - c",
        "Steps\n- a\n- b",
        "Steps\n1. a\n2. b",
        "3. c\n4. d",
        "In the year\n1984. it rained",
        "Code\n\n    - a\n      - b",
        "```\n- a\n  - b\n```",
        "- a\n\n        - code",
        "a\n\n* * *\n\n  b",
    ],
)
def test_list_structure_matches_commonmark(text):
    expected_html = MarkdownIt().render(text).replace("<hr />", "<hr>")
    assert extract_structure(convert_markdown(text)) == extract_structure(expected_html)


def test_heading_ids_keep_non_ascii_letters_and_published_ids():
    html = convert_markdown(
        "# Guide\n## ルール\n## 解き方\n## Über\n## Uber\n## 解き方\n## 答 {#own}"
    )
    assert [re.findall(r'id="([^"]+)"', line) for line in html.splitlines()] == [
        ["guide"],
        ["ルール", "_1"],
        ["解き方", "_2"],
        ["über", "uber"],
        ["uber_1"],
        ["解き方_1", "_3"],
        ["own"],
    ]


def test_link_to_static_markdown_file_is_not_rewritten(site_directory):
    navigation = 'navigation = [{title = "A", link = "notes.md"}, {title = "B", link = "b.md"}]'
    write_file(site_directory / "content/site.toml", navigation + SMALL_SITE)
    write_file(site_directory / "content/static/notes.md", "Notes")
    write_file(site_directory / "content/pages/b.md", "B")
    write_file(site_directory / "content/pages/c.markdown", "C")
    write_file(
        site_directory / "content/pages/x/a.md",
        "[1](../notes.md#x) [2](/notes.md) [3](../c.markdown)",
    )
    build_site(site_directory)
    links = re.findall(
        r'<a href="([^"]+)">(\w)</a>', (site_directory / "output/x/a.html").read_text()
    )
    assert links == [
        ("../notes.md", "A"),
        ("../b.html", "B"),
        ("../notes.md#x", "1"),
        ("../notes.md", "2"),
        ("../c.html", "3"),
    ]


def test_page_with_cr_line_endings_has_front_matter_and_line_numbers(site_directory):
    path = write_file(site_directory / "content/pages/a.md", '+++\rtitle="Mine"\r+++\r\r# Hi\r')
    build_site(site_directory)
    assert "<title>Mine · Small" in (site_directory / "output/a.html").read_text()
    write_file(path, path.read_bytes() + b"\r[[board easy/9]]")
    assert "a.md:7: [[board" in build_site(site_directory, status=2).stderr

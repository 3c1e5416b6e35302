"""Shortcodes, and the stock site's lessons, which use them."""

import json
import re

import pytest

from shikaku_press.errors import InputError
from shikaku_press.web.markdown_pages import (
    ShortcodeResult,
    convert_pages,
)
from shikaku_press.web.page_sources import PageSource
from support import ROOT, build_site, write_file

FRONT_MATTER = '+++\ntitle = "A"\n+++\n'


def convert_page(text):
    def handle_shortcode(page, tokens):
        if tokens[0] == "bad":
            raise InputError("no such thing")
        return ShortcodeResult(f"<hr title='{' '.join(tokens)}'>")

    source = PageSource("a.html", "a.md", text)
    (page,) = convert_pages([source], handle_shortcode)
    return page


@pytest.mark.parametrize(
    "text",
    [
        "See [[board x]] here.",
        "## [[board x]]",
        "| [[board x]] |\n|---|\n| a |",
        "*[[board x]]*",
        "[[board x]] [[board y]]",
        "  [[board x]]",
        "<div>[[board x]]</div>",
        "[a [[board x]] b](a.md)",
        "[[bad x]]",
    ],
)
def test_invalid_shortcode_error_names_its_line(text):
    before = f"{FRONT_MATTER}[[board x]]\n\n```\n[[bad x]]\n{text.splitlines()[0]}\n```\n\n"
    with pytest.raises(InputError, match=r"a\.md:11: \[\[(board|bad) x\]\]: "):
        convert_page(before + text)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Write `[[board x]]`.", "<code>[[board x]]</code>"),
        ("    [[board x]]", "<code>[[board x]]\n"),
        ("## The `[[board x]]` line", 'id="the-board-x-line">The <code>[[board x]]</code>'),
        (r"\[\[board x]]", "<p>[[board x]]</p>"),
        ("<!-- [[board x]] -->", "<!-- [[board x]] -->"),
        ("A note[[1]](a.md)", '<a href="a.html">[1]</a>'),
        ("> [[board x]]", "<hr title='board x'>"),
        ("- [[board x]]", "<hr title='board x'>"),
    ],
)
def test_brackets_in_valid_positions_are_accepted(text, html):
    assert html in convert_page(text).body


def test_practice_board_links_to_named_page(site_directory):
    write_file(
        site_directory / "content/pages/guide/a.md",
        "[[practice easy/1 ../b.md]]\n\n[[practice easy/2]]",
    )
    write_file(site_directory / "content/pages/b.md", "# Second & last")
    build_site(site_directory)
    first, second = ((site_directory / f"output/puzzles/easy/{n}.html").read_text() for n in (1, 2))
    assert 'href="../../b.html">Next: Second &amp; last<' in first
    assert "Next: " not in second
    write_file(site_directory / "content/pages/b.md", "# B\n\n[[practice easy/2 c.md]]")
    errors = build_site(site_directory, status=2).stderr
    assert "b.md:3: [[practice easy/2 c.md]]: there is no Markdown page 'c.md'" in errors


def test_player_script_loads_only_with_play_shortcode(site_directory):
    write_file(site_directory / "content/pages/index.md", "[[play easy/1]]")
    write_file(site_directory / "content/pages/a.md", "[[play easy/1]]\n\n[[play easy/2]]")
    write_file(site_directory / "content/pages/b.md", "[[board easy/1]]")
    build_site(site_directory)
    pages = [(site_directory / f"output/{name}.html").read_text() for name in ("index", "a", "b")]
    assert [page.count("static/player.js") for page in pages] == [1, 1, 0]
    assert [page.count('class="player compact') for page in pages] == [1, 2, 0]


def test_placement_study_text_matches_its_data():
    results = json.loads((ROOT / "content/data/placement-study.json").read_text())
    corner, middle, anywhere = (
        [result for result in results if result["placement"] == placement]
        for placement in ("corner", "middle", "anywhere")
    )

    def get_unique_percentage(result):
        return round(100 * sum(result["grades"].values()) / result["boards"])

    def count_graded(*grades):
        return sum(result["grades"][grade] for result in corner for grade in grades)

    boards = sum(result["boards"] for result in corner)
    opening = (ROOT / "content/pages/placement-study.md").read_text().partition("## ")[0]
    assert count_graded("beginner", "easy") == boards
    assert list(map(int, re.findall(r"\d+", opening))) == [
        boards,
        get_unique_percentage(anywhere[-1]),
        min(map(get_unique_percentage, middle)),
        round(100 * count_graded("beginner") / boards),
    ]

"""Settings and overrides that are rejected, or normalized, before any board is generated."""

import re

import pytest
from pypdf import PdfReader

from shikaku_press import pipeline
from support import ROOT, SMALL_SITE, build_site, write_file

WEEKLY = """
title = "Class"
[[collections]]
slug = "week"
schedule = "weekly"
days_ahead = 1
worksheet = "a4"
"""
LARGE_BOOKLET = """
title = "Large"
[[collections]]
slug = "large"
size = "50x50"
count = 30
[[booklets]]
slug = "large"
title = "Large"
collections = ["large"]
preset = "kdp-5x8"
"""
SCRIPT_NAMES = [path.relative_to(ROOT / "templates") for path in ROOT.glob("templates/**/*.js")]


def test_worksheet_accepts_longest_collection_title(site_directory):
    title = "Week " * 39 + "title"
    write_file(site_directory / "content/site.toml", f'{WEEKLY}size = "6x6"\ntitle = "{title}"')
    build_site(site_directory)
    text = (
        PdfReader(site_directory / "output/puzzles/week/2027-03-08-a4.pdf").pages[0].extract_text()
    )
    assert title in " ".join(text.split())


@pytest.mark.parametrize(
    ("settings", "expected_message"),
    [
        (f'{WEEKLY}size = "20x20"', "week.worksheet: a 20×20 board"),
        (LARGE_BOOKLET, "booklets[1]: a 50×50 board"),
    ],
)
def test_unprintable_size_is_rejected_before_generation(
    site_directory, monkeypatch, settings, expected_message
):
    monkeypatch.setattr(pipeline, "generate_missing_entries", None)
    write_file(site_directory / "content/site.toml", settings)
    assert expected_message in build_site(site_directory, status=2).stderr


def test_every_bundled_script_can_be_copied_as_an_override(site_directory):
    assert SCRIPT_NAMES
    for name in SCRIPT_NAMES:
        write_file(site_directory / "templates" / name, (ROOT / "templates" / name).read_text())
    write_file(site_directory / "templates/static/own.js", "// Not an override.")
    write_file(
        site_directory / "templates/words/hints.js", '{% include "bundled/words/hints.js" %}'
    )
    assert "Built 3 puzzles" in build_site(site_directory).stderr


@pytest.mark.parametrize("replacement", ["", "Interface version: 0"])
@pytest.mark.parametrize("name", ["static/rules.js", "words/player.js"])
def test_script_override_with_other_interface_version_stops_build(
    site_directory, name, replacement
):
    text = (ROOT / "templates" / name).read_text()
    path = write_file(
        site_directory / "templates" / name, re.sub(r"Interface version: \d+", replacement, text)
    )
    errors = build_site(site_directory, status=2).stderr
    assert f"{path}: " in errors
    assert "copy it again" in errors


def test_base_url_is_percent_encoded_except_in_feed_ids(site_directory):
    daily = '[daily]\nsize = "7x7"\ndays_ahead = 1\n'
    base_url = "https://bücher.example/rätsel%20eins/"
    expected_url = "https://xn--bcher-kva.example/r%C3%A4tsel%20eins/"
    write_file(site_directory / "content/site.toml", f'base_url = "{base_url}"{SMALL_SITE}{daily}')
    build_site(site_directory)
    assert f"<loc>{expected_url}</loc>" in (site_directory / "output/sitemap.xml").read_text()
    assert (
        f'rel="canonical" href="{expected_url}"'
        in (site_directory / "output/index.html").read_text()
    )
    feed = (site_directory / "output/feed.xml").read_text()
    assert f'<link href="{expected_url}daily/2027-03-10.html"' in feed
    assert f"<id>{base_url}daily/2027-03-10.html</id>" in feed

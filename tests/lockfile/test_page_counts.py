"""Collections with more puzzles than pages."""

import re

import pytest
from pypdf import PdfReader

from shikaku_press import read
from shikaku_press.web.packs import parse_pack
from support import BOOKLET, ROOT, SMALL_SITE, build_site, read_catalog, replace_in_file, write_file

DEEP_SITE = SMALL_SITE.replace("count = 3", "count = 12\npages = 2")


@pytest.fixture
def deep_site(site_directory):
    write_file(site_directory / "content/site.toml", DEEP_SITE)
    build_site(site_directory)
    return site_directory


def test_only_first_puzzles_have_pages_but_all_are_locked(deep_site):
    pages = sorted(path.name for path in deep_site.glob("output/puzzles/easy/[0-9]*.html"))
    assert pages == ["1.html", "2.html"]
    assert list(read_catalog(deep_site)) == ["puzzles/easy/1.html", "puzzles/easy/2.html"]
    assert (deep_site / "puzzles.lock").read_text().count(" 6x5:") == 12


def test_raising_pages_and_count_moves_no_board(deep_site):
    locked_lines = set((deep_site / "puzzles.lock").read_text().splitlines())
    replace_in_file(deep_site / "content/site.toml", "12\npages = 2", "15\npages = 9")
    assert "(3 new)" in build_site(deep_site).stderr
    assert locked_lines < set((deep_site / "puzzles.lock").read_text().splitlines())
    (game_id,) = (line[2:] for line in locked_lines if line.startswith("9 "))
    assert game_id in (deep_site / "output/puzzles/easy/9.html").read_text()


def test_booklet_includes_puzzles_without_pages(deep_site):
    config = f'base_url = "https://example.org/"{DEEP_SITE}{BOOKLET}count = 3'
    write_file(deep_site / "content/site.toml", config)
    build_site(deep_site)
    pages = PdfReader(deep_site / "output/downloads/all.pdf").pages
    links = (*page.get("/Annots", []) for page in pages)
    urls = {link.get_object().get("/A", {}).get("/URI") for link in links}
    assert "https://example.org/puzzles/easy/play.html?n=3" in urls


def test_duplicate_edited_into_verified_lockfile_is_rejected(deep_site):
    lines = dict(line.split(" ", 1) for line in (deep_site / "puzzles.lock").open() if " " in line)
    replace_in_file(deep_site / "puzzles.lock", lines["9"], lines["8"])
    assert "is a duplicate" in build_site(deep_site, status=2).stderr


def test_handmade_copy_of_board_without_page_is_rejected(deep_site):
    (line,) = (line for line in (deep_site / "puzzles.lock").open() if line.startswith("9 "))
    write_file(deep_site / "content/puzzles/own.txt", line[2:])
    assert "is a duplicate" in build_site(deep_site, status=2).stderr


def test_recover_reads_boards_without_pages_from_packs(deep_site):
    expected_entries = re.findall(r"(?m)^\d+ .*", (deep_site / "puzzles.lock").read_text())
    (deep_site / "puzzles.lock").unlink()
    replace_in_file(deep_site / "content/site.toml", '"small"', '"another seed"')
    assert "(0 new)" in build_site(deep_site, "--recover").stderr
    assert re.findall(r"(?m)^\d+ .*", (deep_site / "puzzles.lock").read_text()) == expected_entries


def test_outdated_lockfile_cannot_replace_boards_without_pages(deep_site):
    outdated_text = (deep_site / "puzzles.lock").read_text()
    replace_in_file(deep_site / "content/site.toml", "count = 12", "count = 14")
    build_site(deep_site)
    write_file(deep_site / "puzzles.lock", outdated_text)
    replace_in_file(deep_site / "content/site.toml", '"small"', '"another seed"')
    assert "change or drop 2 of the puzzles" in build_site(deep_site, status=2).stderr


def test_version_1_pack_has_boards_of_its_lockfile():
    lockfile_text = (ROOT / "tests/fixtures/site-0.3/puzzles.lock").read_text()
    expected_boards = read("\n".join(re.findall(r"(?m)^\d (6x5:\S+)", lockfile_text)))
    assert len(expected_boards) == 5
    pack_data = (ROOT / "tests/fixtures/pack-1.js").read_bytes()
    assert parse_pack(pack_data) == ("gentle", 1, expected_boards)

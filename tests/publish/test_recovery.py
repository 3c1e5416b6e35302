"""`build --recover`, and the board manifest that it reads."""

import re

import pytest

from support import SMALL_SITE, build_site, read_tree, replace_in_file, write_file

MANIFEST = "output/.shikaku-press-boards.json"
NAVIGATION = 'navigation = [{title = "Try", link = "https://puzz.link/p?shikaku/3/2/2i4g"}]'


def read_locked_boards(site_directory):
    return re.findall(r"(?m)^([\d-]+) (\S+)", (site_directory / "puzzles.lock").read_text())


@pytest.fixture
def daily_site(site_directory):
    daily = '[daily]\nsize = "7x7"\ndays_ahead = 3\n'
    write_file(site_directory / "content/site.toml", NAVIGATION + SMALL_SITE + daily)
    build_site(site_directory)
    replace_in_file(site_directory / "content/site.toml", '"small"', '"another seed"')
    return site_directory


def test_recover_ignores_board_links_in_pages(daily_site):
    expected_boards = read_locked_boards(daily_site)
    (daily_site / "puzzles.lock").unlink()
    build_site(daily_site, "--recover")
    assert len(expected_boards) == 8
    assert read_locked_boards(daily_site) == expected_boards


@pytest.mark.parametrize("manifest_text", [None, "[1", '{"boards": {"a": 1}}'])
def test_recover_without_manifest_never_replaces_tomorrows_puzzle(daily_site, manifest_text):
    expected_boards = read_locked_boards(daily_site)
    (daily_site / "puzzles.lock").unlink()
    (daily_site / MANIFEST).unlink()
    if manifest_text:
        write_file(daily_site / MANIFEST, manifest_text)
    expected_output = read_tree(daily_site / "output")
    assert "daily/2027-03-11.html" in build_site(daily_site, "--recover", status=2).stderr
    assert read_tree(daily_site / "output") == expected_output

    (daily_site / "output/daily/2027-03-11.html").unlink()
    build_site(daily_site, "--recover")
    changed = set(expected_boards) - set(read_locked_boards(daily_site))
    assert sorted(name for name, _ in changed) == ["2027-03-11", "2027-03-12", "2027-03-13"]

"""An ambiguous grid stops a build, unless the lockfile already holds it as one board."""

import pytest

from support import SMALL_SITE, build_site, read_catalog, write_file


@pytest.mark.parametrize(
    ("size_line", "grid"),
    [("3x4", "2 . .\n. 4 .\n6 . .\n. . ."), ("5x3", ",,,,,\n,4,,,,\n,,,6,,\n,,,,,5")],
    ids=["equal blocks", "margins"],
)
def test_ambiguous_grid_builds_only_if_locked(site_directory, size_line, grid):
    path = write_file(site_directory / "content/puzzles/own.txt", grid)
    assert f"size line {size_line}" in build_site(site_directory, status=2).stderr
    write_file(path, f"{size_line}\n{grid}")
    build_site(site_directory)
    expected_catalog = read_catalog(site_directory)
    write_file(path, grid)
    build_site(site_directory)
    assert read_catalog(site_directory) == expected_catalog


def test_ambiguous_pattern_builds_only_if_locked(site_directory):
    collection = '[[collections]]\nslug = "tall"\npattern = "tall.txt"\ncount = 1\n'
    write_file(site_directory / "content/site.toml", SMALL_SITE + collection)
    grid = "? . . ?\n. . . .\n. ? . .\n. . . ?\n" * 2
    path = write_file(site_directory / "content/tall.txt", grid)
    assert "size line 4x8" in build_site(site_directory, status=2).stderr
    write_file(path, f"4x8\n{grid}")
    build_site(site_directory)
    expected_catalog = read_catalog(site_directory)
    write_file(path, grid)
    build_site(site_directory)
    assert read_catalog(site_directory) == expected_catalog
